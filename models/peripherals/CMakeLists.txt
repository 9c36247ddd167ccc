add_library(ringvp_peripherals STATIC clint.cpp finisher.cpp plic.cpp uart.cpp)
target_link_libraries(ringvp_peripherals PUBLIC ringvp_bus)
ringvp_build_as_one(ringvp_peripherals)
