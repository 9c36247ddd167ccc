#include "models/cpu/log_toggles.h"

#include <algorithm>

#include "traces/vector_unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/cpu/log_toggles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ringvp::models::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Carry-save adders turn four vectors into one whose bits count fourfold, since they cost less
// than counting a vector's ones.
HalfToggles CountHalfToggles(const std::uint32_t* values, std::size_t count, std::size_t stride) {
  using Halves = hn::ScalableTag<std::uint16_t>;
  using Vector = hn::Vec<Halves>;
  const Halves halves;
  const hn::Repartition<std::uint32_t, Halves> words;
  const hn::Repartition<std::uint8_t, Halves> bytes;
  const std::size_t lanes = hn::Lanes(words);
  const auto flips = [=](std::size_t i) HWY_ATTR {
    return hn::BitCast(
        halves, hn::Xor(hn::LoadU(words, values + i), hn::LoadU(words, values + i - stride)));
  };
  const auto ones = [=](Vector bits)
                        HWY_ATTR { return hn::PopulationCount(hn::BitCast(bytes, bits)); };
  const auto widened = [=](auto counts) HWY_ATTR {
    const Vector pairs = hn::BitCast(halves, counts);
    return hn::Add(hn::And(pairs, hn::Set(halves, 0xff)), hn::ShiftRight<8>(pairs));
  };
  const auto carry_of = [](Vector& sum, Vector a, Vector b) HWY_ATTR {
    const Vector either = hn::Xor(a, b);
    const Vector carry = hn::Or(hn::And(a, b), hn::And(either, sum));
    sum = hn::Xor(sum, either);
    return carry;
  };

  Vector total = hn::Zero(halves), once = total, twice = total;
  std::size_t i = 0;
  while (i + 4 * lanes <= count) {
    // A byte holds the ones of 31 turns.
    const std::size_t last = std::min(count - 4 * lanes, i + 30 * 4 * lanes);
    auto fourfold = hn::Zero(bytes);
    for (; i <= last; i += 4 * lanes) {
      const Vector first = carry_of(once, flips(i), flips(i + lanes));
      const Vector second = carry_of(once, flips(i + 2 * lanes), flips(i + 3 * lanes));
      fourfold = hn::Add(fourfold, ones(carry_of(twice, first, second)));
    }
    total = hn::Add(total, hn::ShiftLeft<2>(widened(fourfold)));
  }
  auto rest = hn::Add(ones(once), hn::Add(ones(twice), ones(twice)));
  for (; i < count; i += lanes)
    rest = hn::Add(rest, ones(hn::IfThenElseZero(hn::FirstN(halves, 2 * (count - i)), flips(i))));

  std::array<std::uint16_t, hn::MaxLanes(halves)> sums;
  hn::StoreU(hn::Add(total, widened(rest)), halves, sums.data());
  const hn::Full128<std::uint16_t> group;
  auto folded = hn::Zero(group);
  for (std::size_t lane = 0; lane < 2 * lanes; lane += hn::Lanes(group))
    folded = hn::Add(folded, hn::LoadU(group, &sums[lane]));
  HalfToggles toggles;
  hn::StoreU(folded, group, toggles.data());
  return toggles;
}

std::uint64_t CountProductToggles(const std::uint32_t* values, std::size_t groups) {
  const hn::ScalableTag<std::uint32_t> words;
  const hn::Repartition<std::uint64_t, decltype(words)> pairs;
  const auto products = [=](hn::Vec<decltype(words)> factors) HWY_ATTR {
    const auto ones = hn::PopulationCount(factors);
    return hn::MulEven(ones, hn::BitCast(words, hn::ShiftRight<32>(hn::BitCast(pairs, ones))));
  };
  // This counts the products that rise. As many fall, but for the difference between the two ends.
  auto total = hn::Zero(pairs);
  const auto add_rises = [&](std::size_t i, hn::Vec<decltype(words)> now) HWY_ATTR {
    const auto kept = hn::And(hn::LoadU(words, values + i - 4), now);
    total = hn::Add(total, hn::Sub(products(now), products(kept)));
  };
  const std::size_t count = 4 * groups, lanes = hn::Lanes(words);
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) add_rises(i, hn::LoadU(words, values + i));
  add_rises(i, hn::IfThenElseZero(hn::FirstN(words, count - i), hn::LoadU(words, values + i)));
  std::array<std::uint64_t, hn::MaxLanes(pairs)> sums;
  hn::StoreU(total, pairs, sums.data());
  std::uint64_t rises = 0;
  for (std::size_t lane = 0; lane < hn::Lanes(pairs); lane += 2) rises += sums[lane];
  const auto set_in = [](const std::uint32_t* group) {
    return hwy::PopCount(group[0]) * hwy::PopCount(group[1]);
  };
  return 2 * rises + set_in(values - 4) - set_in(values + count - 4);
}

}  // namespace ringvp::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ringvp::models {

HalfToggles count_half_toggles(const std::uint32_t* words, std::size_t count, std::size_t stride) {
  return RINGVP_DISPATCH(CountHalfToggles)(words, count, stride);
}

std::uint64_t count_product_toggles(const std::uint32_t* words, std::size_t count) {
  return RINGVP_DISPATCH(CountProductToggles)(words, count);
}

}  // namespace ringvp::models
#endif
