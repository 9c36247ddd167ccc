#include "models/accelerators/multiplier/datapaths/kernels.h"

#include "traces/vector_unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/accelerators/multiplier/datapaths/kernels_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Consecutive cycles share a vector. A pipeline stage is one loop over the chunk, since it needs
// only what the stage before it held a cycle earlier.
HWY_BEFORE_NAMESPACE();
namespace ringvp::models::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint16_t, 32>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector load(const std::uint16_t* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Vector values, std::uint16_t* to) { hn::StoreU(values, Tag(), to); }
// The signals that these two take have a single plane.
HWY_INLINE Vector load(traces::Column from) { return load(from.low); }
HWY_INLINE void store(Vector values, traces::Column to) { store(values, to.low); }
HWY_INLINE Vector all(unsigned value) { return hn::Set(Tag(), static_cast<std::uint16_t>(value)); }

// A value below the modulus wraps round to a larger one, and so stays.
HWY_INLINE Vector take_away(Vector value, Vector modulus) {
  return hn::Min(value, hn::Sub(value, modulus));
}

// The 16 bits from bit `first` on, 0 < first < 16, of a value in two halves.
HWY_INLINE Vector bits_from(Vector low, Vector high, unsigned first) {
  const int shift = static_cast<int>(first);
  return hn::Or(hn::ShiftRightSame(low, shift), hn::ShiftLeftSame(high, 16 - shift));
}

// Fills a vector from fewer lanes than it holds.
HWY_INLINE Vector repeat(const std::uint16_t* values, std::size_t lanes) {
  if (lanes == 1) return all(values[0]);
  HWY_ALIGN std::uint16_t pattern[32];
  for (std::size_t i = 0; i < hn::Lanes(Tag()); ++i) pattern[i] = values[i & (lanes - 1)];
  return load(pattern);
}

void Hold(std::uint16_t* column, std::size_t count, std::size_t lanes) {
  const std::size_t step = hn::Lanes(Tag());
  if (lanes >= step) {
    for (std::size_t i = 0; i < count; i += step) store(load(column - lanes + i), column + i);
    return;
  }
  const Vector held = repeat(column - lanes, lanes);
  for (std::size_t i = 0; i < count; i += step) store(held, column + i);
}

// Eight values at a time, which is as far as every target can shuffle.
void Spread(const std::uint16_t* line, std::uint16_t* column, std::size_t cycles, std::size_t lanes,
            std::size_t skew) {
  const hn::Full128<std::uint16_t> eight;
  const int shift = std::countr_zero(lanes);
  HWY_ALIGN std::uint16_t bytes[8];
  for (std::size_t i = 0; i < 8; ++i) {
    bytes[i] = 0x0100 + 0x0202 * ((i >> shift) + (i & (lanes - 1)) * skew);
  }
  const auto order = hn::Load(eight, bytes);
  for (std::size_t i = 0; i < cycles * lanes; i += 8) {
    const auto values = hn::LoadU(eight, line + (i >> shift) + (i & (lanes - 1)) * skew);
    hn::StoreU(hn::TableLookupBytes(values, order), eight, column + i);
  }
}

struct Estimate {
  Vector quotient, rest;
};

// The first stage of reduction, by a method that takes the two halves of a product.
template <typename Method>
HWY_INLINE void reduce(const ProductColumns& c, std::size_t first, std::size_t end, Method method) {
  for (std::size_t i = first; i < end; i += hn::Lanes(Tag())) {
    const Estimate estimate = method(
        load(c.product.low + i), c.product.planes() == 1 ? all(0) : load(c.product.plane(1) + i));
    store(estimate.quotient, c.quotient + i);
    store(estimate.rest, c.rest_next + i);
  }
}

