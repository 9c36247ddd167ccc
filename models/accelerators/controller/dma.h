#pragma once

#include <array>
#include <exception>
#include <functional>
#include <span>

#include "models/block/accelerator.h"
#include "models/bus/bus_port.h"

namespace ringvp::models {

// The controller's transfers, each of which takes its time in the calling thread.
class Dma {
 public:
  static constexpr unsigned kBurstBeats = 16;
  static constexpr std::size_t kLongestBurst =
      kBurstBeats * 256 / 8;  // in bytes, on the widest bus

  // This is thrown when a target answers with an error.
  struct Fault : std::exception {
    Fault(std::uint32_t at, bool in_flash) : address(at), is_in_flash(in_flash) {}
    std::uint32_t address;
    bool is_in_flash;
  };
  using Bytes = std::span<std::uint8_t>;
  using Burst = std::array<std::uint8_t, kLongestBurst>;

  // Binds itself to the router. `masks` adds the registers and adders that refresh a mask.
  Dma(const BlockContext& context, bool masks);

  [[nodiscard]] std::vector<BlockPart> parts();

  // The transfers here move only data. Their caller says what becomes of secrets.
  [[nodiscard]] SecretMap& secrets() const { return *context_.secrets; }

  // The value is public.
  void write_register(std::uint32_t address, std::uint32_t value);
  std::uint32_t read_register(std::uint32_t address);

  // Calls `move(offset, count)` for each burst's worth of `size` bytes.
  template <typename Move>
  void in_bursts(std::size_t size, Move move) {
    for (std::size_t offset = 0; offset < size; offset += burst_bytes_) {
      move(offset, std::min(burst_bytes_, size - offset));
    }
  }
  // One burst to or from RAM, or from flash. Its data moves at its end.
  void burst(std::uint32_t address, Bytes bytes, bool write);
  // Polynomial RAM's port works beside a burst, and adds no time to it.
  void access_slot(unsigned slot, std::size_t offset, Bytes bytes, bool write);
  // Where values come faster than the bus's words, this moves a beat's worth in each cycle.
  void stream_slot(unsigned slot, std::size_t offset, Bytes bytes, bool write);
  // A cycle in which the controller works, but the bus does not.
  void pause() { spend(1); }
  // Takes a cycle to zero its data registers.
  void clear() { bus_.clear_data(spend(1)); }
  // What went through the masking adders while a share was last streamed.
  void count_remasking(Bytes mask, Bytes remasked);

 private:
  Cycles spend(Cycles cycles);
  [[nodiscard]] std::size_t words_per_beat() const { return burst_bytes_ / kBurstBeats / 4; }

  const Context& context_;
  BusPort bus_;
  std::size_t burst_bytes_;
  Cycles wait_states_;
  FlashWindow flash_;
  traces::Probe probe_;
  traces::Probe ram_probe_;
  traces::Probe flash_probe_;
};

}  // namespace ringvp::models
