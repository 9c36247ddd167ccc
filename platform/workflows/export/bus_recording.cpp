#include "platform/workflows/export/bus_recording.h"

#include <fmt/format.h>

#include <cstring>

#include "platform/base/input_error.h"
#include "platform/chip/chip.h"
#include "platform/chip/slot_banks.h"
#include "platform/design/memory_map.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostTransfers = 4'000'000;
// The model's CPU reaches a register as its instruction starts, and APB a cycle later.
constexpr Cycles kBridgeCycles = 1;

}  // namespace

BusRecording::BusRecording(Simulation& simulation) : simulation_(simulation) {
  models::InterruptWires& wires = simulation.chip().interrupt_wires();
  for (const models::BlockDescriptor& block : simulation.design().blocks) {
    if (block.rtl) bit_of_wire_[wires.line_of(block.device.name)] = block.device.presence_bit;
  }
  wires.probe().set_listener(this);
  simulation.add(*this);
}

BusRecording::~BusRecording() {
  simulation_.chip().interrupt_wires().probe().set_listener(nullptr);
  simulation_.remove(*this);
}

void BusRecording::transferred(std::string_view initiator, const models::Transfer& transfer,
                               Cycles /*cycles*/, bool succeeded) {
  const auto& [address, bytes, write, at, first_cycle, cycles_per_beat] = transfer;
  auto& [accesses, beats, levels, end] = traffic_;
  const bool is_inside = address - memory_map::kAccelerators < memory_map::kAcceleratorsSize;
  if (initiator == models::Cpu::kName && is_inside) {
    std::uint32_t data = 0;
    std::memcpy(&data, bytes.data(), bytes.size());
    // Each half of a misaligned access takes a cycle more.
    const Cycles setup = accesses.empty() ? at : std::max(at, accesses.back().setup + 2);
    accesses.push_back({setup, write, !succeeded, (address - memory_map::kAccelerators) & ~3U,
                        ((1U << bytes.size()) - 1) << address % 4, data << address % 4 * 8});
  } else if (initiator != models::Cpu::kName && !is_inside) {
    const std::size_t width = beat_bits(simulation_.design()) / 8;
    for (std::size_t first = 0; first < bytes.size(); first += width) {
      const auto part = bytes.subspan(first, std::min(width, bytes.size() - first));
      beats.push_back({write,
                       !succeeded,
                       static_cast<std::uint32_t>(address + first),
                       cycles_per_beat - 1,
                       {part.begin(), part.end()}});
    }
  }
  if (accesses.size() + beats.size() > kMostTransfers) {
    throw InputError(
        "a test bench holds at most {} transfers; end the run sooner with --max-cycles",
        kMostTransfers);
  }
}

void BusRecording::change(const traces::Probe& /*probe*/, std::size_t signal, Cycles at,
                          std::uint32_t /*value*/, unsigned /*amount*/) {
  const auto bit = bit_of_wire_.find(signal);
  if (bit == bit_of_wire_.end()) return;
  std::vector<BusTraffic::Levels>& levels = traffic_.levels;
  const Cycles from = at + kBridgeCycles;
  if (levels.empty() || levels.back().from != from)
    levels.push_back({from, levels.empty() ? 0 : levels.back().interrupts});
  levels.back().interrupts ^= bit->second;
}

void BusRecording::finished(const Outcome& outcome) { traffic_.end = outcome.activity.cycles; }

Until each_operation_once(const Design& design) {
  return {std::string(design.scheme->operations.back().name)};
}

Files BusTraffic::vectors() const {
  std::string apb, dma, lines = fmt::format("{}\n", end);
  for (const auto& [setup, write, fails, address, strobes, data] : accesses)
    apb +=
        fmt::format("{} {:d} {:d} {:x} {:x} {:x}\n", setup, write, fails, address, strobes, data);
  for (const auto& [write, fails, address, wait_states, bytes] : beats) {
    dma += fmt::format("{} {:d} {:d} {:x} {:x} {:02x}\n", wait_states, write, fails, address,
                       (std::uint64_t{1} << bytes.size()) - 1,
                       fmt::join(bytes.rbegin(), bytes.rend(), ""));
  }
  for (const auto& [from, interrupts] : levels) lines += fmt::format("{} {:x}\n", from, interrupts);
  return {{"test/apb.txt", apb}, {"test/dma.txt", dma}, {"test/interrupts.txt", lines}};
}

}  // namespace ringvp::platform
