#pragma once

#include <array>
#include <bit>
#include <functional>
#include <utility>
#include <vector>

#include "models/cpu/trail.h"

// Prices a trail's instructions one by one, in the cycles in which single steps would count them.
namespace ringvp::models {

// What each signal of the core's three probes costs, in any one unit.
struct WirePrices {
  std::array<std::uint64_t, kWires.size()> wires{};
  std::array<std::uint64_t, kPhases.size()> phases{};

  bool operator==(const WirePrices&) const = default;
  std::uint64_t operator[](Wire wire) const { return wires[index_of(wire)]; }
  void set(CpuProbe probe, std::size_t signal, std::uint64_t price);

  [[nodiscard]] std::uint64_t of_fetch(const Fetch& from, const Fetch& to) const {
    const WirePrices& price = *this;
    return price[Wire::pc] * std::popcount(from.pc ^ to.pc) +
           price[Wire::instruction] * std::popcount(from.instruction ^ to.instruction) +
           price[Wire::decoded] * std::popcount(from.decoded ^ to.decoded) +
           price[Wire::selects] * std::popcount(selects_of(from.decoded ^ to.decoded));
  }
};

// Gives all that the run's code alone decides, but for the fetch of its first instruction.
using FixedCost = std::function<void(std::size_t step, CpuProbe, Cycles cycle, std::uint64_t cost)>;
void for_each_fixed_cost(const RunSteps& run, const WirePrices& prices, CpuVariant variant,
                         const FixedCost& visit);

// What it takes to price the wires that depend on data.
struct RunIssues {
  // There is one for each of the run's entries in the log. Cycles count from the run's first.
  struct Issue {
    std::uint16_t start, issued, end;  // The result comes in the cycle before the end.
    std::uint8_t multiplicand_cycles = 0;
    std::uint8_t overwrites_register = 0;  // This is a mask of the note.
    bool accesses = false, stores = false;
  };

  explicit RunIssues(const RunSteps& run);

  std::vector<Issue> issues;
  Fetch first, last;
  Cycles cycles;
};

// The costs of one issue. All but the last are the core's.
struct IssueCosts {
  std::uint64_t operands, result, overwritten_register;
  std::uint64_t multiplicand = 0;  // in each of its cycles
  std::uint64_t memory_data = 0, ram = 0;

  [[nodiscard]] std::uint64_t sum(const RunIssues::Issue& issue) const {
    return operands + result + overwritten_register + multiplicand * issue.multiplicand_cycles +
           memory_data + ram;
  }
};

// Goes through a trail. The caller gives it each run in turn.
class TrailPricer {
 public:
  TrailPricer(const Trail& trail, const WirePrices& prices)
      : prices_(prices), log_(trail.log), access_(trail.log.accesses()), fetched_(trail.fetched) {
    if (!trail.variant.single_cycle_multiplier) prices_.wires[index_of(Wire::partial_products)] = 0;
  }

  // This comes first for each run, and gives the cost of its first fetch.
  [[gnu::always_inline]] std::uint64_t enter(const RunIssues& run) {
    return prices_.of_fetch(std::exchange(fetched_, run.last), run.first);
  }

  [[gnu::always_inline]] IssueCosts price(const RunIssues::Issue& issue, std::size_t index) {
    using std::popcount;
    const WireLog::Operands& now = log_.operands()[index];
    const WireLog::Operands& before = (&now)[-1];
    const std::uint32_t flips_of_b = now.port_b ^ before.port_b;
    const std::uint32_t overwritten = log_.notes()[index].overwritten;
    IssueCosts costs{
        prices_[Wire::port_a] * popcount(now.port_a ^ before.port_a) +
            prices_[Wire::port_b] * popcount(flips_of_b) +
            prices_[Wire::factor_b] * popcount(low_half(flips_of_b)) +
            prices_[Wire::operand_b] * popcount(now.operand_b ^ before.operand_b),
        prices_[Wire::result] * popcount(now.result ^ before.result),
        prices_[Wire::overwritten_register] * (overwritten & issue.overwrites_register)};
    if (prices_[Wire::partial_products] != 0) {
      costs.operands +=
          prices_[Wire::partial_products] *
          partial_product_toggles(before.port_a, before.port_b, now.port_a, now.port_b);
    }
    if (issue.multiplicand_cycles != 0)
      costs.multiplicand = prices_[Wire::multiplicand_ones] * popcount(now.port_a);
    if (!issue.accesses) return costs;
    const WireLog::Access* access = access_++;
    const unsigned data = popcount(access->data ^ access[-1].data);
    costs.memory_data = prices_[Wire::memory_data] * data;
    costs.ram = prices_[Wire::ram_address] * popcount(access->address ^ access[-1].address) +
                prices_[Wire::ram_data] * data +
                prices_[Wire::overwritten_word] * (issue.stores ? overwritten : 0);
    return costs;
  }

 private:
  WirePrices prices_;
  const WireLog& log_;
  const WireLog::Access* access_;
  Fetch fetched_;
};

}  // namespace ringvp::models
