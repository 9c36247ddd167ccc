# cmake -B build --toolchain PREFIX/lib/cmake/ringvp/toolchain.cmake && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(ringvp_examples C)
find_package(ringvp REQUIRED)
enable_testing()

foreach(example polling interrupts direct tasks)
  add_executable(${example}.elf ${example}.c)
  target_compile_options(${example}.elf PRIVATE -O2 -g -Wall -Wextra)
  target_link_libraries(${example}.elf PRIVATE ringvp::sdk)
  add_test(NAME ${example} COMMAND ${RINGVP_PROGRAM} run --strict $<TARGET_FILE:${example}.elf>)
endforeach()

include(shipped.cmake)
add_test(NAME node COMMAND ${RINGVP_PROGRAM} run --strict $<TARGET_FILE:node.elf>
                           --set flash.kib=128 --set power.gating=true)

# The boot loader starts flash. Its application is signed and loaded as plain bytes.
add_executable(secure_boot.elf secure_boot.c)
target_link_options(secure_boot.elf PRIVATE -Wl,--defsym=__flash=0x20000000,--defsym=__stack_size=10K)
add_executable(signed_application.elf signed_application.c)
target_link_options(signed_application.elf PRIVATE -Wl,--defsym=__flash=0x20012000,--defsym=__stack_size=2K)
foreach(image secure_boot.elf signed_application.elf)
  target_compile_options(${image} PRIVATE -O2 -g -Wall -Wextra)
  target_link_libraries(${image} PRIVATE ringvp::sdk)
endforeach()
add_custom_command(TARGET signed_application.elf POST_BUILD
                   COMMAND ${CMAKE_OBJCOPY} -O binary signed_application.elf signed_application.bin)

add_executable(own_scheme.elf own_scheme.c)
target_compile_options(own_scheme.elf PRIVATE -O2 -g -Wall -Wextra)
target_link_libraries(own_scheme.elf PRIVATE ringvp::sdk)
add_test(NAME own_scheme COMMAND ${RINGVP_PROGRAM} run --strict $<TARGET_FILE:own_scheme.elf>
                                 --set controller.lists=true)
