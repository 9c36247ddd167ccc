#include "traces/toggles.h"

#include <algorithm>

#include "traces/vector_unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "traces/toggles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ringvp::traces::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<std::uint16_t>;

// Sums term(i) over whole vectors and a masked tail. A lane of a term is at most `kLargest`.
template <unsigned kLargest, typename Term>
HWY_INLINE std::uint64_t sum_terms(std::size_t count, Term term) {
  const Tag tag;
  const hn::Repartition<std::uint32_t, Tag> wide;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t batch = 65535 / kLargest * lanes;
  std::uint64_t total = 0;
  for (std::size_t first = 0; first < count; first += batch) {
    const std::size_t end = std::min(count, first + batch);
    auto sum = hn::Zero(tag);
    std::size_t i = first;
    for (; i + lanes <= end; i += lanes) sum = hn::Add(sum, term(i));
    if (i < end) sum = hn::Add(sum, hn::IfThenElseZero(hn::FirstN(tag, end - i), term(i)));
    const auto pairs = hn::BitCast(wide, sum);
    const auto widened = hn::Add(hn::And(pairs, hn::Set(wide, 0xffff)), hn::ShiftRight<16>(pairs));
    total += hn::GetLane(hn::SumOfLanes(wide, widened));
  }
  return total;
}

// Ones are counted, and for a while summed, in bytes: most targets have no wider count.
std::uint64_t CountToggles(const std::uint16_t* values, std::size_t count, std::size_t stride) {
  const Tag tag;
  const hn::Repartition<std::uint8_t, Tag> bytes;
  const hn::Repartition<std::uint64_t, Tag> wide;
  const std::size_t lanes = hn::Lanes(tag);
  const auto flips = [=](std::size_t i) HWY_ATTR {
    return hn::Xor(hn::LoadU(tag, values + i), hn::LoadU(tag, values + i - stride));
  };
  const auto ones = [=](auto bits)
                        HWY_ATTR { return hn::PopulationCount(hn::BitCast(bytes, bits)); };
  auto total = hn::Zero(wide);
  std::size_t i = 0;
  while (i + 4 * lanes <= count) {
    // A carry-save adder turns three vectors into two: the bits that count once, and twice.
    auto once = hn::Zero(tag);
    auto twice = hn::Zero(bytes);
    for (int turn = 0; turn < 31 && i + 2 * lanes <= count; ++turn, i += 2 * lanes) {
      const auto a = flips(i);
      const auto either = hn::Xor(a, flips(i + lanes));
      twice = hn::Add(twice, ones(hn::Or(hn::AndNot(either, a), hn::And(either, once))));
      once = hn::Xor(once, either);
    }
    total = hn::Add(total, hn::Add(hn::ShiftLeft<1>(hn::SumsOf8(twice)), hn::SumsOf8(ones(once))));
  }
  for (; i < count; i += lanes) {
    const auto wanted = hn::FirstN(tag, std::min(count - i, lanes));
    total = hn::Add(total, hn::SumsOf8(ones(hn::IfThenElseZero(wanted, flips(i)))));
  }
  return hn::GetLane(hn::SumOfLanes(wide, total));
}

// Every bit that rises falls again, unless it is still 1 at the end; and so for those that were 1
// at the start. The rises are the ones after an edge, less the ones on both sides of it.
std::uint64_t CountProductToggles(const std::uint16_t* left, const std::uint16_t* right,
                                  std::size_t count, std::size_t stride) {
  const auto ones = [](auto a, auto b) HWY_ATTR {
    return hn::Mul(hn::PopulationCount(a), hn::PopulationCount(b));
  };
  const std::uint64_t rises = sum_terms<256>(count, [=](std::size_t i) HWY_ATTR {
    const auto a = hn::LoadU(Tag(), left + i);
    const auto b = hn::LoadU(Tag(), right + i);
    return hn::Sub(ones(a, b), ones(hn::And(a, hn::LoadU(Tag(), left + i - stride)),
                                    hn::And(b, hn::LoadU(Tag(), right + i - stride))));
  });
  const std::size_t edge = std::min(count, stride);
  const auto ones_from = [=](const std::uint16_t* a, const std::uint16_t* b) HWY_ATTR {
    return sum_terms<256>(edge, [=](std::size_t i) HWY_ATTR {
      return ones(hn::LoadU(Tag(), a + i), hn::LoadU(Tag(), b + i));
    });
  };
  return 2 * rises + ones_from(left - stride, right - stride) -
         ones_from(left + count - edge, right + count - edge);
}

std::uint64_t SumValues(const std::uint16_t* values, std::size_t count) {
  const Tag tag;
  const hn::Repartition<std::uint32_t, Tag> wide;
  auto sum = hn::Zero(wide);
  const auto add = [&](auto some) HWY_ATTR {
    const auto pairs = hn::BitCast(wide, some);
    sum = hn::Add(sum, hn::Add(hn::And(pairs, hn::Set(wide, 0xffff)), hn::ShiftRight<16>(pairs)));
  };
  std::size_t i = 0;
  for (; i + hn::Lanes(tag) <= count; i += hn::Lanes(tag)) add(hn::LoadU(tag, values + i));
  add(hn::IfThenElseZero(hn::FirstN(tag, count - i), hn::LoadU(tag, values + i)));
  return hn::GetLane(hn::SumOfLanes(wide, sum));
}

const char* VectorTarget() { return hwy::TargetName(HWY_TARGET); }

}  // namespace ringvp::traces::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ringvp::traces {

std::uint64_t count_toggles(const std::uint16_t* values, std::size_t count, std::size_t stride) {
  return RINGVP_DISPATCH(CountToggles)(values, count, stride);
}

std::uint64_t count_product_toggles(const std::uint16_t* left, const std::uint16_t* right,
                                    std::size_t count, std::size_t stride) {
  return RINGVP_DISPATCH(CountProductToggles)(left, right, count, stride);
}

std::uint64_t sum_values(const std::uint16_t* values, std::size_t count) {
  return RINGVP_DISPATCH(SumValues)(values, count);
}

const char* vector_target() { return RINGVP_DISPATCH(VectorTarget)(); }

}  // namespace ringvp::traces
#endif
