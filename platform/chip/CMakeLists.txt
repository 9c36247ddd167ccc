add_library(ringvp_chip STATIC chip.cpp control_logic.cpp costs.cpp slot_banks.cpp)
target_link_libraries(ringvp_chip PUBLIC ringvp_cpu ringvp_design ringvp_energy ringvp_peripherals
                      ringvp_subsystem ringvp_technology)

ringvp_add_subfolders()
