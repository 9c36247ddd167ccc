add_library(ringvp_files STATIC assets.cpp output_file.cpp protected_files.cpp spelling.cpp
            text_file.cpp toml_file.cpp)
target_link_libraries(ringvp_files PUBLIC fmt::fmt tomlplusplus::tomlplusplus)
