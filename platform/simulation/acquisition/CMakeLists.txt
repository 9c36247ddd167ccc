find_package(Threads REQUIRED)
add_library(ringvp_acquisition STATIC acquisition.cpp export_activity.cpp leakage_checks.cpp region_recording.cpp selection.cpp
            timeline_recorder.cpp trace_files.cpp trace_set_files.cpp)
target_link_libraries(ringvp_acquisition PUBLIC ringvp_formats ringvp_leakage ringvp_recording ringvp_run
                                            Threads::Threads)
ringvp_build_as_one(ringvp_acquisition)
