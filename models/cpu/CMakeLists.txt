# The hart is plain C++; only its shell needs SystemC.
add_library(ringvp_hart STATIC block_cache.cpp code_map.cpp core.cpp core_blocks.cpp csrs.cpp
            decode.cpp interpreter.cpp log_prices.cpp log_toggles.cpp run_prices.cpp step.cpp step_memory.cpp
            step_secrets.cpp trail_meter.cpp translator.cpp wire_log.cpp)
target_link_libraries(ringvp_hart PUBLIC ringvp_probe ringvp_secret_map PRIVATE ringvp_highway)
ringvp_vectorise(trail_meter.cpp)

if(asmjit_FOUND)
  target_sources(ringvp_hart PRIVATE x86/emitter.cpp x86/gate.cpp x86/operations.cpp)
  target_compile_definitions(ringvp_hart PRIVATE RINGVP_X86_TRANSLATOR)
  target_link_libraries(ringvp_hart PRIVATE asmjit::asmjit)
endif()

add_library(ringvp_cpu STATIC cpu.cpp)
target_link_libraries(ringvp_cpu PUBLIC ringvp_hart ringvp_bus)
