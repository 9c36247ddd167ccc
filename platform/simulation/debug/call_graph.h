#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <tuple>
#include <vector>

#include "platform/simulation/host/program.h"

namespace ringvp::platform {

struct ProfileCost {
  std::uint64_t cycles = 0;
  std::uint64_t instructions = 0;
  double picojoules = 0;

  void add(const ProfileCost& more) { add(more, {}); }
  void add(const ProfileCost& end, const ProfileCost& start) {
    cycles += end.cycles - start.cycles;
    instructions += end.instructions - start.instructions;
    picojoules += end.picojoules - start.picojoules;
  }
};

// Follows firmware's calls and returns, and sums up what passes during the calls from each line.
class CallGraph {
 public:
  using Function = const Program::Function*;  // null outside any
  struct Place {
    Function function = nullptr;
    unsigned line = 0;

    auto operator<=>(const Place&) const = default;
  };
  // What an instruction or a trap does. Where it leads is known once the next one starts.
  struct Move {
    enum class Kind { none, leaves_function, calls, returns } kind = Kind::none;
    std::uint32_t link = 0;
  };
  struct Calls {
    Place site;
    Function callee;
    std::uint64_t count = 0;
    ProfileCost cost;
  };

  // `total` is all that has been spent so far.
  void follow(Move move, Place from, std::uint32_t pc, Function to, const ProfileCost& total);
  void leave_all(const ProfileCost& total) { leave_to(0, total); }
  [[nodiscard]] const std::vector<Calls>& calls() const { return calls_; }

 private:
  struct Frame {
    std::size_t calls;                            // an index
    std::optional<std::uint32_t> return_address;  // none for a tail call
    ProfileCost at_entry;
  };

  void enter(Place from, Function to, std::optional<std::uint32_t> return_address,
             const ProfileCost& total);
  void leave_to(std::size_t depth, const ProfileCost& total);

  std::vector<Frame> stack_;
  std::vector<Calls> calls_;
  boost::unordered_flat_map<std::tuple<Function, unsigned, Function>, std::size_t> indices_;
};

}  // namespace ringvp::platform
