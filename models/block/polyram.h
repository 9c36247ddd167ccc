#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <vector>

#include "models/block/parameters.h"
#include "models/block/schedule.h"
#include "models/bus/target.h"

namespace ringvp::models {

// The accelerators' operands. It grants no DMI, since an access must first let them catch up.
class PolyRam : public Target {
 public:
  static constexpr unsigned kSlots = 32;
  static constexpr unsigned kFirstSmallSlot = 16;
  static constexpr unsigned kFirstByteSlot = 29;
  static constexpr unsigned kByteSlots = kSlots - kFirstByteSlot;
  static constexpr std::uint32_t kByteSlotMask = ~0U << kFirstByteSlot;
  static constexpr std::uint32_t kSlotBytes = 0x800;

  static constexpr std::uint32_t address_of(unsigned slot) {
    return regs::polyram::base + slot * kSlotBytes;
  }
  // A byte slot has room for a packed polynomial, or for a few seeds.
  static constexpr unsigned words_of_byte_slot(Ring ring) {
    return std::max(32U, (ring.packed_bytes(ring.n) + 3) / 4);
  }

  PolyRam(const sc_core::sc_module_name& name, const Context& context, const Parameters& parameters,
          Schedule& schedule);

  // What was written is lost.
  void reset(Cycles at) override;
  void switch_off(Cycles at) override;

  // Whether the slot is there, and holds a polynomial.
  [[nodiscard]] bool exists(unsigned slot) const {
    return slot < kFirstByteSlot && size_of(slot) != 0;
  }
  [[nodiscard]] bool holds_bytes(unsigned slot) const {
    return slot >= kFirstByteSlot && size_of(slot) != 0;
  }
  // This is in bytes, and 0 for a slot that is not there.
  [[nodiscard]] std::size_t size_of(unsigned slot) const {
    if (slot >= kSlots) return 0;
    return slots_[slot].values.size() * (slot < kFirstByteSlot ? ring_.coefficient_bytes() : 4);
  }
  [[nodiscard]] bool is_wide(unsigned slot) const { return slot < kFirstSmallSlot && exists(slot); }
  // A byte slot gives its words.
  [[nodiscard]] Polynomial polynomial(unsigned slot) { return slots_[slot].values; }
  // A block starts on these slots. Warns of any that is unwritten or in another's use.
  void lend(std::string_view block, SlotUse use, Cycles at);

  // The port to the bus. The datapaths count their own.
  [[nodiscard]] traces::Probe& probe() { return probe_; }

 private:
  struct Slot {
    std::vector<Coefficient> values;
    std::bitset<kSlotBytes / 2> written;
    bool lost = false;  // It was switched off while it held something.
  };

  tlm::tlm_response_status access(const Access& access) override;
  void write(unsigned number, const Access& access);
  void read(unsigned number, const Access& access);
  void check_timing(unsigned slot, const Access& access);
  Coefficient storable(unsigned slot, unsigned index, Coefficient value, const Access& access);
  void count(const Access& access);

  Ring ring_;
  SmallFormat small_;
  unsigned beat_bytes_;
  Schedule& schedule_;
  std::array<Slot, kSlots> slots_;
  traces::Probe probe_;
};

}  // namespace ringvp::models
