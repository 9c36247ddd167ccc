#include "platform/design/user_blocks/state_layout.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <regex>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

// Turns TOP__mine__DOT__lane__BRA__0__KET____DOT__sum into lane[0].sum. Any character that a C++
// name cannot have becomes an underscore.
std::string net_name(std::string name) {
  for (const auto& [code, text] :
       {std::pair("__PVT__", ""), {"__DOT__", "."}, {"__BRA__", "["}, {"__KET__", "]"}}) {
    boost::replace_all(name, code, text);
  }
  name = std::regex_replace(name, std::regex("__0[0-9a-fA-F]{2}"), "_");
  return name.substr(name.find('.') + 1);
}

std::string rows_of(const std::filesystem::path& header, const std::string& instance) {
  const std::regex port(R"( +VL_(?:IN|OUT|INOUT)\w*\((\w+),(\d+),(\d+).*)");
  const std::regex member(R"( +(?!static)[^(=]*[^*=] (\w+);)"), bits(R"(/\*(-?\d+):(-?\d+)\*/)");
  std::string rows;
  std::ifstream lines(header);
  std::string line;
  // The types of unpacked structures come before the class.
  while (std::getline(lines, line) && !(line.starts_with("class ") && line.ends_with('{'))) {
  }
  while (std::getline(lines, line)) {
    // A copy of the state's bytes would not hold this queue's.
    if (line.find("VlNBACommitQueue") != std::string::npos) {
      throw InputError(
          "a loop that Verilator cannot unroll assigns to an array with <=; use a generate loop");
    }
    std::smatch found, range;
    int width = 0;
    if (std::regex_match(line, found, port)) {
      width = std::abs(std::stoi(found[2]) - std::stoi(found[3])) + 1;
    } else if (!std::regex_match(line, found, member) || found[1] == "vlSymsp") {
      continue;
    } else if (std::regex_search(line, range, bits)) {
      width = std::abs(std::stoi(range[1]) - std::stoi(range[2])) + 1;
    } else if (line.find("__struct__") != std::string::npos) {
      width = 8;  // It counts as its bytes.
    }
    const std::string name = found[1];
    if (name.find("__V") != std::string::npos) continue;
    const std::string path = instance == "TOP" ? name : fmt::format("{}__DOT__{}", instance, name);
    rows += fmt::format("VARIABLE(\"{}\", {}.{}, {}),\n", net_name(path), instance, name, width);
  }
  return rows;
}

}  // namespace

// All modules are flattened into one instance, but each interface and package has its own.
std::string variable_rows(const std::filesystem::path& generated) {
  const std::regex instance(R"( +(Vblock_\w+) +(TOP\w*);)");
  std::string rows;
  std::ifstream lines(generated / "Vblock__Syms.h");
  std::smatch found;
  for (std::string line; std::getline(lines, line);) {
    if (std::regex_match(line, found, instance))
      rows += rows_of(generated / (found.str(1) + ".h"), found[2]);
  }
  return rows;
}

}  // namespace ringvp::platform
