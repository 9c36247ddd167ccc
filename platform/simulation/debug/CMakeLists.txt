add_library(ringvp_debug STATIC call_graph.cpp coverage.cpp disassemble.cpp gdb_breakpoints.cpp
            gdb_connection.cpp gdb_monitor.cpp gdb_reset.cpp gdb_server.cpp gdb_target.cpp log.cpp
            profile.cpp profile_text.cpp script_server.cpp)
target_link_libraries(ringvp_debug PUBLIC ringvp_run)
ringvp_build_as_one(ringvp_debug)
