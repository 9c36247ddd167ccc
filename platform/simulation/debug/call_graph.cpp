#include "platform/simulation/debug/call_graph.h"

#include <algorithm>

namespace ringvp::platform {

void CallGraph::follow(Move move, Place from, std::uint32_t pc, Function to,
                       const ProfileCost& total) {
  if (move.kind == Move::Kind::calls) return enter(from, to, move.link, total);
  const bool returns = move.kind == Move::Kind::returns;
  if (!returns && to == from.function) return;
  const auto innermost = [&](auto holds) {
    return std::find_if(stack_.rbegin(), stack_.rend(), holds);
  };
  const auto was_called_from_there = [&](const Frame& frame) {
    return calls_[frame.calls].site.function == to;
  };
  auto left = innermost([&](const Frame& frame) {
    // A handler may go on just after the instruction that trapped, and tail calls may go round.
    return returns ? frame.return_address && pc - *frame.return_address <= 4
                   : frame.return_address || was_called_from_there(frame);
  });
  // This is a long jump.
  if (returns && left == stack_.rend()) left = innermost(was_called_from_there);
  if (left != stack_.rend() && (returns || !left->return_address)) {
    from = calls_[left->calls].site;
    leave_to(stack_.rend() - left - 1, total);
  }
  // This is a tail call, or a return to another task's stack.
  if (to != from.function) enter(from, to, std::nullopt, total);
}

void CallGraph::enter(Place from, Function to, std::optional<std::uint32_t> return_address,
                      const ProfileCost& total) {
  constexpr std::size_t kDeepest = 1024;
  if (stack_.size() == kDeepest) leave_to(kDeepest - 1, total);
  const auto [found, fresh] = indices_.try_emplace({from.function, from.line, to}, calls_.size());
  if (fresh) calls_.push_back({from, to});
  stack_.push_back({found->second, return_address, total});
}

void CallGraph::leave_to(std::size_t depth, const ProfileCost& total) {
  for (; stack_.size() > depth; stack_.pop_back()) {
    Calls& calls = calls_[stack_.back().calls];
    calls.count += 1;
    calls.cost.add(total, stack_.back().at_entry);
  }
}

}  // namespace ringvp::platform
