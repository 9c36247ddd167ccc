# The programs that `ringvp calibrate --ibex` runs on the CPU's gates. They take the SDK's schemes,
# but not its start-up code.
add_executable(programs.elf data.c fitted.c judged.c start.S)
add_dependencies(programs.elf ringvp_sdk)
target_include_directories(programs.elf PRIVATE ${firmware} ${firmware}/include)
target_link_libraries(programs.elf PRIVATE $<TARGET_FILE:ringvp_sdk>)
target_link_options(programs.elf PRIVATE -nostartfiles --picolibc-buildtype=release
                    -T${CMAKE_CURRENT_SOURCE_DIR}/programs.ld -Wl,--strip-debug)
set_target_properties(programs.elf PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                      ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../calibration)
