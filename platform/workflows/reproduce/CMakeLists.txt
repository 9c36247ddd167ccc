add_library(ringvp_reproduce STATIC figures.cpp fpga_cores.cpp measures.cpp older_attacks.cpp)
target_link_libraries(ringvp_reproduce PUBLIC ringvp_export ringvp_html)
ringvp_build_as_one(ringvp_reproduce)
