# Builds C and C++ for ringvp's core, with GCC and picolibc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)

find_program(CMAKE_C_COMPILER NAMES riscv64-unknown-elf-gcc riscv32-unknown-elf-gcc)
if(NOT CMAKE_C_COMPILER)
  message(FATAL_ERROR "There is no riscv64-unknown-elf-gcc on the PATH. On Debian and Ubuntu, "
                      "install gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf.")
endif()
# g++ would link libstdc++, which Debian has not for this target. gcc compiles C++ all the same.
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER ${CMAKE_C_COMPILER})
endif()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Version 2.2 of the ISA counts Zicsr and Zifencei as part of I. Naming them in -march would make
# GCC pick its 64-bit libraries.
set(CMAKE_C_FLAGS_INIT "-march=rv32imc -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs")
set(CMAKE_ASM_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_CXX_FLAGS_INIT
    "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit")
# The host's options are of no use here.
unset(ENV{LDFLAGS})
unset(ENV{CFLAGS})
unset(ENV{CXXFLAGS})

set(ringvp_ROOT ${CMAKE_CURRENT_LIST_DIR})
