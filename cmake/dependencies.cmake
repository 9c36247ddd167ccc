find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED COMPONENTS json program_options)
find_package(fmt REQUIRED)
find_path(RINGVP_TOML_DIR toml++/toml.h REQUIRED)
pkg_check_modules(elfutils REQUIRED IMPORTED_TARGET libelf libdw)

pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
add_library(ringvp_highway INTERFACE)
target_link_libraries(ringvp_highway INTERFACE PkgConfig::highway)
# Only Highway's assertions need its library, which is slow to load.
target_link_options(ringvp_highway INTERFACE LINKER:--as-needed)
# AVX3_DL has the vector population count. Each target costs build time, so two that add
# little are left out.
target_compile_definitions(ringvp_highway INTERFACE
  HWY_WANT_AVX3_DL HWY_BROKEN_EMU128=0 "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3)")

add_library(ringvp_systemc INTERFACE)
find_package(SystemCLanguage 3 QUIET)
if(SystemCLanguage_FOUND)
  target_link_libraries(ringvp_systemc INTERFACE SystemC::systemc)
else()
  pkg_check_modules(systemc REQUIRED IMPORTED_TARGET systemc)
  target_link_libraries(ringvp_systemc INTERFACE PkgConfig::systemc)
  # The library checks at link time that it was built for the same language version.
  target_compile_definitions(ringvp_systemc INTERFACE SC_CPLUSPLUS=201703L)
endif()
target_compile_definitions(ringvp_systemc INTERFACE SC_INCLUDE_DYNAMIC_PROCESSES)
find_package(ZLIB REQUIRED)
