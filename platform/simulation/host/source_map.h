#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "platform/simulation/host/program.h"

namespace ringvp::platform {

// Where the code of one source file is. What the linker has dropped has no addresses.
struct SourceFileMap {
  struct Function {
    unsigned line = 0;
    std::set<std::uint32_t> entries;  // The compiler may have made copies.
  };

  std::map<unsigned, std::vector<std::uint32_t>> lines;  // where their statements begin
  std::map<std::string, Function> functions;             // by symbol
};

// Gives each file that has code in the program, by its full path if the compiler recorded that.
std::map<std::string, SourceFileMap> source_map_of(const Program& program);

}  // namespace ringvp::platform
