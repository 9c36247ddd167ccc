#pragma once

#include "models/cpu/x86/hart_assembler.h"

namespace ringvp::models::x86 {

// The code that all translations share. Its entries are for jumps.
struct Gate {
  // These two take a position in rax, and need the hart's fetch wires. The second first looks for a
  // translation.
  const void* exit_to_block;
  const void* go_to_block;
  // These two take a step in rcx, and book those before it. The second also takes the offset of
  // its access in eax, and tries it again if that is misaligned.
  const void* exit_to_step;
  const void* retry_misaligned;
  const void* table_address;
};

// The code starts with the function that enters a translation, and will run at `place`.
Gate emit_gate(HartAssembler& as, const std::uint8_t* place, const DirectMemory& ram,
               const JumpEntry* jumps);

// Jumps to the translation of the position in rax, if there is one that fits the budget, and else
// goes on. ecx holds twice the position's hash. Without `before`, the hart has the fetch wires.
void emit_look_up(HartAssembler& as, const Gate& gate, const Fetch* before);

}  // namespace ringvp::models::x86
