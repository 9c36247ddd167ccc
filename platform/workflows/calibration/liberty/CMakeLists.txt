add_library(ringvp_liberty STATIC
  cell_library.cpp cell_reader.cpp macro_reader.cpp mapping_library.cpp syntax.cpp tables.cpp
  truth_table.cpp wire_load.cpp)
target_link_libraries(ringvp_liberty PUBLIC ringvp_technology)
ringvp_build_as_one(ringvp_liberty)
# A library is read once, so a quick build matters more than quick code.
target_compile_options(ringvp_liberty PRIVATE -O1)
