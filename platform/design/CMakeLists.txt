add_library(ringvp_design STATIC design.cpp design_analysis.cpp design_file.cpp isa_name.cpp
            keys.cpp layers.cpp setting.cpp)
target_link_libraries(ringvp_design PUBLIC ringvp_base ringvp_schemes ringvp_subsystem ringvp_user_blocks)
ringvp_build_as_one(ringvp_design)

ringvp_add_subfolders()
