#pragma once

#include <memory>

#include "models/cpu/translator.h"

namespace ringvp::models::x86 {

std::unique_ptr<Emitter> make_emitter(const DirectMemories& memory, BlockCache& blocks,
                                      const JumpEntry* jumps, BlockDuties duties);

}  // namespace ringvp::models::x86
