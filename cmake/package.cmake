# `cpack` in the build folder makes a Debian package.
install(FILES README.md DESTINATION share/doc/ringvp)
install(DIRECTORY docs DESTINATION share/doc/ringvp)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ringvp developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "cmake, make, gcc-riscv64-unknown-elf, picolibc-riscv64-unknown-elf, gdb-multiarch")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsystemc-dev, pkg-config, verilator, g++, yosys, qflow-tech-osu018")
set(CPACK_STRIP_FILES ON)
include(CPack)
