# toml++ is compiled from its headers. The packaged library reads numbers slowly, through streams,
# and writes 4.51 as 4.5099999999999998.
add_library(ringvp_toml STATIC toml_library.cpp)
target_include_directories(ringvp_toml SYSTEM PUBLIC ${RINGVP_TOML_DIR})
target_compile_definitions(ringvp_toml PUBLIC TOML_HEADER_ONLY=0 TOML_FLOAT_CHARCONV=1)

add_library(ringvp_base STATIC
  assets.cpp digest.cpp interruption.cpp json.cpp new_files.cpp output_file.cpp process_pool.cpp progress.cpp
  protected_files.cpp quoting.cpp strings.cpp suggestions.cpp table.cpp text_file.cpp
  text_variants.cpp toml_file.cpp tool_folder.cpp)
target_link_libraries(ringvp_base PUBLIC Boost::json fmt::fmt ringvp_toml PRIVATE ZLIB::ZLIB)
ringvp_build_as_one(ringvp_base)
# toml++ asks whether a letter such as é is a space, and takes that for unreachable on its way to the
# right answer. The tests of design files hold that answer.
set_property(SOURCE toml_library.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=unreachable)
