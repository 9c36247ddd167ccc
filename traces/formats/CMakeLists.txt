add_library(ringvp_fstapi STATIC
            ${RINGVP_FST_DIR}/fstapi.c ${RINGVP_FST_DIR}/fastlz.c ${RINGVP_FST_DIR}/lz4.c)
target_include_directories(ringvp_fstapi SYSTEM PUBLIC ${RINGVP_FST_DIR})
target_compile_definitions(ringvp_fstapi PRIVATE FST_CONFIG_INCLUDE="fst_config.h")
target_compile_options(ringvp_fstapi PRIVATE -w -O1 -fno-sanitize=all)
target_link_libraries(ringvp_fstapi PUBLIC ZLIB::ZLIB)
set_target_properties(ringvp_fstapi PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(ringvp_formats STATIC chart.cpp fst.cpp power_csv.cpp power_plot.cpp saif.cpp
            t_plot.cpp timeline.cpp trace_set.cpp vcd.cpp)
target_link_libraries(ringvp_formats PUBLIC ringvp_power PRIVATE fmt::fmt ringvp_fstapi)
ringvp_build_as_one(ringvp_formats)
