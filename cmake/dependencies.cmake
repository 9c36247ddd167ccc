# All that the build needs of the system. What is missing is named at once, by its Debian package.
set(missing)
macro(ringvp_needs found)
  if(NOT ${found})
    list(APPEND missing ${ARGN})
  endif()
endmacro()

find_package(PkgConfig QUIET)
ringvp_needs(PKG_CONFIG_FOUND pkg-config)
find_package(Boost 1.81 QUIET CONFIG COMPONENTS json program_options)
ringvp_needs(Boost_FOUND libboost1.81-dev libboost-json1.81-dev libboost-program-options1.81-dev)
find_package(fmt QUIET)
ringvp_needs(fmt_FOUND libfmt-dev)
find_package(ZLIB QUIET)
ringvp_needs(ZLIB_FOUND zlib1g-dev)
find_path(RINGVP_TOML_DIR toml++/toml.h)
ringvp_needs(RINGVP_TOML_DIR libtomlplusplus-dev)
pkg_check_modules(elfutils QUIET IMPORTED_TARGET libelf libdw)
ringvp_needs(elfutils_FOUND libelf-dev libdw-dev)
pkg_check_modules(highway QUIET IMPORTED_TARGET libhwy)
ringvp_needs(highway_FOUND libhwy-dev)
find_package(SystemCLanguage 3 QUIET)
if(NOT SystemCLanguage_FOUND)
  pkg_check_modules(systemc QUIET IMPORTED_TARGET systemc)
  ringvp_needs(systemc_FOUND libsystemc-dev)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(asmjit QUIET)
  ringvp_needs(asmjit_FOUND libasmjit-dev)
endif()
# The FST writer that Verilator installs. Its newer one leaves compression to the system's LZ4.
set(fst_names NAMES fstapi.c fstcpp_writer.cpp)
find_path(RINGVP_FST_DIR ${fst_names} PATHS $ENV{VERILATOR_ROOT} NO_DEFAULT_PATH
          PATH_SUFFIXES include/gtkwave include/fstcpp)
find_path(RINGVP_FST_DIR ${fst_names} PATHS ${CMAKE_SYSTEM_PREFIX_PATH}
          PATH_SUFFIXES share/verilator/include/gtkwave share/verilator/include/fstcpp)
ringvp_needs(RINGVP_FST_DIR verilator)
if(RINGVP_FST_DIR MATCHES "fstcpp$")
  pkg_check_modules(lz4 QUIET IMPORTED_TARGET liblz4)
  ringvp_needs(lz4_FOUND liblz4-dev)
endif()
find_file(CHART_JS chart.min.js PATHS ${CMAKE_SYSTEM_PREFIX_PATH}
          PATH_SUFFIXES share/javascript/chart.js
          DOC "Chart.js 3, which HTML reports carry inside them")
ringvp_needs(CHART_JS libjs-chart.js)
find_program(RINGVP_CROSS_GCC NAMES riscv64-unknown-elf-gcc riscv32-unknown-elf-gcc)
ringvp_needs(RINGVP_CROSS_GCC gcc-riscv64-unknown-elf)
execute_process(COMMAND ${RINGVP_CROSS_GCC} -print-file-name=picolibc.specs
                OUTPUT_VARIABLE picolibc_specs)
string(REGEX MATCH "^/" has_picolibc "${picolibc_specs}")
ringvp_needs(has_picolibc picolibc-riscv64-unknown-elf)

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "System packages are missing. On Debian 12:\n  sudo apt install ${missing}\n")
endif()

add_library(ringvp_highway INTERFACE)
target_link_libraries(ringvp_highway INTERFACE PkgConfig::highway)
# Only Highway's assertions need its library, which is slow to load.
target_link_options(ringvp_highway INTERFACE LINKER:--as-needed)
# AVX3_DL has the vector population count. Each target costs build time, so two that add
# little are left out.
target_compile_definitions(ringvp_highway INTERFACE
  HWY_WANT_AVX3_DL HWY_BROKEN_EMU128=0 "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3)")

add_library(ringvp_systemc INTERFACE)
if(SystemCLanguage_FOUND)
  target_link_libraries(ringvp_systemc INTERFACE SystemC::systemc)
else()
  target_link_libraries(ringvp_systemc INTERFACE PkgConfig::systemc)
  # The library checks at link time that it was built for the same language version.
  target_compile_definitions(ringvp_systemc INTERFACE SC_CPLUSPLUS=201703L)
endif()
target_compile_definitions(ringvp_systemc INTERFACE SC_INCLUDE_DYNAMIC_PROCESSES)
