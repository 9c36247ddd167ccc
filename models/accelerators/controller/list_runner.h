#pragma once

#include <vector>

#include "models/accelerators/controller/list_step.h"
#include "models/accelerators/controller/sponge_driver.h"

namespace ringvp::models {

// Fetches the steps of a command list and issues them in order. A step that starts a block does not
// wait for its end; one that moves bytes is the controller's own work. No step leads backward, so
// every list ends.
class ListRunner {
 public:
  static constexpr unsigned kBuffers = regs::controller::buffer.count;

  ListRunner(const BlockContext& context, Dma& dma);

  void connect(Blocks blocks) { blocks_.connect(blocks); }
  [[nodiscard]] traces::Probe& probe() { return probe_; }
  [[nodiscard]] unsigned index() const { return index_; }
  [[nodiscard]] unsigned action() const { return step_.action; }

  // This takes its time in the calling thread. It throws a ListFault or a Dma::Fault, after which
  // blocks may still be busy.
  void run(const DmaBuffer& list, std::span<const DmaBuffer> buffers);
  // This follows each run. The DMA's registers may hold the end of a secret, so it clears them.
  void finish() {
    dma_.clear();
    blocks_.wait_for_all();
  }

 private:
  // Bytes in a slot, or in memory.
  struct Place {
    std::optional<unsigned> slot;
    std::uint32_t address;  // in a slot, the offset
    std::uint32_t size;

    [[nodiscard]] std::uint32_t on_the_bus() const;
  };

  [[nodiscard]] Place place_of(std::uint32_t code, std::optional<std::uint32_t> size, bool written,
                               bool aligned = true) const;
  [[nodiscard]] Place source(bool aligned) const;
  void claim(const Place& place) const;
  void transfer(const Place& place, std::size_t offset, Dma::Bytes bytes, bool write);

  void check_steering(SecretUse::Kind kind, Secrecy secrecy) const;

  void fetch(std::uint32_t address);
  void copy();
  void absorb();
  void squeeze();
  void sample();
  void multiply();
  void pack();
  [[nodiscard]] bool has_failed();
  void set();

  const Context& context_;
  const PolyRam& polyram_;
  Dma& dma_;
  Scoreboard blocks_;
  SpongeDriver sponge_;
  traces::Probe probe_;
  std::span<const DmaBuffer> buffers_;
  unsigned index_ = 0;
  ListStep step_{};
};

}  // namespace ringvp::models
