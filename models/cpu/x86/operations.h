#pragma once

#include "models/cpu/block.h"
#include "models/cpu/x86/hart_assembler.h"

namespace ringvp::models::x86 {

// The instructions that do not branch. Code jumps to `unusual`, having changed nothing, where the
// block cannot go on: a stack pointer that leaves its range, a division by zero, a write that may
// let an interrupt in, or an access that is not where its attempt expects. eax then has its offset.
void emit_arithmetic(HartAssembler& as, const BlockStep& step, const Label& unusual);
void emit_wide(HartAssembler& as, const BlockStep& step, const Label& unusual);
void emit_access(HartAssembler& as, const BlockStep& step, const DirectMemories& memories,
                 const Label& unusual);
void emit_csr(HartAssembler& as, const BlockStep& step, const Label& unusual);

}  // namespace ringvp::models::x86
