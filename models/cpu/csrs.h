#pragma once

#include <array>
#include <cstddef>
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

inline constexpr std::uint32_t kMstatus = 0x300, kMscratch = 0x340;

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
  enum Word : std::uint8_t { mstatus, mscratch, mepc, mcause, mtval, mie, mip, mtvec, kWords };
  // Such a register only keeps the bits that may be written, so cached blocks can use it.
  struct Plain {
    Word word;
    std::uint32_t writable = ~0U;
  };

  explicit Csrs(Isa isa = {});

  static constexpr std::optional<Plain> plain(std::uint32_t number) {
    if (number == kMstatus) return Plain{mstatus, kMie | kMpie};
    if (number - kMscratch > mtval - mscratch) return std::nullopt;
    const auto word = static_cast<Word>(mscratch + number - kMscratch);
    return Plain{word, word == mepc ? ~1U : ~0U};
  }
  static constexpr std::size_t offset_of(Word word) { return offsetof(Csrs, words_) + 4 * word; }
  [[nodiscard]] std::uint32_t get(Plain csr) const { return words_[csr.word]; }
  void set(Plain csr, std::uint32_t value) {
    words_[csr.word] ^= (value ^ get(csr)) & csr.writable;
  }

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
  [[nodiscard]] std::uint32_t enabled() const { return words_[mie]; }
  [[nodiscard]] bool wakes() const { return (words_[mip] & words_[mie]) != 0; }
  [[nodiscard]] bool interrupts() const { return wakes() && (words_[mstatus] & kMie) != 0; }
  [[nodiscard]] Interrupt most_urgent() const;

  [[nodiscard]] std::uint32_t handler_of(std::uint32_t cause) const;
  [[nodiscard]] bool has_handler() const { return words_[mtvec] != 0; }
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
  static constexpr std::uint32_t kMachinePrevious = 3 << 11;

  std::uint32_t misa_;
  std::array<std::uint32_t, kWords> words_{kMachinePrevious};
  Counter cycles_;
  Counter instructions_;
};

}  // namespace ringvp::models
