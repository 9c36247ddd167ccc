# The only part of traces that the models use.
add_library(ringvp_probe STATIC probe.cpp toggles.cpp vector_unit.cpp)
target_link_libraries(ringvp_probe PRIVATE ringvp_highway)

add_library(ringvp_energy STATIC energy.cpp)
target_link_libraries(ringvp_energy PUBLIC ringvp_probe)

ringvp_vectorise(energy.cpp)
ringvp_add_subfolders()
