add_library(ringvp_host STATIC byte_input.cpp console.cpp debug_info.cpp dwarf_tables.cpp
            firmware_files.cpp function_names.cpp image.cpp intel_hex.cpp loopback_port.cpp
            memory_layout.cpp program.cpp sandbox.cpp semihosting.cpp source_map.cpp start_up_code.cpp uart_port.cpp)
target_link_libraries(ringvp_host PUBLIC ringvp_base PRIVATE PkgConfig::elfutils)
ringvp_build_as_one(ringvp_host)
