cmake_minimum_required(VERSION 3.25)
project(ringvp_firmware C)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
get_filename_component(firmware .. ABSOLUTE)
add_compile_options(-O2 -g -Wall -Wextra -ffile-prefix-map=${firmware}=firmware
                    -fdebug-prefix-map=${firmware}=firmware -fdebug-prefix-map=${PROJECT_BINARY_DIR}=.)
include(${firmware}/sdk.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
# No region includes these.
set_source_files_properties(number.c operand.c output.c verb.c PROPERTIES COMPILE_OPTIONS -Os)

# Builds NAME.elf for RAM, and NAME-flash.elf.
function(add_program name sdk)
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PRIVATE ${firmware})
  target_link_libraries(${name} PUBLIC ${sdk})
  foreach(image ${name}.elf ${name}-flash.elf)
    add_executable(${image})
    target_link_libraries(${image} PRIVATE ${name})
    # With these the program fits the RAM that the manual names.
    target_link_options(${image} PRIVATE -DPICOLIBC_INTEGER_PRINTF_SCANF
                        -Wl,--defsym=__stack_size=12K)
  endforeach()
  target_link_options(${name}-flash.elf PRIVATE -Wl,--defsym=__flash=0x20000000)
endfunction()

add_program(ringvp ringvp_sdk)
foreach(isa rv32imc_zbb rv32imc_zba_zbb)
  _ringvp_add_sdk(sdk_${isa} ${isa})
  add_program(ringvp-${isa} sdk_${isa})
endforeach()

include(${firmware}/examples/shipped.cmake)
set_target_properties(node.elf shell.elf PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../examples)

add_subdirectory(${firmware}/calibration calibration)
