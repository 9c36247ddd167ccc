#include "traces/power/kernels.h"

#include <algorithm>
#include <cmath>

#include "traces/vector_unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "traces/power/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ringvp::traces::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Narrow = hn::ScalableTag<std::uint16_t>;
using Wide = hn::Repartition<Units, Narrow>;

// Weighs one vector of values from `at` on. A pair of 16-bit counts is multiplied as one 32-bit
// number, and the upper one's part is taken out at the end.
HWY_INLINE void weigh(const ColumnGroup& group, std::size_t at, Units* energy) {
  const Narrow narrow;
  const Wide wide;
  auto pairs = hn::Zero(wide);
  auto odd = hn::Zero(wide);
  const auto add = [&](hn::Vec<Narrow> counts, Units weight) HWY_ATTR {
    const auto both = hn::BitCast(wide, counts);
    pairs = hn::Add(pairs, hn::Mul(both, hn::Set(wide, weight)));
    odd = hn::Add(odd, hn::Mul(hn::ShiftRight<16>(both), hn::Set(wide, weight)));
  };
  const auto now = [&](const std::uint16_t* column)
                       HWY_ATTR { return hn::LoadU(narrow, column + at); };
  const auto before = [&](const std::uint16_t* column)
                          HWY_ATTR { return hn::LoadU(narrow, column + at - group.copies); };
  const auto ones = [](hn::Vec<Narrow> a, hn::Vec<Narrow> b) HWY_ATTR {
    return hn::Mul(hn::PopulationCount(a), hn::PopulationCount(b));
  };
  for (const WeightedColumn& wire : group.wires) {
    add(hn::PopulationCount(hn::Xor(now(wire.values), before(wire.values))), wire.weight);
  }
  for (const auto& [left, right, weight] : group.products) {
    const auto kept = ones(hn::And(before(left), now(left)), hn::And(before(right), now(right)));
    const auto all = hn::Add(ones(before(left), before(right)), ones(now(left), now(right)));
    add(hn::Sub(all, hn::Add(kept, kept)), weight);
  }
  for (const WeightedColumn& accesses : group.accesses) add(now(accesses.values), accesses.weight);
  hn::StoreInterleaved2(hn::Sub(pairs, hn::ShiftLeft<16>(odd)), odd, wide, energy);
}

void AddUnits(const Units* some, const Units* more, std::size_t count, Units* sums) {
  const Wide wide;
  std::size_t i = 0;
  for (; i + hn::Lanes(wide) <= count; i += hn::Lanes(wide)) {
    hn::StoreU(hn::Add(hn::LoadU(wide, some + i), hn::LoadU(wide, more + i)), wide, sums + i);
  }
  for (; i < count; ++i) sums[i] = some[i] + more[i];
}

void AddEnergy(const ColumnGroup& group, Units fixed, std::size_t cycles, Units* energy,
               Units* scratch) {
  const Wide wide;
  const std::size_t lanes = hn::Lanes(wide);
  const std::size_t copies = group.copies;
  for (std::size_t i = 0; i < cycles * copies; i += 2 * lanes) weigh(group, i, scratch + i);
  if (copies == 1) {
    for (std::size_t i = 0; i < cycles; i += lanes) {
      const auto more = hn::Add(hn::LoadU(wide, scratch + i), hn::Set(wide, fixed));
      const auto kept = hn::IfThenElseZero(hn::FirstN(wide, std::min(lanes, cycles - i)), more);
      hn::StoreU(hn::Add(hn::LoadU(wide, energy + i), kept), wide, energy + i);
    }
    return;
  }
  for (std::size_t cycle = 0; cycle < cycles; ++cycle, scratch += copies) {
    Units sum = fixed;
    std::size_t copy = 0;
    if (copies >= lanes) {
      auto sums = hn::Zero(wide);
      for (; copy + lanes <= copies; copy += lanes) {
        sums = hn::Add(sums, hn::LoadU(wide, scratch + copy));
      }
      sum += hn::GetLane(hn::SumOfLanes(wide, sums));
    }
    for (; copy < copies; ++copy) sum += scratch[copy];
    energy[cycle] += sum;
  }
}

std::size_t ToSamples(const Units* energy, std::size_t count, Units offset, float gain,
                      std::int16_t* samples) {
  const Wide wide;
  const hn::Rebind<std::int32_t, Wide> whole;
  const hn::Rebind<float, Wide> real;
  const hn::Rebind<std::int16_t, Wide> narrow;
  std::size_t clipped = 0;
  std::size_t i = 0;
  for (; i + hn::Lanes(wide) <= count; i += hn::Lanes(wide)) {
    const auto sum =
        hn::BitCast(whole, hn::Add(hn::LoadU(wide, energy + i), hn::Set(wide, offset)));
    const auto level = hn::NearestInt(hn::Mul(hn::ConvertTo(real, sum), hn::Set(real, gain)));
    clipped += hn::CountTrue(whole, hn::Gt(level, hn::Set(whole, INT16_MAX)));
    hn::StoreU(hn::DemoteTo(narrow, level), narrow, samples + i);
  }
  for (; i < count; ++i) {
    const long level = std::lrint(static_cast<float>(energy[i] + offset) * gain);
    clipped += level > INT16_MAX ? 1 : 0;
    samples[i] = std::min<long>(level, INT16_MAX);
  }
  return clipped;
}

}  // namespace ringvp::traces::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ringvp::traces {

void add_energy(const ColumnGroup& group, Units fixed, std::size_t cycles, Units* energy,
                Units* scratch) {
  RINGVP_DISPATCH(AddEnergy)(group, fixed, cycles, energy, scratch);
}

std::size_t to_samples(const Units* energy, std::size_t count, Units offset, float gain,
                       std::int16_t* samples) {
  return RINGVP_DISPATCH(ToSamples)(energy, count, offset, gain, samples);
}

void add_units(const Units* some, const Units* more, std::size_t count, Units* sums) {
  RINGVP_DISPATCH(AddUnits)(some, more, count, sums);
}

}  // namespace ringvp::traces
#endif
