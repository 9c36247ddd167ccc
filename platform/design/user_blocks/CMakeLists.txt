add_library(ringvp_user_blocks STATIC cache.cpp elaboration.cpp loader.cpp ports.cpp sources.cpp
            state_layout.cpp syntax_tree.cpp user_block.cpp user_keys.cpp verilator.cpp)
target_link_libraries(ringvp_user_blocks PUBLIC ringvp_base ringvp_subsystem ${CMAKE_DL_LIBS})
ringvp_build_as_one(ringvp_user_blocks)
target_compile_options(ringvp_user_blocks PRIVATE -O1)
ringvp_share(verilator glue/block.cpp.in glue/runtime.cpp.in)
