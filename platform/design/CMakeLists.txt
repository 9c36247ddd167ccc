add_library(ringvp_design STATIC design.cpp design_file.cpp keys.cpp setting.cpp)
target_link_libraries(ringvp_design PUBLIC ringvp_base ringvp_lattice ringvp_multiplier_datapaths)

ringvp_add_subfolders()
