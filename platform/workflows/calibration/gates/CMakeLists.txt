add_library(ringvp_gates STATIC circuit.cpp netlist.cpp simulator.cpp synthesis.cpp)
target_link_libraries(ringvp_gates PUBLIC ringvp_liberty)
ringvp_build_as_one(ringvp_gates)

ringvp_share(calibration cpu.sv)
