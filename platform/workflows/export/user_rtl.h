#pragma once

#include "platform/base/new_files.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// What a design's own blocks add to its export. Each gets a wrapper with the ports of its kind.
// That of an instruction or a peripheral has its ports on the top module too, with its name before
// theirs.
struct UserRtl {
  struct Origin {
    std::string block, file;
  };

  explicit UserRtl(const Design& design);

  // Renames each of our modules whose name one of the user's has.
  void make_room_in(Files& ours) const;

  Files sources, wrappers;
  Files attachments;  // that the sources include or read
  std::vector<std::string> include_folders;
  std::map<std::string, Origin> declared;  // the sources' modules, packages and interfaces
  // These go into the top module and the test bench.
  std::string ports, instances, replays;
};

// The ports that a wrapper has beside its clock and its reset.
std::vector<models::PortSpec> exported_ports(const models::VerilogModule& module);

}  // namespace ringvp::platform
