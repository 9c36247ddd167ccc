#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>

#include "platform/simulation/run/frame_changes.h"

namespace ringvp::platform {

// The addresses that one task's stack pointer has been at.
struct Stack {
  std::uint32_t top;
  std::uint32_t deepest;
  std::optional<std::uint32_t> floor;  // It is forgotten once the stack has overflowed.
  const MemoryLayout* image;           // whose code was the first to use it
  std::list<std::uint32_t> marks;      // Each follows the stack pointer down, and never up.

  [[nodiscard]] bool holds(std::uint32_t pointer) const {
    return pointer >= deepest && pointer <= top;
  }
};

// Tells firmware's stacks apart, measures them, and warns when one overflows. The core reports only
// the stack pointers that could tell something new, which soon are few.
class Stacks : public RunObserver {
 public:
  explicit Stacks(Simulation& simulation) : simulation_(simulation), frame_changes_(simulation) {}

  // This comes once the program is loaded.
  void start();

  // Gives null while the stack pointer is not in RAM.
  std::shared_ptr<Stack> current();
  // The core needs this after a change to a stack's marks.
  void confine();
  [[nodiscard]] std::uint32_t deepest_bytes() const { return deepest_bytes_; }

  void move(const models::Retired& retiring, std::uint32_t to);
  // Takes the operand of the marker with which a kernel says where a task's stack is.
  void declare(std::uint32_t address);
  void reached(std::uint32_t pc) override;
  void was_reset() override;

 private:
  static constexpr std::size_t kMostStacks = 1 << 16;

  [[nodiscard]] std::optional<std::uint32_t> floor_below(std::uint32_t top,
                                                         const MemoryLayout* image) const;
  void extend(std::uint32_t to);
  void warn_of_overflow(std::uint32_t to);

  Simulation& simulation_;
  FrameChanges frame_changes_;
  std::vector<std::uint32_t> further_entries_;
  std::map<std::uint32_t, std::shared_ptr<Stack>> by_top_;
  std::shared_ptr<Stack> current_;
  std::map<std::uint32_t, std::uint32_t> declared_;  // the floor, by the top
  std::uint32_t deepest_bytes_ = 0;
};

}  // namespace ringvp::platform
