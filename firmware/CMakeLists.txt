# The host's side of the firmware: ships the SDK, and runs the cross build of the bundled program.
include(CMakePackageConfigHelpers)
include(ExternalProject)

file(GLOB_RECURSE sdk_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     include/* runtime/* drivers/* schemes/* examples/* template/* hardware/*)
foreach(file ${sdk_files} sdk.cmake ringvp.svd)
  get_filename_component(folder sdk/${file} DIRECTORY)
  ringvp_share(${folder} ${file})
endforeach()

set(package ${PROJECT_BINARY_DIR}/lib/cmake/ringvp)
configure_file(cmake/ringvp-config.cmake ${package}/ringvp-config.cmake COPYONLY)
configure_file(cmake/toolchain.cmake ${package}/toolchain.cmake COPYONLY)
write_basic_package_version_file(${package}/ringvp-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/ringvp-config.cmake cmake/toolchain.cmake ${package}/ringvp-config-version.cmake
        DESTINATION lib/cmake/ringvp)

foreach(name ringvp ringvp-rv32imc_zbb ringvp-rv32imc_zba_zbb)
  list(APPEND images ${RINGVP_SHARE}/firmware/${name}.elf ${RINGVP_SHARE}/firmware/${name}-flash.elf)
endforeach()
set(for_calibration programs.elf programs-bitmanip.elf)
list(TRANSFORM for_calibration PREPEND ${RINGVP_SHARE}/calibration/)
set(examples ${RINGVP_SHARE}/examples/node.elf ${RINGVP_SHARE}/examples/shell.elf)
ExternalProject_Add(ringvp_firmware
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/program
  BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/cross
  CMAKE_ARGS --toolchain ${CMAKE_CURRENT_SOURCE_DIR}/cmake/toolchain.cmake --log-level=WARNING
             -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${RINGVP_SHARE}/firmware
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${images} ${for_calibration} ${examples}
  INSTALL_COMMAND "")
install(FILES ${images} DESTINATION share/ringvp/firmware)
install(FILES ${for_calibration} DESTINATION share/ringvp/calibration)
install(FILES ${examples} DESTINATION share/ringvp/examples)
