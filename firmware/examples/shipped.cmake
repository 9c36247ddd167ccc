# These two are also shipped built.
foreach(example node shell)
  add_executable(${example}.elf ${CMAKE_CURRENT_LIST_DIR}/${example}.c)
  target_compile_options(${example}.elf PRIVATE -O2 -g -Wall -Wextra)
  target_link_libraries(${example}.elf PRIVATE ringvp::sdk)
endforeach()
# The node lives in flash, and has a small stack.
target_link_options(node.elf PRIVATE -Wl,--defsym=__flash=0x20000000,--defsym=__stack_size=10K)
