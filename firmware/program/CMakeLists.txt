cmake_minimum_required(VERSION 3.25)
project(ringvp_firmware C)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
get_filename_component(firmware .. ABSOLUTE)
add_compile_options(-O2 -g -Wall -Wextra -ffile-prefix-map=${firmware}=firmware)
include(${firmware}/sdk.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ringvp.elf ${sources})
target_include_directories(ringvp.elf PRIVATE ${firmware})
target_link_libraries(ringvp.elf PRIVATE ringvp::sdk)

add_subdirectory(${firmware}/calibration calibration)
