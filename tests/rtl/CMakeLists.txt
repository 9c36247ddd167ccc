if(NOT RINGVP_SLOW_TESTS)
  return()
endif()

find_program(VERILATOR verilator REQUIRED)
execute_process(COMMAND ${VERILATOR} --getenv VERILATOR_ROOT OUTPUT_VARIABLE verilator_root
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(headers ${verilator_root}/include)

# Verilator's runtime is built once; the tests compile each twin against it as they run.
add_library(ringvp_verilated SHARED ${headers}/verilated.cpp ${headers}/verilated_threads.cpp)
target_include_directories(ringvp_verilated SYSTEM PRIVATE ${headers} ${headers}/vltstd)
target_compile_options(ringvp_verilated PRIVATE -O0 -w)
set_target_properties(ringvp_verilated PROPERTIES NO_SONAME ON)  # twins find it by its path

add_library(ringvp_twin STATIC twin.cpp lockstep.cpp)
add_dependencies(ringvp_twin ringvp_verilated)
target_link_libraries(ringvp_twin PUBLIC ringvp_probe ${CMAKE_DL_LIBS})
target_compile_definitions(ringvp_twin PRIVATE
  RINGVP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RINGVP_COMPILER="${CMAKE_CXX_COMPILER}"
  RINGVP_VERILATOR="${VERILATOR}" RINGVP_VERILATOR_INCLUDE="${headers}"
  RINGVP_VERILATED="$<TARGET_FILE:ringvp_verilated>")

ringvp_test(sampler_twin_test SLOW SOURCES sampler_twin_test.cpp keccak_twin_test.cpp
            LIBRARIES ringvp_twin ringvp_sampler_datapaths ringvp_keccak_datapaths)
ringvp_test(multiplier_twin_test SLOW SOURCES multiplier_twin_test.cpp
            LIBRARIES ringvp_twin ringvp_multiplier_datapaths)
ringvp_test(trials_twin_test SLOW SOURCES trials_twin_test.cpp
            LIBRARIES ringvp_twin ringvp_sampler_block ringvp_packer_block)
