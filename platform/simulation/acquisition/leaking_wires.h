#pragma once

#include <deque>
#include <optional>
#include <span>

#include "platform/simulation/acquisition/wire_recorder.h"
#include "traces/energy.h"

namespace ringvp::platform {

// Puts a leak of the CPU or of its RAM down to wires, and to the two instructions whose values met
// on them. The instructions are those of one execution.
class LeakingWires {
 public:
  struct Executed {
    std::uint32_t pc, bits;

    bool operator==(const Executed&) const = default;
  };
  struct Transition {
    std::vector<models::Wire> wires;  // The one that leaks most comes first.
    Cycles cycle;
    std::optional<Executed> first;  // Empty if it came before the region, or if there is none.
    Executed second;

    [[nodiscard]] bool is_between_the_same(const Transition& other) const {
      return first == other.first && second == other.second;
    }
  };

  // The cycles count from the region's start, and those of the wires from `from` on.
  LeakingWires(models::Core& core, const traces::Tariff& tariff, Cycles from);

  void note(const models::Retired& retired, Cycles cycle, bool reaches_memory,
            std::uint32_t following_bits);
  void forget_instructions() { landmarks_.clear(); }
  void add(unsigned group, std::span<const WireCycle> cycles);

  [[nodiscard]] std::optional<std::uint32_t> pc_at(Cycles cycle) const;
  // Finds the wires that toggle more in `group` than in the other, within these cycles and beyond
  // doubt. The costliest come first.
  [[nodiscard]] std::vector<Transition> explain(Cycles first, Cycles count, unsigned group) const;

 private:
  struct Landmark {
    Cycles cycle;
    Executed instruction;
    std::optional<Executed> dropped;  // It follows a taken branch, and gets as far as the ports.
    std::uint32_t address;
    std::uint8_t rd;
    bool has_result, accesses, stores;
  };
  struct Sums {
    std::array<std::array<std::uint32_t, models::kWires.size()>, 2> of_group;
    std::array<std::uint32_t, models::kWires.size()> squares;
  };

  [[nodiscard]] double excess(const Sums& sums, std::size_t wire, unsigned group) const;
  [[nodiscard]] const Landmark* landmark_at(Cycles cycle) const;
  [[nodiscard]] std::optional<Transition> transition_at(models::Wire wire, Cycles cycle) const;

  Cycles from_;
  std::array<double, models::kWires.size()> unit_pj_{};
  std::vector<Landmark> landmarks_;
  std::deque<Sums> sums_;  // by cycle
  std::array<double, 2> executions_{};
};

}  // namespace ringvp::platform
