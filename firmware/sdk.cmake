# ringvp::sdk. It is built from source with the user's firmware, so that a debugger can step into it.
enable_language(ASM)

# Adds the SDK for an instruction set, for which all that links to it is then compiled too.
function(_ringvp_add_sdk target isa)
  set(sdk ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB runtime CONFIGURE_DEPENDS ${sdk}/runtime/*.[cS] ${sdk}/drivers/*.c)
  file(GLOB_RECURSE schemes CONFIGURE_DEPENDS ${sdk}/schemes/*.c)
  add_library(${target} STATIC ${runtime} ${schemes})
  target_compile_features(${target} PUBLIC c_std_11)
  target_include_directories(${target} PUBLIC ${sdk}/include PRIVATE ${sdk})
  # The SDK's speed and constant time are tested with these options, whatever the build type.
  target_compile_options(${target} PRIVATE -O2 -g -ffunction-sections -fdata-sections)
  # Scheduling before register allocation makes the schemes' unrolled loops spill.
  set_source_files_properties(${schemes} PROPERTIES COMPILE_OPTIONS
                              "-fno-schedule-insns;-fno-strict-aliasing")

  # The link keeps the toolchain's -march, since GCC has no 32-bit libraries for most others.
  if(isa MATCHES _zbs AND CMAKE_C_COMPILER_ID STREQUAL GNU
     AND CMAKE_C_COMPILER_VERSION VERSION_LESS 12.3)
    message(STATUS "This GCC crashes on the constant 2048 with Zbs, so only assembly can use Zbs")
    string(REPLACE _zbs "" without_zbs ${isa})
    target_compile_options(${target} PUBLIC -march=${without_zbs} -mno-riscv-attribute
                           -Wa,-march=${isa})
  elseif(NOT isa STREQUAL rv32imc)
    target_compile_options(${target} PUBLIC -march=${isa})
  endif()

  # picolibc's release build copies memory by the word, its default build by the byte.
  target_link_options(${target} INTERFACE -nostartfiles --oslib=semihost
                      --picolibc-buildtype=release -T${sdk}/runtime/ringvp.ld)
  set_target_properties(${target} PROPERTIES INTERFACE_LINK_DEPENDS ${sdk}/runtime/ringvp.ld)
endfunction()

block()
  set(isa rv32imc)
  if(RINGVP_DESIGN)
    execute_process(COMMAND ${RINGVP_PROGRAM} designs ${RINGVP_DESIGN} --json -
                    WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                    OUTPUT_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)
    string(JSON isa GET "${report}" design cpu isa)
    get_filename_component(file ${RINGVP_DESIGN} ABSOLUTE BASE_DIR ${CMAKE_SOURCE_DIR})
    if(EXISTS ${file})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endif()
  endif()
  _ringvp_add_sdk(ringvp_sdk ${isa})
  add_library(ringvp::sdk ALIAS ringvp_sdk)
endblock()
