#pragma once

#include <cstdint>
#include <optional>

#include "models/bus/secrecy.h"
#include "models/cpu/address_range.h"
#include "models/cpu/csrs.h"
#include "models/cpu/instruction.h"

namespace ringvp::models {

struct MemoryAccess {
  std::uint32_t address;
  unsigned size;
  bool write;
  std::uint32_t data;
};

// An instruction that has completed.
struct Retired {
  std::uint32_t pc;
  std::uint32_t bits;
  Instruction instruction;
  Cycles start;
  Cycles cycles;
  std::uint32_t next_pc;
  bool in_interrupt;
  std::optional<MemoryAccess> access;
};

struct Trail;

// The world outside the chip, as the CPU meets it. Any call may stop the CPU.
class CpuEnvironment {
 public:
  virtual ~CpuEnvironment() = default;

  // These come before the instruction starts, when all earlier events have happened.
  // `reached` is for stop addresses, watched accesses and observed instructions, and some others.
  virtual void reached(std::uint32_t /*pc*/) {}
  virtual void marker(Marker /*marker*/, std::uint32_t /*address*/) {}
  virtual Cycles semihost() { return 0; }  // returns the cycles that the host took
  // These two come while secrets are followed.
  virtual void marks(bool /*as_secret*/, AddressRange /*bytes*/) {}
  virtual void used_secret(SecretUse /*use*/) {}

  virtual void accessed(const MemoryAccess& /*access*/) {}  // in or near a watched range
  virtual void retired(const Retired& /*retired*/) {}       // while instructions are observed
  virtual void trapped(const Trap& /*trap*/) {}             // and a handler takes it
  // The instruction is about to give the stack pointer a value outside `Core::confine_stack`.
  virtual void moves_stack(const Retired& /*retiring*/, std::uint32_t /*to*/) {}
  // These two come while trails are observed. The first comes as `reached` does, before cached
  // blocks run from there, and may refuse them. The second must not look at the core, which is
  // mid-way.
  virtual bool allows_blocks(std::uint32_t /*pc*/) { return true; }
  virtual void ran(const Trail& /*trail*/) {}
  // Unless these stop the CPU, it tries again.
  virtual void unhandled(const Trap& trap) = 0;
  virtual void nothing_to_wake() = 0;
  // This is called at least once a quantum, when all earlier events have happened.
  virtual void tick() {}
};

}  // namespace ringvp::models
