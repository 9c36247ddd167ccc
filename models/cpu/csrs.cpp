#include "models/cpu/csrs.h"

#include <array>

namespace ringvp::models {
namespace {

enum Number : std::uint32_t {
  kMisa = 0x301,
  kMieRegister = 0x304,
  kMtvec = 0x305,
  kMstatush = 0x310,
  kMcountinhibit = 0x320,
  kMepc = 0x341,
  kMcause = 0x342,
  kMtval = 0x343,
  kMip = 0x344,
  kMcycle = 0xb00,
  kMinstret = 0xb02,
  kCycle = 0xc00,
  kInstret = 0xc02,
  kHighHalf = 0x80,
  kMhartid = 0xf14,
};

constexpr std::uint32_t kRv32Imc =
    1U << 30 | 1 << ('I' - 'A') | 1 << ('M' - 'A') | 1 << ('C' - 'A');

constexpr std::uint32_t bit_of(Interrupt interrupt) {
  return 1U << static_cast<std::uint32_t>(interrupt);
}

// Registers that the ISA lets a hart tie to zero: event counters, PMP, triggers and identities.
bool is_tied_to_zero(std::uint32_t number) {
  const auto within = [number](std::uint32_t first, std::uint32_t last) {
    return number >= first && number <= last;
  };
  return number == kMstatush || within(0x323, 0x33f) || within(0x3a0, 0x3ef) ||
         within(0x7a0, 0x7a3) || within(0xb03, 0xb1f) || within(0xb83, 0xb9f) ||
         within(0xf11, 0xf15);
}

}  // namespace

std::span<const CsrName> csr_names() {
  static constexpr std::array<CsrName, 15> kNames = {{{kMstatus, "mstatus"},
                                                      {kMisa, "misa"},
                                                      {kMieRegister, "mie"},
                                                      {kMtvec, "mtvec"},
                                                      {kMcountinhibit, "mcountinhibit"},
                                                      {kMscratch, "mscratch"},
                                                      {kMepc, "mepc"},
                                                      {kMcause, "mcause"},
                                                      {kMtval, "mtval"},
                                                      {kMip, "mip"},
                                                      {kMcycle, "mcycle"},
                                                      {kMinstret, "minstret"},
                                                      {kMcycle + kHighHalf, "mcycleh"},
                                                      {kMinstret + kHighHalf, "minstreth"},
                                                      {kMhartid, "mhartid"}}};
  return kNames;
}

Csrs::Csrs(Isa isa) : misa_(kRv32Imc) {
  if (isa.has(Extension::a)) misa_ |= 1;
  if (isa.includes({Extension::zba, Extension::zbb, Extension::zbs})) misa_ |= 1 << ('B' - 'A');
}

// A write takes the place of the count, in the other half too.
void Csrs::Counter::set_half(std::uint64_t start, std::uint64_t end, bool high,
                             std::uint32_t value) {
  const unsigned shift = high ? 32 : 0;
  set(end, (get(start) & ~(0xffffffffULL << shift)) | std::uint64_t{value} << shift);
}

void Csrs::Counter::freeze(std::uint64_t source, bool freeze) {
  const std::uint64_t value = get(source);
  frozen = freeze;
  set(source, value);
}

std::optional<std::uint32_t> Csrs::read(std::uint32_t number, Elapsed at) const {
  if (const auto csr = plain(number)) return get(*csr);
  const unsigned shift = (number & kHighHalf) != 0 ? 32 : 0;
  const std::uint32_t counter = number & ~kHighHalf;
  if (counter == kMcycle || counter == kCycle) return cycles_.get(at.cycles) >> shift;
  if (counter == kMinstret || counter == kInstret) {
    return instructions_.get(at.instructions) >> shift;
  }
  // clang-format off
  switch (number) {
    case kMisa: return misa_;
    case kMieRegister: return words_[mie];
    case kMtvec: return words_[mtvec];
    case kMcountinhibit: return (cycles_.frozen ? 1 : 0) | (instructions_.frozen ? 4 : 0);
    case kMip: return words_[mip];
    default: return is_tied_to_zero(number) ? std::optional(0U) : std::nullopt;
  }
  // clang-format on
}

void Csrs::reset() {
  const std::uint32_t pending = words_[mip];
  words_ = {kMachinePrevious};
  words_[mip] = pending;
}

void Csrs::clear_counters(Elapsed at) {
  cycles_ = instructions_ = {};
  cycles_.set(at.cycles, 0);
  instructions_.set(at.instructions, 0);
}

bool Csrs::write(std::uint32_t number, std::uint32_t value, Elapsed start, Elapsed end) {
  if (const auto csr = plain(number)) set(*csr, value);
  const bool high = (number & kHighHalf) != 0;
  if ((number & ~kHighHalf) == kMcycle) cycles_.set_half(start.cycles, end.cycles, high, value);
  if ((number & ~kHighHalf) == kMinstret) {
    instructions_.set_half(start.instructions, end.instructions, high, value);
  }
  constexpr std::uint32_t kInterrupts =
      bit_of(Interrupt::software) | bit_of(Interrupt::timer) | bit_of(Interrupt::external);
  // clang-format off
  switch (number) {
    case kMieRegister: words_[mie] = value & kInterrupts; break;
    case kMtvec: if ((value & 2) == 0) words_[mtvec] = value; break;
    case kMcountinhibit:
      cycles_.freeze(end.cycles, (value & 1) != 0);
      instructions_.freeze(end.instructions, (value & 4) != 0);
      break;
    default: break;
  }
  // clang-format on
  return number >> 10 != 3;
}

bool Csrs::flushes(std::uint32_t number) { return number == kMstatus || number == kMieRegister; }

void Csrs::set_pending(Interrupt interrupt, bool level) {
  words_[mip] = level ? words_[mip] | bit_of(interrupt) : words_[mip] & ~bit_of(interrupt);
}

Interrupt Csrs::most_urgent() const {
  for (const Interrupt interrupt : {Interrupt::external, Interrupt::software}) {
    if ((words_[mip] & words_[mie] & bit_of(interrupt)) != 0) return interrupt;
  }
  return Interrupt::timer;
}

std::uint32_t Csrs::handler_of(std::uint32_t cause) const {
  const bool vectored = (words_[mtvec] & 1) != 0 && (cause & Trap::kInterruptBit) != 0;
  return (words_[mtvec] & ~3U) + (vectored ? 4 * cause : 0);
}

void Csrs::enter(const Trap& trap) {
  words_[mcause] = trap.cause;
  words_[mepc] = trap.pc;
  words_[mtval] = trap.value;
  words_[mstatus] = kMachinePrevious | ((words_[mstatus] & kMie) != 0 ? kMpie : 0);
}

std::uint32_t Csrs::leave() {
  words_[mstatus] = kMachinePrevious | kMpie | ((words_[mstatus] & kMpie) != 0 ? kMie : 0);
  return words_[mepc];
}

}  // namespace ringvp::models
