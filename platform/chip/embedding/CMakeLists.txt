# The one installed library. It exports only what its header declares.
add_library(ringvp_accelerator SHARED accelerator_subsystem.cpp)
target_include_directories(ringvp_accelerator PUBLIC include)
target_link_libraries(ringvp_accelerator PRIVATE ringvp_chip PUBLIC ringvp_systemc)
target_link_options(ringvp_accelerator PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
set_target_properties(ringvp_accelerator PROPERTIES
  SOVERSION 1 CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS ringvp_accelerator LIBRARY DESTINATION lib)

configure_file(include/ringvp/accelerator.h ${PROJECT_BINARY_DIR}/include/ringvp/accelerator.h COPYONLY)
install(DIRECTORY include/ DESTINATION include)
configure_file(ringvp-host.cmake ${PROJECT_BINARY_DIR}/lib/cmake/ringvp/ringvp-host.cmake COPYONLY)
install(FILES ringvp-host.cmake DESTINATION lib/cmake/ringvp)
ringvp_share(embedding-example example/CMakeLists.txt example/main.cpp)

# Users build the example by itself. This target only puts it before the linter.
add_executable(embedding_example EXCLUDE_FROM_ALL example/main.cpp)
target_link_libraries(embedding_example PRIVATE ringvp_accelerator)
