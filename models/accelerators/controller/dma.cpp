#include "models/accelerators/controller/dma.h"

#include <cstring>

#include "models/block/polyram.h"
#include "models/bus/router.h"

namespace ringvp::models {
namespace {

std::vector<traces::Signal> dma_signals(unsigned bus_width_bits, bool masks) {
  std::vector<traces::Signal> signals = {{"address", 32}};
  const auto add_beat = [&](const std::string& name, traces::SignalKind kind) {
    for (unsigned word = 0; word < bus_width_bits / 32; ++word) {
      signals.push_back({word == 0 ? name : name + std::to_string(word), 32, kind});
    }
  };
  add_beat("data", traces::SignalKind::flop);
  if (masks) {
    add_beat("mask", traces::SignalKind::flop);
    add_beat("remasked", traces::SignalKind::logic);
  }
  signals.push_back({"streamed_beats", 1, traces::SignalKind::events});
  return signals;
}

}  // namespace

Dma::Dma(const BlockContext& context, bool masks)
    : context_(context.chip),
      bus_("dma", context_, context.descriptor.device.name, context.parameters.bus_width_bits),
      burst_bytes_(kBurstBeats * context.parameters.bus_width_bits / 8),
      wait_states_(context.parameters.ram_wait_states),
      flash_(context.parameters.flash),
      probe_(dma_signals(context.parameters.bus_width_bits, masks)),
      ram_probe_(traces::port_signals(32)),
      flash_probe_({ram_probe_.signals().front()}) {
  bus_.source = &probe_;
  bus_.socket.bind(context.router.in);
}

std::vector<BlockPart> Dma::parts() {
  using enum BlockPart::Kind;
  std::vector<BlockPart> parts = {
      {control_logic, &probe_}, {bus_wires, &bus_.probe()}, {main_ram_port, &ram_probe_}};
  if (flash_.size != 0) parts.push_back({flash_port, &flash_probe_});
  return parts;
}

// Returns the first of the cycles.
Cycles Dma::spend(Cycles cycles) {
  const Cycles first = context_.clock.now();
  sc_core::wait(context_.clock.until(first + cycles));
  probe_.clock(first, cycles);
  return first;
}

void Dma::write_register(std::uint32_t address, std::uint32_t value) {
  const Cycles first = spend(1);
  secrets().store(address, 4, {});
  bus_.transfer({address, {reinterpret_cast<std::uint8_t*>(&value), 4}, true, first + 1, first});
}

std::uint32_t Dma::read_register(std::uint32_t address) {
  std::uint32_t value = 0;
  const Cycles first = spend(1);
  bus_.transfer({address, {reinterpret_cast<std::uint8_t*>(&value), 4}, false, first + 1, first});
  return value;
}

void Dma::burst(std::uint32_t address, Bytes bytes, bool write) {
  spend(1);  // in which the CPU may have the bus
  const unsigned beats = bus_.beats(bytes.size());
  const bool in_flash = address - flash_.base < flash_.size;
  const Cycles wait_states = in_flash ? flash_.wait_states : wait_states_;
  // RAM is as wide as the bus, and flash gives a word at a time.
  const Cycles per_beat = (1 + wait_states) * (in_flash ? words_per_beat() : 1);
  if (context_.hold_ram) context_.hold_ram(context_.clock.now(), beats * per_beat);
  const Cycles first = spend(beats * per_beat);
  const std::optional<Cycles> delay =
      bus_.transfer({address, bytes, write, first + beats * per_beat, first, per_beat});
  if (!delay) throw Fault(address, in_flash && write);
  const std::size_t words = (bytes.size() + 3) / 4;
  const std::size_t per_full_beat = words_per_beat();
  traces::Probe& port = in_flash ? flash_probe_ : ram_probe_;
  for (std::size_t beat = 0; beat < beats; ++beat) {
    port.count(write ? 1 : 0, first + beat * per_beat,
               std::min(per_full_beat, words - beat * per_full_beat));
  }
  // Memory that is slower than the design says, as on a user's platform, is waited for.
  const Cycles ready = first + beats * per_beat + *delay - std::min(*delay, wait_states);
  if (ready > context_.clock.now()) spend(ready - context_.clock.now());
}

void Dma::access_slot(unsigned slot, std::size_t offset, Bytes bytes, bool write) {
  const std::uint32_t address = PolyRam::address_of(slot) + offset;
  bus_.transport({address, bytes, write, context_.clock.now()});
}

void Dma::count_remasking(Bytes mask, Bytes remasked) {
  const std::size_t words = words_per_beat();
  const Cycles first = context_.clock.now() - bus_.beats(mask.size());
  for (std::size_t i = 0; i < mask.size() / 4; ++i) {
    const auto word_of = [i](Bytes bytes) {
      std::uint32_t word = 0;
      std::memcpy(&word, &bytes[4 * i], sizeof word);
      return word;
    };
    probe_.set(1 + words + i % words, first + i / words, word_of(mask));
    probe_.set(1 + 2 * words + i % words, first + i / words, word_of(remasked));
  }
}

void Dma::stream_slot(unsigned slot, std::size_t offset, Bytes bytes, bool write) {
  in_bursts(bytes.size(), [&](std::size_t done, std::size_t size) {
    const Cycles first = spend(bus_.beats(size));
    // What the controller encodes, decodes or keeps crosses no wire of the bus, yet costs energy.
    for (unsigned beat = 0; beat < bus_.beats(size); ++beat)
      probe_.count(probe_.signals().size() - 1, first + beat);
    access_slot(slot, offset + done, bytes.subspan(done, size), write);
  });
}

}  // namespace ringvp::models
