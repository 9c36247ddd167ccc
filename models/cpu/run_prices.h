#pragma once

#include <array>
#include <bit>
#include <functional>
#include <utility>
#include <vector>

#include "models/cpu/log_prices.h"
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

// Says where a pricer has one of the present run's costs that depend on data.
struct DataCost {
  std::uint16_t offset;
  bool is_of_access;
};
using DataCostVisit = std::function<void(std::size_t step, CpuProbe, Cycles cycle, DataCost)>;
// By step, a cost may be that of several probes and cycles. By cycle, a register takes its value
// in the one after its instruction, which may be past the run.
enum class Grain { by_step, by_cycle };
void for_each_data_cost(const RunSteps& run, Grain grain, const DataCostVisit& visit);

// This is what a pricer needs of a run.
struct RunOutline {
  explicit RunOutline(const RunSteps& run)
      : first(run.steps[0].fetch()), last(run.last_fetch()), accesses(run.after().accesses) {}

  Fetch first, last;
  std::uint32_t accesses;
};

// Goes through a trail. The caller gives it each run in turn.
class TrailPricer {
 public:
  // A price of up to 21 bits gives exact costs. Larger ones wrap round in 32 bits.
  static constexpr std::uint64_t kHighestDataPrice = 1 << 21;

  TrailPricer(const Trail& trail, const WirePrices& prices, LogCosts& room);

  // This comes first for each run, and gives the cost of its first fetch.
  [[gnu::always_inline]] std::uint64_t enter(const RunOutline& run, std::size_t index) {
    places_ = {costs_ + index, costs_ + accesses_};
    accesses_ += run.accesses;
    return prices_.of_fetch(std::exchange(fetched_, run.last), run.first);
  }
  std::uint32_t operator[](DataCost cost) const {
    return places_[cost.is_of_access ? 1 : 0][cost.offset];
  }

 private:
  const WirePrices& prices_;
  const std::uint32_t* costs_;
  std::array<const std::uint32_t*, 2> places_{};
  std::size_t accesses_ = 0;
  Fetch fetched_;
};

}  // namespace ringvp::models
