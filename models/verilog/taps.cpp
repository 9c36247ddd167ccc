#include "models/verilog/taps.h"

#include <bit>

namespace ringvp::models {

std::uint64_t Tap::count(const std::uint8_t* states, std::size_t stride, std::size_t cycles) const {
  const auto word_at = [](const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  };
  const std::size_t bytes = std::size_t{net.words} * net.word_bytes;
  std::uint64_t sum = 0;
  for (std::size_t first = 0; first < bytes; first += 8) {
    const std::uint64_t mask = ~0ULL >> (64 - 8 * std::min<std::size_t>(bytes - first, 8));
    const std::uint8_t* at = states + net.offset + first;
    std::uint64_t before = per_one == 0 ? word_at(at - stride) & mask : 0;
    for (std::size_t cycle = 0; cycle < cycles; ++cycle, at += stride) {
      const std::uint64_t now = word_at(at) & mask;
      sum += std::popcount(now ^ before);
      if (per_one == 0) before = now;
    }
  }
  return sum * std::max(per_one, 1U);
}

void Tap::fill(traces::Column column, const traces::Signal& signal, std::ptrdiff_t cycle,
               const std::uint8_t* state) const {
  if (per_one != 0) return column.set(cycle, count(state, 0, 1));
  for (unsigned plane = 0; plane < column.planes(); ++plane) {
    std::uint16_t* values = column.plane(plane) + cycle * signal.copies;
    const unsigned bits = std::min(signal.width - 16 * plane, 16U);
    for (std::size_t copy = 0; copy < signal.copies; ++copy)
      values[copy] = net.in(state, copy * copy_bits + std::size_t{16} * plane, bits);
  }
}

TappedModule::TappedModule(VerilogModule loaded)
    : module(std::move(loaded)),
      declaration{.name = module.identity, .clock_signal = 0, .warnings = module.warnings} {
  using enum traces::SignalKind;
  add({"clock edges", 1, events}, {{.offset = edge_offset(), .word_bytes = 1}, 0, 1});
  for (const VerilogNet& net : module.nets)
    add({net.name, net.width, net.is_register ? flop : logic, net.words},
        {net, 8 * net.word_bytes});
}

void TappedModule::add_memory_pins(const std::string& port, unsigned lanes) {
  const VerilogNet& net = module.ports.at(port);
  add({port, net.width / lanes, traces::SignalKind::memory_pins, lanes}, {net, net.width / lanes});
}

void TappedModule::add_accesses(const traces::Signal& signal, const std::string& port,
                                unsigned per_one) {
  add(signal, {module.ports.at(port), 0, per_one});
}

void TappedModule::add(traces::Signal signal, const Tap& tap) {
  signal.tallied = true;
  declaration.signals.push_back(std::move(signal));
  taps.push_back(tap);
}

}  // namespace ringvp::models
