add_custom_target(fuzzers)
add_library(fuzzing OBJECT EXCLUDE_FROM_ALL fuzzing.cpp)

# Outside the fuzz preset they are only known, for the linter.
function(ringvp_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp ${arg_SOURCES})
  target_link_libraries(${name}_fuzzer PRIVATE fuzzing ${arg_LIBRARIES})
  if(RINGVP_FUZZ)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
    add_dependencies(${name}_fuzzer ringvp_firmware)
  endif()
endfunction()

# The firmware's reader of polynomial and hexadecimal files, built for the host.
set(firmware ${PROJECT_SOURCE_DIR}/firmware)
add_library(firmware_reader OBJECT EXCLUDE_FROM_ALL ${firmware}/program/number.c
            ${firmware}/program/operand.c ${firmware}/program/text_reader.c firmware_reader.cpp)
target_include_directories(firmware_reader PRIVATE . ${firmware} ${firmware}/include)
target_compile_options(firmware_reader PRIVATE -fexceptions)

ringvp_fuzzer(text LIBRARIES firmware_reader ringvp_liberty ringvp_study)
ringvp_fuzzer(host SOURCES semihosting_calls.cpp LIBRARIES ringvp_debug)
ringvp_fuzzer(core LIBRARIES ringvp_debug)
add_library(accelerator_bench OBJECT EXCLUDE_FROM_ALL accelerator_bench.cpp)
target_link_libraries(accelerator_bench PUBLIC ringvp_chip)
ringvp_fuzzer(registers LIBRARIES accelerator_bench)
ringvp_fuzzer(lists LIBRARIES accelerator_bench)
