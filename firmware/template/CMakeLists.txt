cmake_minimum_required(VERSION 3.25)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake CACHE FILEPATH "")
set(CMAKE_BUILD_TYPE @BUILD_TYPE@ CACHE STRING "Debug to step through the code, Release to measure it")
project(firmware C CXX)

set(DESIGN @DESIGN@ CACHE STRING "The chip: a name from `ringvp designs`, or a file's full path")
set(RINGVP_DESIGN ${DESIGN})  # The firmware is compiled for its cpu.isa.
find_package(ringvp REQUIRED)

add_executable(firmware.elf main.c)
target_compile_options(firmware.elf PRIVATE -g -Wall -Wextra)
target_link_libraries(firmware.elf PRIVATE ringvp::sdk)

set(run ${RINGVP_PROGRAM} run $<TARGET_FILE:firmware.elf> --design ${DESIGN})

enable_testing()
add_test(NAME firmware COMMAND ${run} --strict --max-cycles 1000000000)

# Waits for GDB. VS Code's "Debug on ringvp" starts it.
add_custom_target(debug COMMAND ${run} --gdb 3333 USES_TERMINAL VERBATIM)
