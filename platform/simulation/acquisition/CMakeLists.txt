find_package(Threads REQUIRED)
add_library(ringvp_acquisition STATIC acquisition.cpp enclosing_regions.cpp export_activity.cpp
            leakage_checks.cpp leaking_wires.cpp region_recording.cpp secret_check.cpp selection.cpp
            timeline_recorder.cpp trace_files.cpp trace_set_files.cpp wire_recorder.cpp)
target_link_libraries(ringvp_acquisition PUBLIC ringvp_formats ringvp_leakage ringvp_recording ringvp_run
                                            Threads::Threads)
ringvp_build_as_one(ringvp_acquisition)