void Multiply(const ProductColumns& columns, std::size_t first, std::size_t count) {
  const ProductColumns c = columns;  // a copy, which no store can be thought to change
  const std::size_t end = first + count;
  const Vector product_mask = all(low_bits(c.reducer.product_bits()));
  for (std::size_t i = first; i < end; i += hn::Lanes(Tag())) {
    const Vector left = load(c.left + i);
    const Vector right = load(c.right + i);
    store(hn::And(hn::Mul(left, right), product_mask), c.product_next.low + i);
    if (c.product_next.planes() > 1) store(hn::MulHigh(left, right), c.product_next.plane(1) + i);
  }

  const unsigned bits = c.reducer.bits;
  const Vector q = all(c.reducer.q);
  const Vector constant = all(c.reducer.constant);
  const auto times = [](Vector a, Vector b, unsigned shift)
                         HWY_ATTR { return bits_from(hn::Mul(a, b), hn::MulHigh(a, b), shift); };
  switch (c.reducer.method) {
    case Reducer::Method::none:
      return;
    case Reducer::Method::shift_add:
      reduce(c, first, end, [&](Vector low, Vector high) HWY_ATTR {
        const Vector quotient = hn::Add(hn::Or(hn::ShiftRight<13>(low), hn::ShiftLeft<3>(high)),
                                        hn::Add(hn::ShiftRight<1>(high), hn::ShiftRight<5>(high)));
        return Estimate{quotient, hn::Sub(low, hn::Mul(quotient, q))};
      });
      break;
    case Reducer::Method::barrett:
      reduce(c, first, end, [&](Vector low, Vector high) HWY_ATTR {
        const Vector top = bits_from(low, high, bits - 1);
        const Vector quotient = times(top, constant, c.reducer.factor_bits + 1);
        return Estimate{quotient, hn::Sub(low, hn::Mul(quotient, q))};
      });
      break;
    case Reducer::Method::montgomery:
      reduce(c, first, end, [&](Vector low, Vector high) HWY_ATTR {
        const Vector quotient = hn::And(hn::Mul(low, constant), all(low_bits(bits)));
        // The low bits of product and multiple cancel, with a carry unless both are 0.
        const Vector tops = hn::Add(bits_from(low, high, bits), times(quotient, q, bits));
        return Estimate{quotient, hn::Add(tops, hn::Min(quotient, all(1)))};
      });
      break;
  }
  for (std::size_t i = first; i < end; i += hn::Lanes(Tag())) {
    store(take_away(take_away(load(c.rest + i), hn::Add(q, q)), q), c.residue_next + i);
  }
}

// `scratch` takes the sign that enters the pipeline, and before it those that are in it.
void SplitSigns(const SignColumns& columns, std::size_t count) {
  const SignColumns c = columns;
  const int factor_bits = static_cast<int>(c.reducer.factor_bits);
  const Vector factor_mask = all(low_bits(factor_bits));
  std::uint16_t* const entering = c.stages == 1 ? c.signs : c.scratch;
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const Vector data = load(c.b_data - c.lanes + i);
    store(hn::And(data, factor_mask), c.b + i);
    store(hn::Xor(hn::ShiftRightSame(data, factor_bits), load(c.flip + i)), entering + i);
  }
  if (c.stages == 1) return;
  for (std::size_t age = 1; age < c.stages; ++age) {
    for (std::size_t lane = 0; lane < c.lanes; ++lane) {
      (entering - age * c.lanes)[lane] = (c.signs - c.lanes)[lane] >> (age - 1) & 1;
    }
  }
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const Vector older = hn::Or(hn::ShiftLeft<1>(load(entering + i - c.lanes)),
                                hn::ShiftLeft<2>(load(entering + i - 2 * c.lanes)));
    store(hn::Or(load(entering + i), older), c.signs + i);
  }
}

void ApplySigns(const SignColumns& columns, std::size_t count) {
  const SignColumns c = columns;
  const Vector q = all(c.reducer.q);
  const Vector mask = all(low_bits(c.reducer.bits));
  const Vector oldest_sign = all(1U << (c.stages - 1));
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const Vector residue = load(c.residue + i);
    const auto negative = hn::TestBit(load(c.signs - c.lanes + i), oldest_sign);
    store(hn::IfThenElseZero(negative, all(1)), c.negative + i);
    store(hn::IfThenElse(negative, hn::And(hn::Sub(q, residue), mask), residue), c.term_next + i);
  }
}

