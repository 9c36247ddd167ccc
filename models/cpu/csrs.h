#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "models/cpu/variant.h"
#include "traces/signal.h"

namespace ringvp::models {

// Bit numbers in `mip` and `mie`, and interrupt causes.
enum class Interrupt : std::uint32_t { software = 3, timer = 7, external = 11 };

enum class Exception : std::uint32_t {
  fetch_fault = 1,
  illegal_instruction = 2,
  breakpoint = 3,
  load_misaligned = 4,
  load_fault = 5,
  store_misaligned = 6,
  store_fault = 7,
  environment_call = 11,
};

struct Trap {
  static constexpr std::uint32_t kInterruptBit = 1U << 31;
  std::uint32_t cause;  // as in `mcause`
  std::uint32_t pc;
  std::uint32_t value;  // as in `mtval`
};

constexpr Trap exception(Exception cause, std::uint32_t pc, std::uint32_t value) {
  return {static_cast<std::uint32_t>(cause), pc, value};
}

inline constexpr std::uint32_t kMscratch = 0x340;

struct CsrName {
  std::uint32_t number;
  const char* name;
};
// Only the CSRs that hold state are listed.
std::span<const CsrName> csr_names();

// What the counters count.
struct Elapsed {
  Cycles cycles;
  std::uint64_t instructions;
};

// The control and status registers of a hart that has machine mode only.
class Csrs {
 public:
  explicit Csrs(Isa isa);

  // Empty if there is no such register. `time` is not kept here.
  [[nodiscard]] std::optional<std::uint32_t> read(std::uint32_t number, Elapsed at) const;
  // Of a register that exists, by an instruction that lasts from `start` to `end`. False if the
  // register is read-only.
  bool write(std::uint32_t number, std::uint32_t value, Elapsed start, Elapsed end);
  // The pending interrupts stay, since they are the devices', and so do the counters.
  void reset();
  void clear_counters(Elapsed at);
  // Whether Ibex empties its pipeline after a write that is no mere clearing of bits.
  static bool flushes(std::uint32_t number);

  void set_pending(Interrupt interrupt, bool level);
  [[nodiscard]] std::uint32_t enabled() const { return mie_; }
  [[nodiscard]] bool wakes() const { return (mip_ & mie_) != 0; }
  [[nodiscard]] bool interrupts() const { return wakes() && (mstatus_ & kMie) != 0; }
  [[nodiscard]] Interrupt most_urgent() const;

  [[nodiscard]] std::uint32_t handler_of(std::uint32_t cause) const;
  [[nodiscard]] bool has_handler() const { return mtvec_ != 0; }
  void enter(const Trap& trap);
  // Returns the address to go on at.
  std::uint32_t leave();

 private:
  // Follows its source at a fixed distance, or stands still.
  struct Counter {
    std::uint64_t offset = 0;
    bool frozen = false;

    [[nodiscard]] std::uint64_t get(std::uint64_t source) const {
      return frozen ? offset : source + offset;
    }
    void set(std::uint64_t source, std::uint64_t value) {
      offset = frozen ? value : value - source;
    }
    void set_half(std::uint64_t start, std::uint64_t end, bool high, std::uint32_t value);
    void freeze(std::uint64_t source, bool freeze);
  };

  static constexpr std::uint32_t kMie = 1 << 3;
  static constexpr std::uint32_t kMpie = 1 << 7;

  std::uint32_t misa_;
  std::uint32_t mstatus_ = 0;
  std::uint32_t mie_ = 0;
  std::uint32_t mip_ = 0;
  std::uint32_t mtvec_ = 0;
  std::uint32_t mscratch_ = 0;
  std::uint32_t mepc_ = 0;
  std::uint32_t mcause_ = 0;
  std::uint32_t mtval_ = 0;
  Counter cycles_;
  Counter instructions_;
};

}  // namespace ringvp::models
