# Uses the toolchain file of the ringvp that made this project, or else of the one on the PATH.
# To choose another, configure with -DRINGVP_PROGRAM=FILE.
find_program(RINGVP_PROGRAM ringvp HINTS "/usr/bin" REQUIRED)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RINGVP_PROGRAM)

file(REAL_PATH "${RINGVP_PROGRAM}" ringvp_file)
get_filename_component(ringvp_bin "${ringvp_file}" DIRECTORY)
include("${ringvp_bin}/../lib/cmake/ringvp/toolchain.cmake")
