# Defines ringvp::accelerator, which needs the SystemC that ringvp was built with.
if(TARGET ringvp::accelerator)
  return()
endif()

get_filename_component(ringvp_prefix ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
add_library(ringvp::accelerator SHARED IMPORTED)
set_target_properties(ringvp::accelerator PROPERTIES
  IMPORTED_LOCATION ${ringvp_prefix}/lib/libringvp_accelerator.so.1
  INTERFACE_INCLUDE_DIRECTORIES ${ringvp_prefix}/include
  INTERFACE_COMPILE_FEATURES cxx_std_17
  INTERFACE_COMPILE_DEFINITIONS SC_INCLUDE_DYNAMIC_PROCESSES)

find_package(SystemCLanguage 3 QUIET)
if(SystemCLanguage_FOUND)
  target_link_libraries(ringvp::accelerator INTERFACE SystemC::systemc)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(ringvp_systemc REQUIRED IMPORTED_TARGET systemc)
  target_link_libraries(ringvp::accelerator INTERFACE PkgConfig::ringvp_systemc)
  target_compile_definitions(ringvp::accelerator INTERFACE SC_CPLUSPLUS=201703L)
endif()
