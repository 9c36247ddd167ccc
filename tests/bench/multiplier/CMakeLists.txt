find_package(verilator REQUIRED)

add_executable(multiplier_bench multiplier_bench.cpp)
target_link_libraries(multiplier_bench PRIVATE ringvp_multiplier_datapaths fmt::fmt)
set_target_properties(multiplier_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(multiplier_bench SYSTEM PRIVATE
  ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)

set_source_files_properties(${VERILATOR_ROOT}/include/verilated.cpp
  ${VERILATOR_ROOT}/include/verilated_cov.cpp ${VERILATOR_ROOT}/include/verilated_threads.cpp
  ${VERILATOR_ROOT}/include/verilated_vcd_c.cpp PROPERTIES COMPILE_OPTIONS -w)

# The same twin three times, each with Verilator's fastest settings.
set(rtl ${PROJECT_SOURCE_DIR}/models/accelerators/multiplier/rtl)
set(fastest SOURCES ${rtl}/mac_multiplier.sv INCLUDE_DIRS ${rtl} ${PROJECT_SOURCE_DIR}/models/block/rtl OPT_FAST -O3
            VERILATOR_ARGS -O3 --x-assign fast --x-initial fast --noassert)
verilate(multiplier_bench PREFIX Vbare ${fastest})
verilate(multiplier_bench PREFIX Vcovered COVERAGE ${fastest} --no-coverage --coverage-toggle)
verilate(multiplier_bench PREFIX Vtraced TRACE ${fastest})
