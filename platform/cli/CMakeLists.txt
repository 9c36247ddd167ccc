file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ringvp ${sources})
target_link_libraries(ringvp PRIVATE Boost::program_options ringvp_calibration ringvp_compare
                      ringvp_debug ringvp_export ringvp_reproduce ringvp_study)
ringvp_build_as_one(ringvp)
add_dependencies(ringvp ringvp_firmware)
target_compile_definitions(ringvp PRIVATE RINGVP_VERSION="${PROJECT_VERSION}")
set_target_properties(ringvp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS ringvp)

# The program describes itself from its table of commands.
set(manual ${PROJECT_BINARY_DIR}/share/man/man1)
set(completion ${PROJECT_BINARY_DIR}/share/bash-completion/completions)
file(MAKE_DIRECTORY ${manual} ${completion})
add_custom_command(TARGET ringvp POST_BUILD
  COMMAND ringvp --manual-page > ${manual}/ringvp.1
  COMMAND ringvp --bash-completion > ${completion}/ringvp)
install(FILES ${manual}/ringvp.1 DESTINATION share/man/man1)
install(FILES ${completion}/ringvp DESTINATION share/bash-completion/completions)
