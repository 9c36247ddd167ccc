add_library(ringvp_results STATIC
  acquisition_records.cpp check_results.cpp duty.cpp leakage_report.cpp records.cpp rows.cpp trust.cpp)
target_link_libraries(ringvp_results PUBLIC ringvp_acquisition PRIVATE ringvp_debug)
ringvp_build_as_one(ringvp_results)

ringvp_add_subfolders()
