// Generated from the .rdl files by generate.py. Do not edit.
#include "models/subsystem/bundled_blocks.h"

namespace ringvp::models {

// Each is defined in its block's folder.
BlockDescriptor describe_sampler();
BlockDescriptor describe_multiplier();
BlockDescriptor describe_controller();
BlockDescriptor describe_keccak();
BlockDescriptor describe_packer();

const std::vector<BlockDescriptor>& bundled_blocks() {
  static const std::vector<BlockDescriptor> blocks = {describe_sampler(), describe_multiplier(),
                                                      describe_controller(), describe_keccak(),
                                                      describe_packer()};
  return blocks;
}

}  // namespace ringvp::models
