#include "platform/chip/control_logic.h"

#include "platform/chip/slot_banks.h"
#include "platform/design/components.h"
#include "platform/design/technology/technology.h"

namespace ringvp::platform {

models::Declaration ControlLogic::declaration() const {
  const unsigned moving_bits = std::max(1U, size.moving_bits / slices);
  const unsigned gates = std::max(1U, size.gates / slices);
  const auto logic_bits = static_cast<unsigned>(std::ceil(gates / kLogicGePerBit));
  return {.name = size.module,
          .parameters = {{"MOVING_BITS", moving_bits}, {"GATES", gates}},
          .signals = {{kActivity, moving_bits, traces::SignalKind::flop, slices},
                      {kEvents, 1, traces::SignalKind::events, slices},
                      {"gates", logic_bits, traces::SignalKind::logic, slices}},
          .instances = slices};
}

std::vector<ControlLogic> control_logic_of(const models::Subsystem& subsystem,
                                           const Design& design) {
  constexpr unsigned kBanksOfASlice = 16;
  const unsigned banks = slot_banks(subsystem, design).count;
  const unsigned slots = design.needs.wide_slots + design.needs.small_slots;
  const unsigned bits = design.ring.bits();
  const unsigned row_bits = std::bit_width((design.ring.n - 1) / banks);
  const models::SlotShape shape{banks, 3 * slots * banks * (bits + row_bits) / 2};
  const unsigned slices = std::max(1U, banks / kBanksOfASlice);

  std::vector<ControlLogic> all;
  for (const models::BlockDescriptor& block : design.blocks) {
    if (!block.rtl) continue;
    const models::LogicSize size = block.rtl->size(design, shape);
    all.push_back({block.component(), size, size.gates > shape.port_gates / 2 ? slices : 1});
  }
  if (all.empty()) return all;
  const auto blocks = static_cast<unsigned>(all.size());
  if (slots != 0) {
    const unsigned beat = beat_bits(design);
    const unsigned gates =
        (blocks + 1) * shape.port_gates + (design.needs.has_byte_slots() ? 40 : 20) * beat;
    all.push_back({component::kPolyRam, {"polyram", banks * bits, gates}, slices});
  }
  const auto table_words = static_cast<unsigned>(models::magnitude_tails(design.noise).size());
  all.push_back({component::kBus, {"register_bus", 64, 300 + 250 * blocks + 10 * table_words}});
  return all;
}

}  // namespace ringvp::platform
