#pragma once

#include <memory>

#include "models/block/descriptor.h"
#include "models/verilog/module.h"
#include "platform/design/user_blocks/elaboration.h"
#include "platform/design/user_blocks/sources.h"

namespace ringvp::platform {

struct LoadedBlock {
  Sources sources;
  Elaboration elaboration;
  models::VerilogModule module;
};

// A table [block.NAME] of a design.
struct UserBlock {
  enum class Kind { instruction, peripheral, multiplier };

  std::string name;
  Kind kind{};
  std::vector<std::string> sources;
  std::string top;
  // These have Verilog's literals by names in upper case. The module may lack an offered one.
  std::map<std::string, std::string> parameters, offered;
  unsigned slot = 0;
  models::Interface interface;
  // This hears the cycles of a chip that is built afterwards.
  std::function<void(const models::VerilogCycle&)> on_cycle;

  // Builds it, unless the cache has it. Throws InputError.
  [[nodiscard]] LoadedBlock load() const;
};

using UserBlocks = std::vector<std::shared_ptr<UserBlock>>;

// Adds a descriptor for each of the design's own blocks, or changes that of the block whose place
// it takes. None may have the name of one of `components`. It reads no file. Throws InputError.
UserBlocks add_user_blocks(const models::Parameters& chip,
                           const std::vector<std::string>& components,
                           std::vector<models::BlockDescriptor>& blocks);

}  // namespace ringvp::platform