// Doubling windows sum a whole vector's terms: first within its blocks of eight, which is as far as
// 16-bit values can be shuffled, and then across them. One addition carries the running sum on.
void Accumulate(unsigned modulus, std::size_t lanes, traces::Column initial, traces::Column terms,
                traces::Column sums, std::size_t count) {
  const std::size_t step = hn::Lanes(Tag());
  const Vector q = all(modulus);
  const auto add = [q](Vector a, Vector b) HWY_ATTR { return take_away(hn::Add(a, b), q); };
  if (lanes >= step) {
    for (std::size_t i = 0; i < count; i += step) {
      store(add(load(i < lanes ? initial + i : sums + i - lanes), load(terms + i)), sums + i);
    }
    return;
  }
  const hn::Repartition<std::uint32_t, Tag> pairs;
  const auto pair = hn::Iota(pairs, 0);
  const auto pair_back = [&](unsigned values) HWY_ATTR {
    return hn::IndicesFromVec(
        pairs, hn::And(hn::Sub(pair, hn::Set(pairs, values / 2)), hn::Set(pairs, step / 2 - 1)));
  };
  const auto one_block_back = pair_back(8);
  const auto two_blocks_back = pair_back(16);
  const unsigned cycle_pairs = std::max<unsigned>(lanes, 8) / 2;
  const auto last_blocks =
      hn::IndicesFromVec(pairs, hn::Or(pair, hn::Set(pairs, step / 2 - cycle_pairs)));
  const Vector last_in_block = hn::Or(hn::And(hn::Iota(Tag(), 0), all(7)), all(-lanes & 7));
  const Vector last_bytes = hn::Add(hn::Mul(last_in_block, all(0x0202)), all(0x0100));
  // Fills each block with the last cycle of another.
  const auto ends_of = [&](Vector values, auto blocks) HWY_ATTR {
    const auto ends = hn::BitCast(pairs, hn::TableLookupBytes(values, last_bytes));
    return hn::BitCast(Tag(), hn::TableLookupLanes(ends, blocks));
  };

  Vector carried = repeat(initial.low, lanes);
  for (std::size_t i = 0; i < count; i += step) {
    Vector sum = load(terms + i);
    if (lanes <= 1) sum = add(sum, hn::ShiftLeftLanes<1>(Tag(), sum));
    if (lanes <= 2) sum = add(sum, hn::ShiftLeftLanes<2>(Tag(), sum));
    if (lanes <= 4) sum = add(sum, hn::ShiftLeftLanes<4>(Tag(), sum));
    if (step > 8 && lanes <= 8) {
      sum = add(sum, hn::IfThenZeroElse(hn::FirstN(Tag(), 8), ends_of(sum, one_block_back)));
    }
    if (step > 16) {
      sum = add(sum, hn::IfThenZeroElse(hn::FirstN(Tag(), 16), ends_of(sum, two_blocks_back)));
    }
    sum = add(sum, carried);
    store(sum, sums + i);
    carried = ends_of(sum, last_blocks);
  }
}

void Gate(unsigned q, bool negative, traces::Column d, traces::Column b, traces::Column term,
          traces::Column carried, std::size_t count) {
  const Vector largest = all(q - 1);
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const Vector bit = load(b + i);
    const Vector gated = hn::Mul(negative ? hn::Sub(largest, load(d + i)) : load(d + i), bit);
    store(gated, term + i);
    store(negative ? hn::Add(gated, bit) : gated, carried + i);
  }
}

void AddAndSubtract(unsigned modulus, traces::Column x, traces::Column y, traces::Column sum,
                    traces::Column difference, std::size_t count) {
  const Vector q = all(modulus);
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const Vector a = load(x + i);
    const Vector b = load(y + i);
    store(take_away(hn::Add(a, b), q), sum + i);
    store(take_away(hn::Add(a, hn::Sub(q, b)), q), difference + i);
  }
}

Kernels Table() {
  return {Hold, Spread, Multiply, SplitSigns, ApplySigns, Accumulate, Gate, AddAndSubtract};
}

}  // namespace ringvp::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ringvp::models {

Kernels vector_kernels() { return RINGVP_DISPATCH(Table)(); }

}  // namespace ringvp::models
#endif
