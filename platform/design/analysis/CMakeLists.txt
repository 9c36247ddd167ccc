add_library(ringvp_analysis STATIC failure.cpp noise_sum.cpp security.cpp)
target_link_libraries(ringvp_analysis PUBLIC ringvp_lattice)
