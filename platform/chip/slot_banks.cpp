#include "platform/chip/slot_banks.h"

namespace ringvp::platform {

unsigned beat_bits(const Design& design) {
  const bool has_dma = std::ranges::any_of(design.blocks, &models::BlockDescriptor::has_dma);
  return has_dma ? design.bus_width_bits : 32;
}

SlotBanks slot_banks(const models::Subsystem& subsystem, const Design& design) {
  const unsigned per_beat = beat_bits(design) / 8 / design.ring.coefficient_bytes();
  // The ports of a wide bus and of a sampler may straddle two rows.
  unsigned straddling = beat_bits(design) > 32 ? per_beat : 1;
  SlotBanks banks{.count = per_beat, .of_flops = design.polyram_of_flops};
  for (const auto& block : subsystem.blocks()) {
    for (const models::BlockPart& part : block->parts()) {
      if (part.declaration == nullptr) continue;
      banks.count = std::max(banks.count, part.declaration->memory_ports);
      banks.of_flops = banks.of_flops || part.declaration->needs_flop_slots;
      if (part.declaration->pairs_rows) {
        banks.skewed = true;
      } else {
        straddling = std::max(straddling, part.declaration->memory_ports);
      }
    }
  }
  // With a skew, such a port finds a bank for each lane only among twice as many.
  if (banks.skewed) banks.count = std::max(banks.count, 2 * straddling);
  banks.count = std::min(banks.count, std::bit_ceil(design.ring.n));
  // Transforms and the hint coder work in place.
  banks.has_two_ports = banks.skewed || design.needs.separate_transforms;
  return banks;
}

}  // namespace ringvp::platform
