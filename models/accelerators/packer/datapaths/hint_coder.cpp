#include "models/accelerators/packer/datapaths/hint_coder.h"

#include <cstdlib>

namespace ringvp::models {
namespace {

using Command = Hinting::Command;

constexpr Ring kRing = HintCoder::kRing;
constexpr unsigned kStages = 2;  // before a coefficient's result
// This step follows the last coefficient, and writes or checks the row's count.
constexpr unsigned kClosing = kRing.n + kStages;
constexpr unsigned kLowBits = 20;
constexpr unsigned kRows = 16;

Declaration declare() {
  using enum traces::SignalKind;
  const unsigned bits = kRing.bits();
  return {.name = "hint_coder",
          .parameters = {{"Q", kRing.q}},
          .signals = {{"step", 9},
                      {"value", bits},
                      {"shift", bits},
                      {"high", 6},
                      {"value_after", bits},
                      {"shift_after", bits},
                      {"row_end", 8},
                      {"most", 7},
                      {"row", 4},
                      {"cursor", 7},
                      {"high_next", 6, logic},
                      {"low", kLowBits, logic},
                      {"hint", 1, logic},
                      {"violates", 1, logic},
                      {"value_in", bits, memory_pins},
                      {"shift_in", bits, memory_pins},
                      {"value_out", bits, memory_pins},
                      {"byte_address", 8, logic},
                      {"byte_in", 8, logic},
                      {"byte_out", 8, logic},
                      {"value_reads", bits, reads},
                      {"value_writes", bits, writes},
                      {"byte_reads", 32, reads},
                      {"byte_writes", 32, writes}}};
}

bool walks_a_row(Command command) {
  return command >= Command::decompose && command <= Command::use;
}

}  // namespace

HintCoder::HintCoder() : Datapath(declare()) {}

Cycles HintCoder::start(const Hinting& operation) {
  operation_ = operation;
  failed_ = false;
  if (walks_a_row(operation.command)) return cycles_ = kClosing + 1;
  return cycles_ = operation.command == Command::start ? 1 : now_.most + 1;
}

unsigned HintCoder::parts() const { return operation_.bits == 4 ? 16 : 44; }

int HintCoder::gamma2() const { return static_cast<int>((kRing.q - 1) / (2 * parts())); }

void HintCoder::read_byte(Wires& wires, unsigned address) const {
  wires.byte_address = address;
  wires.byte_in = operation_.b[address / 4] >> address % 4 * 8 & 0xff;
  wires.byte_reads = 1;
}

// The high part changes if the shift carries the low part out of its range. That range includes
// -gamma2 only around 0.
void HintCoder::make_hint(Wires& wires, int low) const {
  const int shift = kRing.centre(now_.shift_after);
  const int sum = low + shift;
  wires.hint = sum > gamma2() || sum < -gamma2() || (sum == -gamma2() && now_.high != 0);
  const bool has_room = now_.cursor < now_.most;
  wires.fails = std::abs(low) >= static_cast<int>(operation_.limit) ||
                std::abs(shift) >= gamma2() || (wires.hint && !has_room);
  wires.hint = wires.hint && has_room;
  if (!wires.hint) return;
  wires.byte_address = now_.cursor;
  wires.byte_out = now_.step - kStages;
  wires.byte_writes = 1;
}

// An index that is out of order is never reached, so the row does not get to its end.
void HintCoder::use_hint(Wires& wires, int low) const {
  read_byte(wires, now_.cursor);
  wires.hint = now_.cursor < std::min(now_.end, now_.most) && wires.byte_in == now_.step - kStages;
  if (wires.hint) wires.value_out = (now_.high + (low > 0 ? 1 : parts() - 1)) % parts();
}

HintCoder::Wires HintCoder::evaluate() const {
  const Command command = operation_.command;
  const unsigned step = now_.step;
  Wires wires;
  // Algorithm 36 of FIPS 204.
  wires.high_next = (now_.value + gamma2() - 1) / (2 * gamma2()) % parts();
  const int low =
      kRing.centre(kRing.residue(now_.value_after - std::int64_t{now_.high} * 2 * gamma2()));
  wires.low = static_cast<unsigned>(low) % (1U << kLowBits);

  if (!walks_a_row(command)) {
    const bool is_unused = step >= now_.cursor && step < now_.most;
    if (command == Command::pad && is_unused)
      std::tie(wires.byte_address, wires.byte_writes) = std::pair(step, 1);
    if (command == Command::check_padding && is_unused) read_byte(wires, step);
    wires.fails = wires.byte_in != 0;
    return wires;
  }
  if (step < kRing.n) {
    wires.value_in = operation_.d[step];
    if (command == Command::make) wires.shift_in = operation_.b[step];
    wires.value_reads = command == Command::make ? 2 : 1;
  }
  const unsigned count_address = now_.most + now_.row;
  if (step >= kStages && step < kClosing) {
    wires.value_writes = command == Command::make ? 0 : 1;
    wires.value_out = wires.value_writes * now_.high;
    if (command == Command::make) make_hint(wires, low);
    if (command == Command::use) use_hint(wires, low);
  } else if (command == Command::use) {
    if (step == 0) read_byte(wires, count_address);
    wires.fails = step == kClosing && now_.cursor != now_.end;
  } else if (command == Command::make && step == kClosing) {
    wires.byte_address = count_address;
    wires.byte_out = now_.cursor;
    wires.byte_writes = 1;
  }
  return wires;
}

// Zeros follow a row's last coefficient, so nothing of a secret stays behind.
void HintCoder::clock(const Wires& wires) {
  const Command command = operation_.command;
  if (wires.value_writes != 0) operation_.w[now_.step - kStages] = wires.value_out;
  if (wires.byte_writes != 0) {
    Coefficient& word = operation_.w[wires.byte_address / 4];
    const unsigned first = wires.byte_address % 4 * 8;
    word = (word & ~(0xffU << first)) | wires.byte_out << first;
  }
  failed_ = failed_ || wires.fails;

  if (command == Command::use && now_.step == 0) now_.end = wires.byte_in;
  if (now_.step == kClosing && command != Command::decompose) now_.row = (now_.row + 1) % kRows;
  now_.cursor += wires.hint ? 1 : 0;
  now_.high = wires.high_next;
  now_.value_after = std::exchange(now_.value, wires.value_in);
  now_.shift_after = std::exchange(now_.shift, wires.shift_in);
  now_.step = (now_.step + 1) % cycles_;
  if (command == Command::start) now_ = {.most = operation_.limit};
}

std::size_t HintCoder::simulate(std::size_t most) {
  for (std::size_t cycle = 0; cycle < most; ++cycle) {
    const Wires wires = evaluate();
    std::size_t signal = 0;
    // These are in the order of the declaration.
    for (const unsigned value : std::initializer_list<unsigned>{
             now_.step,         now_.value,         now_.shift,       now_.high,
             now_.value_after,  now_.shift_after,   now_.end,         now_.most,
             now_.row,          now_.cursor,        wires.high_next,  wires.low,
             wires.hint,        wires.fails,        wires.value_in,   wires.shift_in,
             wires.value_out,   wires.byte_address, wires.byte_in,    wires.byte_out,
             wires.value_reads, wires.value_writes, wires.byte_reads, wires.byte_writes}) {
      probe().values(signal++).set(cycle, value);
    }
    clock(wires);
  }
  return most;
}

}  // namespace ringvp::models
