# The hart needs this too, and knows no SystemC.
add_library(ringvp_secret_map STATIC secret_map.cpp)

add_library(ringvp_bus STATIC bus_port.cpp memory.cpp register_file.cpp router.cpp target.cpp)
target_link_libraries(ringvp_bus PUBLIC ringvp_probe ringvp_secret_map ringvp_systemc fmt::fmt)
ringvp_build_as_one(ringvp_bus)
