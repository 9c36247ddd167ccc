#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/block/descriptor.h"
#include "models/cpu/variant.h"
#include "platform/design/schemes/scheme.h"
#include "platform/design/setting.h"
#include "platform/design/user_blocks/user_block.h"

namespace ringvp::platform {

// A design that can be built.
struct Design : models::Parameters {
  // A user's block is Verilog already, and needs no twin of ours.
  [[nodiscard]] bool has_rtl(const models::BlockDescriptor& block) const;

  std::string name;
  Settings values;    // every key that has a meaning here, in the key table's order
  Settings settings;  // the overrides among them

  const SchemeDescriptor* scheme = nullptr;
  // The chip is built from this list, so a block may be added to it before then.
  std::vector<models::BlockDescriptor> blocks;
  UserBlocks user_blocks;  // These are among them, and are built only with the chip.
  models::CpuVariant cpu;
  bool polyram_of_flops = false;
  unsigned ram_ports = 2;
  unsigned uart_baud = 0;
  bool clock_gating = true;
  std::string technology;  // a bundled name or a path
  std::vector<std::string> warnings;
};

// A design file and its bases, read but not yet checked as a whole.
struct DesignSource {
  std::string name;
  std::string description;       // the comment on the file's first line
  std::vector<Settings> layers;  // the deepest base first
};

// What `compare` shows unless it is given names. Scripts rely on this list as it is.
std::vector<std::string> compared_designs();
// Those, and then all other bundled designs.
std::vector<std::string> bundled_designs();

// A bundled name or a TOML file. Throws InputError, as do the functions below.
DesignSource read_design(const std::string& name_or_path);

// The error says why the design cannot be built.
Design resolve(const DesignSource& source, const Settings& overrides = {});

// A design file that stands alone.
std::string to_toml(const Design& design);

}  // namespace ringvp::platform
