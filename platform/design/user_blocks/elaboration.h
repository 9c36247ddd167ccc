#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "platform/base/tool_folder.h"

namespace ringvp::platform {

// What Verilator has found out about a user's module. A place reads like "mine.v:12".
struct Elaboration {
  struct Port {
    std::string name, direction, place;
    unsigned width;  // 0 where only the built library tells
  };

  std::string top, place;
  std::vector<Port> ports;
  std::map<std::string, std::string> parameters;  // Those that were set have their literal.
  // These two have dotted names. The second has loop counters, and ports within the hierarchy.
  std::set<std::string> registers, no_nets;
  bool has_processes = false;  // Continuous assignments alone cannot remember anything.
  // Each module has the variables that must stay readable. Ports within the hierarchy are left out,
  // since they only repeat other nets.
  std::map<std::string, std::set<std::string>> readable;
  std::vector<std::string> possible_loops, undriven;  // These are warnings.
};

// Reads the syntax tree that Verilator has left there. Throws InputError for what is no hardware.
Elaboration read_elaboration(const ToolFolder& folder);

std::string to_json(const Elaboration& elaboration);
Elaboration elaboration_from_json(const std::string& text);

}  // namespace ringvp::platform
