add_library(ringvp_results STATIC records.cpp rows.cpp)
target_link_libraries(ringvp_results PUBLIC ringvp_run)
ringvp_build_as_one(ringvp_results)

ringvp_add_subfolders()
