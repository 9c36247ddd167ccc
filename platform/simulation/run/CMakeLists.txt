add_library(ringvp_run STATIC address_names.cpp
            call_site.cpp diagnosis.cpp frame_changes.cpp function_regions.cpp host_services.cpp
            htif.cpp loader.cpp operand_guard.cpp regions.cpp serial_host.cpp simulation.cpp
            stacks.cpp warnings.cpp workload.cpp)
target_link_libraries(ringvp_run PUBLIC ringvp_chip ringvp_host)
ringvp_build_as_one(ringvp_run)
