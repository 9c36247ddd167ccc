add_library(ringvp_export STATIC bus_recording.cpp exported_files.cpp fpga.cpp port_recording.cpp
            rtl_sources.cpp user_rtl.cpp)
target_link_libraries(ringvp_export PUBLIC ringvp_results)
ringvp_build_as_one(ringvp_export)
target_compile_options(ringvp_export PRIVATE -O1)
file(GLOB templates CONFIGURE_DEPENDS template/*)
ringvp_share(export ${templates})
