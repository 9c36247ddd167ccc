#include "models/block/polyram.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "models/registers/registers.h"

namespace ringvp::models {

PolyRam::PolyRam(const sc_core::sc_module_name& name, const Context& context,
                 const Parameters& parameters, Schedule& schedule)
    : Target(name, context, regs::polyram::size),
      ring_(parameters.ring),
      small_(parameters.small),
      beat_bytes_(parameters.bus_width_bits / 8),
      schedule_(schedule),
      probe_(traces::port_signals(ring_.bits())) {
  if (ring_.bits() > Ring::kMostBits || ring_.polynomial_bytes() > kSlotBytes) {
    throw std::invalid_argument(fmt::format(
        "a slot of polynomial RAM cannot hold {} coefficients of {} bits", ring_.n, ring_.bits()));
  }
  for (unsigned i = 0; i < parameters.needs.wide_slots; ++i) slots_[i].values.resize(ring_.n);
  for (unsigned i = 0; i < parameters.needs.small_slots; ++i) {
    slots_[kFirstSmallSlot + i].values.resize(ring_.n);
  }
  for (unsigned i = kFirstByteSlot; i < kSlots && parameters.needs.has_byte_slots(); ++i)
    slots_[i].values.resize(words_of_byte_slot(ring_));
}

void PolyRam::reset(Cycles /*at*/) {
  context_.secrets->fill(regs::polyram::base, regs::polyram::size, {});
  for (Slot& slot : slots_) {
    std::ranges::fill(slot.values, 0);
    slot.written.reset();
    slot.lost = false;
  }
}

void PolyRam::switch_off(Cycles at) {
  std::bitset<kSlots> lost;
  for (unsigned i = 0; i < kSlots; ++i) lost[i] = slots_[i].lost || slots_[i].written.any();
  Target::switch_off(at);
  for (unsigned i = 0; i < kSlots; ++i) slots_[i].lost = lost[i];
}

void PolyRam::lend(std::string_view block, SlotUse use, Cycles at) {
  const std::uint32_t conflicts = use.conflicts(schedule_.slots_in_use(at));
  if (conflicts != 0) {
    context_.listener.misuse(at, "slot in use",
                             fmt::format("the {} starts on slot {} while another block is using it",
                                         block, std::countr_zero(conflicts)));
  }
  for (std::uint32_t left = use.read; left != 0; left &= left - 1) {
    const unsigned slot = std::countr_zero(left);
    const std::size_t written = slots_[slot].written.count();
    if (written >= ring_.n) continue;
    if (slots_[slot].lost) {
      warn_of_loss(at, fmt::format("the {} reads slot {}, which", block, slot));
      continue;
    }
    context_.listener.misuse(at, "never written",
                             fmt::format("the {} reads slot {}, {} never written", block, slot,
                                         written == 0 ? "which was"
                                                      : fmt::format("{} of whose coefficients were",
                                                                    ring_.n - written)));
  }
  for (std::uint32_t left = use.written; left != 0; left &= left - 1) {
    slots_[std::countr_zero(left)].written.set();
  }
}

tlm::tlm_response_status PolyRam::access(const Access& access) {
  const unsigned number = access.offset / kSlotBytes;
  const std::size_t first_byte = access.offset % kSlotBytes;
  const std::size_t size = access.bytes.size();
  const unsigned width = ring_.coefficient_bytes();
  if (first_byte + size > size_of(number)) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  if (access.write && exists(number) && (first_byte | size) % width != 0) {
    if (!access.debug) {
      context_.listener.misuse(
          access.at, "part of a coefficient",
          fmt::format(
              "write to part of a coefficient: polynomial RAM takes {}, and memcpy may use bytes",
              width == 2 ? "halfwords and words" : "words"));
    }
    return tlm::TLM_BURST_ERROR_RESPONSE;
  }
  check_timing(number, access);
  if (!access.debug) count(access);
  access.write ? write(number, access) : read(number, access);
  return tlm::TLM_OK_RESPONSE;
}

void PolyRam::write(unsigned number, const Access& access) {
  Slot& slot = slots_[number];
  const std::size_t first_byte = access.offset % kSlotBytes;
  if (holds_bytes(number)) {
    std::ranges::copy(access.bytes,
                      reinterpret_cast<std::uint8_t*>(slot.values.data()) + first_byte);
    slot.written.set();  // Few commands use all of it.
    return;
  }
  const int shift = std::countr_zero(ring_.coefficient_bytes());
  for (std::size_t i = 0; i < access.bytes.size() >> shift; ++i) {
    const std::size_t index = (first_byte >> shift) + i;
    slot.values[index] = storable(number, index, ring_.load(access.bytes, i), access);
    slot.written[index] = true;
  }
}

void PolyRam::read(unsigned number, const Access& access) {
  const Slot& slot = slots_[number];
  const std::size_t first_byte = access.offset % kSlotBytes;
  const unsigned width = holds_bytes(number) ? 4 : ring_.coefficient_bytes();
  const int shift = std::countr_zero(width);
  if (!slot.written[first_byte >> shift] && !access.debug) {
    const std::string what = fmt::format("read of slot {}, which", number);
    slot.lost ? warn_of_loss(access.at, what)
              : context_.listener.misuse(access.at, "never written", what + " was never written");
  }
  for (std::size_t byte = first_byte; byte < first_byte + access.bytes.size(); ++byte) {
    access.bytes[byte - first_byte] = slot.values[byte >> shift] >> 8 * (byte & (width - 1));
  }
}

void PolyRam::check_timing(unsigned slot, const Access& access) {
  const SlotUse use = access.write ? SlotUse{0, 1U << slot} : SlotUse{1U << slot, 0};
  // An operation that has ended may still have to catch up.
  if (use.conflicts(schedule_.slots_in_use(0)) == 0) return;
  schedule_.catch_up(access.at);
  if (access.debug || use.conflicts(schedule_.slots_in_use(access.at)) == 0) return;
  context_.listener.misuse(
      access.at, access.write ? "operand changed" : "result not done",
      access.write ? fmt::format("slot {} is changed while in use by a running operation", slot)
                   : fmt::format("slot {} is read before its result is done", slot));
}

Coefficient PolyRam::storable(unsigned slot, unsigned index, Coefficient value,
                              const Access& access) {
  const auto warn = [&](std::string_view kind, const std::string& problem) {
    if (access.debug) return;
    context_.listener.misuse(access.at, kind,
                             fmt::format("coefficient {} of slot {} {}", index, slot, problem));
  };
  Coefficient kept = value & ((1U << ring_.bits()) - 1);
  if (kept >= ring_.q) kept -= ring_.q;
  if (kept != value) {
    warn("out of range", fmt::format("is out of range: {} is not below q = {}, and becomes {}",
                                     value, ring_.q, kept));
  }
  if (slot < kFirstSmallSlot) return kept;
  const Coefficient narrowed = small_.narrow(ring_, kept);
  if (narrowed != kept) {
    warn("too wide",
         fmt::format("is too wide for the multiplier: {} is not in {} to {}, and becomes {}",
                     ring_.centre(kept), small_.min(ring_), small_.max(ring_),
                     ring_.centre(narrowed)));
  }
  return narrowed;
}

// A burst takes effect at its end, so its beats lie before `at`.
void PolyRam::count(const Access& access) {
  const std::size_t size = access.bytes.size();
  const Cycles beats = (size + beat_bytes_ - 1) / beat_bytes_;
  const Cycles first = size <= 4 ? access.at : access.at - std::min(beats, access.at);
  for (Cycles beat = 0; beat < beats; ++beat) {
    const unsigned bytes = std::min<std::size_t>(beat_bytes_, size - beat * beat_bytes_);
    probe_.count(access.write ? 1 : 0, first + beat,
                 (bytes + ring_.coefficient_bytes() - 1) / ring_.coefficient_bytes());
  }
  probe_.clock(first, beats);
}

}  // namespace ringvp::models
