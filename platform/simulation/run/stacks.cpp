#include "platform/simulation/run/stacks.h"

#include <fmt/core.h>

#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/chip/chip.h"
#include "platform/design/memory_map.h"

namespace ringvp::platform {

using models::kStackPointer;

void Stacks::start() {
  const std::deque<Image>& images = simulation_.program().images();
  for (auto image = images.begin() + 1; image != images.end(); ++image) {
    further_entries_.push_back(image->entry());
    simulation_.core().add_stop(image->entry());
  }
  confine();
}

// An application may put its stack where its boot loader had one.
void Stacks::reached(std::uint32_t pc) {
  if (std::ranges::count(further_entries_, pc) != 0) was_reset();
}

void Stacks::was_reset() {
  frame_changes_.forget_code();
  by_top_.clear();
  declared_.clear();
  current_.reset();
  confine();
}

std::shared_ptr<Stack> Stacks::current() {
  const std::uint32_t pointer = simulation_.core().x(kStackPointer);
  if (current_ && current_->holds(pointer)) return current_;
  current_.reset();
  if (const auto above = by_top_.lower_bound(pointer);
      above != by_top_.end() && above->second->holds(pointer)) {
    current_ = above->second;
  } else if (simulation_.chip().in_ram(pointer - 1, 1) && by_top_.size() < kMostStacks) {
    const MemoryLayout* image = simulation_.program().layout_around(simulation_.core().pc());
    current_ = std::make_shared<Stack>(Stack{pointer, pointer, floor_below(pointer, image), image});
    by_top_[pointer] = current_;
  }
  confine();
  return current_;
}

std::optional<std::uint32_t> Stacks::floor_below(std::uint32_t top,
                                                 const MemoryLayout* image) const {
  const auto declared = declared_.lower_bound(top);
  if (declared != declared_.end() && declared->second < top) return declared->second;
  if (image == nullptr) return std::nullopt;
  return std::max(image->floor_below(top).value_or(0), memory_map::kRam);
}

void Stacks::confine() {
  models::AddressRange known;
  if (current_) {
    std::uint32_t lowest = current_->deepest;
    for (const std::uint32_t mark : current_->marks) lowest = std::max(lowest, mark);
    known = {lowest, current_->top - lowest + 1};
  }
  simulation_.core().confine_stack(known);
}

// A write that only puts the pointer somewhere says nothing yet. The next frame shows which stack
// that is.
void Stacks::move(const models::Retired& retiring, std::uint32_t to) {
  if (frame_changes_.include(retiring) && current()) {
    extend(to);
  } else {
    current_.reset();
  }
  confine();
}

void Stacks::extend(std::uint32_t to) {
  Stack& stack = *current_;
  if (to > stack.top) {
    // A new task starts by taking its registers off its stack. Further up is another stack.
    constexpr std::uint32_t kLargestStep = 2048;
    if (to - stack.top > kLargestStep) return current_.reset();
    by_top_.erase(std::exchange(stack.top, to));
    by_top_[to] = current_;
  }
  stack.deepest = std::min(stack.deepest, to);
  for (std::uint32_t& mark : stack.marks) mark = std::min(mark, to);
  deepest_bytes_ = std::max(deepest_bytes_, stack.top - stack.deepest);
  if (stack.floor && to < *stack.floor) warn_of_overflow(to);
}

void Stacks::warn_of_overflow(std::uint32_t to) {
  Stack& stack = *current_;
  // Code of another image may have taken the memory over unseen, with other bounds.
  if (stack.image != simulation_.program().layout_around(simulation_.core().pc())) return;
  const std::uint32_t floor = *std::exchange(stack.floor, std::nullopt);
  const MemoryLayout::Symbol* victim = stack.image ? stack.image->variable_at(to) : nullptr;
  simulation_.warn(
      fmt::format("stack at {}", stack.top),
      fmt::format("stack overflow: the stack at {:#010x} has {} bytes, and needs at least {}{}",
                  stack.top, stack.top - floor, stack.top - to,
                  victim == nullptr || victim->address + victim->size > floor
                      ? ""
                      : fmt::format("; it runs into the variable {}",
                                    demangled(printable(shortened(victim->name))))));
}

void Stacks::declare(std::uint32_t address) {
  std::array<std::uint32_t, 2> fields{};
  if (simulation_.chip().memory_from(address).size() >= sizeof fields)
    simulation_.peek(address, bytes_of(fields));
  const auto [floor, size] = fields;
  if (size == 0 || !simulation_.chip().in_ram(floor, size))
    return simulation_.warn("bad stack", "a stack is ignored: it is empty, or not in RAM");
  // The memory may have been another task's.
  const std::uint32_t top = floor + size;
  by_top_.erase(by_top_.upper_bound(floor), by_top_.upper_bound(top));
  declared_.erase(declared_.upper_bound(floor), declared_.upper_bound(top));
  if (declared_.size() < kMostStacks) declared_[top] = floor;
  current_.reset();
  confine();
}

}  // namespace ringvp::platform
