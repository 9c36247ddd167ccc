#include "models/accelerators/multiplier/datapaths/shift_register.h"

#include <algorithm>

namespace ringvp::models {
namespace {

unsigned distance(unsigned a, unsigned b) { return std::popcount(a ^ b); }

}  // namespace

ShiftRegister::ShiftRegister(traces::Probe& probe, std::size_t signal)
    : probe_(probe),
      signal_(signal),
      of_bits_(probe.signals()[signal].copies == 1),
      size_(of_bits_ ? probe.signals()[signal].width : probe.signals()[signal].copies),
      words_(of_bits_ ? 1 : probe.signals()[signal].width, 2 * size_),
      planes_(of_bits_ ? 2 * size_ : 0) {}

void ShiftRegister::hold(std::size_t at, std::size_t cycles) {
  if (probe_.has_listener()) show(at, cycles, false);
}

void ShiftRegister::rotate(std::size_t at, std::size_t cycles) {
  probe_.tally(signal_, differences_ * cycles);
  if (probe_.has_listener()) show(at, cycles, true);
  oldest_ += cycles;
  if (oldest_ >= size_) oldest_ -= size_;
}

void ShiftRegister::shift(std::size_t at, unsigned word) {
  const unsigned lost = words_.get(oldest_);
  const unsigned newest = words_.get(oldest_ + size_ - 1);
  const unsigned next = words_.get(oldest_ + 1);
  const unsigned toggles = differences_ - distance(newest, lost) + distance(newest, word);
  probe_.tally(signal_, toggles);
  differences_ = toggles - distance(lost, next) + distance(word, next);
  if (word != lost) store(word);
  if (++oldest_ == size_) oldest_ = 0;
  hold(at, 1);
}

void ShiftRegister::end_chunk(std::size_t cycles) {
  if (!probe_.has_listener()) show(cycles - 1, 1, false);
}

void ShiftRegister::realign() {
  for (unsigned i = 0; i < words_.planes(); ++i) {
    std::rotate(words_.plane(i), words_.plane(i) + oldest_, words_.plane(i) + 2 * size_);
  }
  if (of_bits_) std::rotate(planes_.data(), planes_.data() + oldest_, planes_.data() + 2 * size_);
  oldest_ = 0;
}

// The word replaces the oldest, which differs from it.
void ShiftRegister::store(unsigned word) {
  words_.set(oldest_, word);
  words_.set(oldest_ + size_, word);
  for (std::size_t age = 0; of_bits_ && age < 16; ++age) {
    const std::size_t entry = oldest_ + age - (oldest_ + age >= size_ ? size_ : 0);
    planes_[entry + size_] = planes_[entry] ^= 1U << age;
  }
}

void ShiftRegister::show(std::size_t at, std::size_t cycles, bool turning) {
  const auto wrap = [this](std::size_t index) { return index >= size_ ? index - size_ : index; };
  const std::size_t oldest = wrap(oldest_ + (turning ? 1 : 0));
  if (!of_bits_) {
    for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
      (probe_.values(signal_) + (at + cycle) * size_)
          .copy_from(words_ + wrap(oldest + (turning ? cycle : 0)), size_);
    }
    return;
  }
  for (unsigned plane = 0; 16 * plane < size_; ++plane) {
    const std::uint16_t* from = &planes_[wrap(oldest + size_ - 1 - 16 * plane)];
    std::uint16_t* to = probe_.column(signal_, plane) + at;
    if (cycles == 1 || !turning) {
      std::fill_n(to, cycles, *from);
    } else {
      std::copy_n(from, cycles, to);
    }
    if (16 * plane + 8 != size_) continue;  // n is a multiple of 8
    for (std::size_t cycle = 0; cycle < cycles; ++cycle) to[cycle] &= 0xff;
  }
}

}  // namespace ringvp::models
