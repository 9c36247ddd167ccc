#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "models/accelerators/controller/dma.h"

namespace ringvp::models {

// Starts blocks for a command list, and knows which slots each may still be using. Two blocks never
// share a slot, not even to read it, since its ports are only enough for one.
class Scoreboard {
 public:
  struct Operand {
    const regs::RegisterSpec& spec;
    std::uint32_t value;
  };

  explicit Scoreboard(Dma& dma) : dma_(dma) {}

  void connect(Blocks blocks);
  // Waits for all blocks, and drops their errors, so that none is blamed on the list.
  void take_over();
  // These two throw a ListFault if the design lacks the block.
  [[nodiscard]] const Accelerator& block(std::string_view name) const;
  [[nodiscard]] const Accelerator& block_at(std::uint32_t base) const;

  // Waits for the block and the slots. Throws a ListFault if the block refuses.
  void start(const Accelerator& block, std::uint32_t slots, std::initializer_list<Operand> operands,
             std::uint32_t command);
  // Throws a ListFault if a value is too wide for its register.
  static void require_fit(const Accelerator& block, std::initializer_list<Operand> operands);
  // Waits for the block, and takes a cycle to clear its errors. Throws a ListFault if it has any.
  void settle(const Accelerator& block);
  void wait_for_slots(std::uint32_t slots) const;
  void wait_for_all() const;

 private:
  struct Entry {
    const Accelerator* block;
    std::uint32_t slots = 0;
  };

  std::uint32_t take_errors(const Accelerator& block);

  Dma& dma_;
  std::vector<Entry> entries_;
};

}  // namespace ringvp::models
