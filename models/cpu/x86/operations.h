#pragma once

#include "models/cpu/block.h"
#include "models/cpu/x86/hart_assembler.h"

namespace ringvp::models::x86 {

// The instructions that do not branch. Code jumps to `unusual`, having changed nothing, where the
// block cannot go on: a stack pointer that leaves its range, a division by zero, or an access to
// anything but aligned data in its memory.
void emit_arithmetic(HartAssembler& as, const BlockStep& step, const Label& unusual);
void emit_wide(HartAssembler& as, const BlockStep& step, const Label& unusual);
void emit_access(HartAssembler& as, const BlockStep& step, const DirectMemories& memories,
                 const Label& unusual);

}  // namespace ringvp::models::x86
