#include "traces/probe.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "traces/toggles.h"

namespace ringvp::traces {
namespace {

constexpr std::size_t kAlignment = 32;  // values in a cache line

constexpr std::size_t aligned(std::size_t values) {
  return (values + kAlignment - 1) / kAlignment * kAlignment;
}

// A chunk should fit the first-level cache, but be long enough to pay for its calls.
std::size_t capacity_for(const std::vector<Signal>& signals) {
  std::size_t values = 1;
  for (const Signal& signal : signals) {
    if (!signal.follows && !signal.tallied) values += std::size_t{signal.planes()} * signal.copies;
  }
  return std::clamp<std::size_t>(std::bit_floor(16384 / values), 8, 1024);
}

// Returns how many cycles before a chunk each signal and its followers look back on.
std::vector<std::size_t> histories_of(const std::vector<Signal>& signals) {
  std::vector<std::size_t> histories(signals.size(), 1);
  for (std::size_t i = signals.size(); i-- > 0;) {
    const auto& follows = signals[i].follows;
    if (!follows) continue;
    const std::size_t source = follows->signal;
    if (source >= i || signals[source].tallied || signals[source].width != signals[i].width ||
        signals[source].copies != signals[i].copies) {
      throw std::invalid_argument(signals[i].name + " must follow an earlier signal of its shape");
    }
    histories[source] = std::max(histories[source], histories[i] + (follows->registered ? 1 : 0));
  }
  return histories;
}

}  // namespace

Probe::Probe(std::vector<Signal> signals)
    : signals_(std::move(signals)),
      counts_(signals_.size()),
      values_(signals_.size()),
      progress_(signals_.size()),
      capacity_(capacity_for(signals_)) {
  lay_out_columns();
}

void Probe::lay_out_columns() {
  const std::vector<std::size_t> histories = histories_of(signals_);
  const auto before = [&](std::size_t i) { return aligned(histories[i] * signals_[i].copies); };
  const auto after = [&](std::size_t i) {
    return aligned(capacity_ * signals_[i].copies + Column::kSlack);
  };
  std::size_t size = kAlignment;
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    if (!signals_[i].follows) size += signals_[i].planes() * (before(i) + after(i));
  }
  storage_.resize(size);
  const std::size_t skew = reinterpret_cast<std::uintptr_t>(storage_.data()) / 2 % kAlignment;
  std::uint16_t* free = storage_.data() + kAlignment - skew;
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    const Signal& signal = signals_[i];
    if (const auto& source = signal.follows) {
      views_.push_back(views_[source->signal] - (source->registered ? signal.copies : 0));
      continue;
    }
    const Column view{signal.planes() == 0 ? nullptr : free + before(i),
                      static_cast<int>(before(i) + after(i)), signal.stored_bits()};
    for (unsigned plane = 0; plane < view.planes(); ++plane) {
      stored_.push_back({view.plane(plane), signal.copies, histories[i] * signal.copies});
    }
    views_.push_back(view);
    free += std::size_t{view.planes()} * view.plane_stride;
  }
}

std::uint64_t Probe::toggles_in(std::size_t index, std::size_t first, std::size_t cycles) const {
  const Signal& signal = signals_[index];
  const std::size_t count = cycles * signal.copies;
  std::uint64_t toggles = 0;
  for (unsigned plane = 0; plane < signal.planes(); ++plane) {
    const std::uint16_t* values = column(index, plane) + first * signal.copies;
    toggles += count == 1 ? std::popcount<unsigned>(values[0] ^ values[-1])
                          : count_toggles(values, count, signal.copies);
  }
  return toggles;
}

std::uint64_t Probe::count_chunk(std::size_t index, std::size_t cycles) {
  const Signal& signal = signals_[index];
  if (signal.tallied) return 0;
  if (const auto& source = signal.follows) {
    const std::uint64_t owed = source->registered ? toggles_in(source->signal, cycles - 1, 1) : 0;
    return progress_[source->signal].gained + std::exchange(progress_[index].owed, owed) - owed;
  }
  const std::size_t values = cycles * signal.copies;
  if (!signal.is_wire()) return sum_values(column(index), values);
  if (signal.kind == SignalKind::products) {
    std::uint64_t toggles = 0;
    for_each_pair_of_factors(index, [&](const std::uint16_t* left, const std::uint16_t* right) {
      toggles += count_product_toggles(left, right, values, signal.copies);
    });
    return toggles;
  }
  return toggles_in(index, 0, cycles);
}

void Probe::commit(std::size_t cycles) {
  if (listener_ != nullptr || !refresh_) take_chunk(cycles);
  next_cycle_ += cycles;
  clocked_cycles_ += cycles;
}

void Probe::take_chunk(std::size_t cycles) {
  if (counting_) {
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      counts_[i] += progress_[i].gained = count_chunk(i, cycles);
    }
  }
  if (listener_ != nullptr) listener_->chunk(*this, next_cycle_, cycles);
  for (const auto [values, copies, history] : stored_) {
    if (history == 1) {
      values[-1] = values[cycles - 1];
    } else {
      std::memmove(values - history, values + cycles * copies - history, history * sizeof *values);
    }
  }
}

}  // namespace ringvp::traces
