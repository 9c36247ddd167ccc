add_library(ringvp_verilog STATIC apb_peripheral.cpp circuit.cpp clocked_block.cpp
            instruction_unit.cpp taps.cpp)
target_link_libraries(ringvp_verilog PUBLIC ringvp_block)
ringvp_build_as_one(ringvp_verilog)
ringvp_share(verilator library.h)
