#pragma once

#include <filesystem>
#include <string>

namespace ringvp::platform {

// Lists the variables in the headers that Verilator has generated in a folder, as the rows of a
// table in glue/block.cpp.in. Its own tables leave out arrays of several dimensions, and all that
// is not readable.
std::string variable_rows(const std::filesystem::path& generated);

}  // namespace ringvp::platform
