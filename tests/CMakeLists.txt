find_package(Catch2 REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(Catch)

add_library(ringvp_catch OBJECT support/main.cpp)
target_link_libraries(ringvp_catch PUBLIC Catch2::Catch2)
target_compile_options(ringvp_catch PRIVATE -O0)
add_library(ringvp_plain_main OBJECT support/plain_main.cpp)
add_custom_target(model_tests)

# ringvp_test(<name> [SYSTEMC] [SLOW] SOURCES ... LIBRARIES ...)
# Each case runs in a process of its own, since SystemC elaborates only once. Quick tests under
# tests/models also run under the sanitizers.
function(ringvp_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SYSTEMC;SLOW" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ringvp_catch ${arg_LIBRARIES} ${RAPIDCHECK})
  if(arg_SYSTEMC)
    target_link_libraries(${name} PRIVATE ringvp_systemc)
  else()
    target_link_libraries(${name} PRIVATE ringvp_plain_main)
  endif()
  # Catch2's macros take several times as long to optimise as to run.
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE RINGVP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set(label quick)
  if(arg_SLOW)
    set(label slow)
  elseif(CMAKE_CURRENT_SOURCE_DIR MATCHES "/tests/models")
    set(label models)
    add_dependencies(model_tests ${name})
  endif()
  catch_discover_tests(${name} TEST_PREFIX "${name}: "
                       PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
file(GLOB_RECURSE mirrors CONFIGURE_DEPENDS models/*CMakeLists.txt platform/*CMakeLists.txt)
foreach(list ${lists} ${mirrors})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# Tests of the program as users meet it: one entry for each file, so that they share the cores.
find_program(RINGVP_PYTHON python3 REQUIRED HINTS ${PROJECT_SOURCE_DIR}/.venv/bin)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
  foreach(speed quick slow)
    set(selection slow)
    if(speed STREQUAL quick)
      set(selection "not slow")
    endif()
    file(STRINGS ${PROJECT_SOURCE_DIR}/${script} marks REGEX "mark\\.slow")
    file(STRINGS ${PROJECT_SOURCE_DIR}/${script} all_slow REGEX "^pytestmark = .*mark\\.slow")
    if((speed STREQUAL slow AND NOT marks) OR (speed STREQUAL quick AND all_slow))
      continue()
    endif()
    add_test(NAME "${script} (${speed})" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${RINGVP_PYTHON} -m pytest -q -p no:cacheprovider -m ${selection} ${script})
    # A file that skipped some tests shows as skipped, unless one failed.
    set_tests_properties("${script} (${speed})" PROPERTIES
      LABELS ${speed} ENVIRONMENT RINGVP_BUILD=${PROJECT_BINARY_DIR}
      SKIP_REGULAR_EXPRESSION "\n([0-9]+ passed, )?[0-9]+ skipped")
  endforeach()
endforeach()
