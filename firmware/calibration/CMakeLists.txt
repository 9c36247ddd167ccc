# The programs that `ringvp calibrate --ibex` runs on the CPU's gates. They take the SDK's schemes,
# but not its start-up code.
function(add_calibration_programs image sdk)
  add_executable(${image} data.c fitted.c judged.c start.S ${ARGN})
  add_dependencies(${image} ${sdk})
  target_compile_options(${image} PRIVATE $<TARGET_PROPERTY:${sdk},INTERFACE_COMPILE_OPTIONS>)
  target_include_directories(${image} PRIVATE ${firmware} ${firmware}/include)
  target_link_libraries(${image} PRIVATE $<TARGET_FILE:${sdk}>)
  target_link_options(${image} PRIVATE -nostartfiles --picolibc-buildtype=release
                      -T${CMAKE_CURRENT_SOURCE_DIR}/programs.ld -Wl,--strip-debug)
  set_target_properties(${image} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../calibration)
endfunction()

add_calibration_programs(programs.elf ringvp_sdk)
add_calibration_programs(programs-bitmanip.elf sdk_rv32imc_zba_zbb fitted_bitmanip.c)
