#include "models/accelerators/multiplier/datapaths/kernels.h"

namespace ringvp::models {
namespace {

void hold(std::uint16_t* column, std::size_t count, std::size_t lanes) {
  const std::uint16_t* before = column - lanes;
  for (std::size_t i = 0; i < count; ++i) column[i] = before[i & (lanes - 1)];
}

void spread(const std::uint16_t* line, std::uint16_t* column, std::size_t cycles, std::size_t lanes,
            std::size_t skew) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
      column[cycle * lanes + lane] = line[cycle + lane * skew];
    }
  }
}

void multiply(const ProductColumns& columns, std::size_t first, std::size_t count) {
  const ProductColumns c = columns;
  const Reducer reducer = c.reducer;
  for (std::size_t i = first; i < first + count; ++i) {
    c.product_next.set(i, c.left.get(i) * c.right.get(i) & low_bits(reducer.product_bits()));
    if (reducer.method == Reducer::Method::none) continue;
    const std::uint64_t product = c.product.get(i);
    const std::uint32_t quotient = reducer.quotient(product);
    c.quotient.set(i, quotient);
    c.rest_next.set(i, reducer.rest(product, quotient));
    c.residue_next.set(i, reducer.residue(c.rest.get(i)));
  }
}

void split_signs(const SignColumns& columns, std::size_t count) {
  const SignColumns c = columns;
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned data = (c.b_data - c.lanes).get(i);
    const unsigned sign = (data >> c.reducer.factor_bits) ^ c.flip[i];
    c.b.set(i, data & low_bits(c.reducer.factor_bits));
    c.signs[i] = ((c.signs - c.lanes)[i] << 1 | sign) & low_bits(c.stages);
  }
}

void apply_signs(const SignColumns& columns, std::size_t count) {
  const SignColumns c = columns;
  for (std::size_t i = 0; i < count; ++i) {
    c.negative[i] = (c.signs - c.lanes)[i] >> (c.stages - 1);
    const unsigned residue = c.residue.get(i);
    const unsigned term = c.negative[i] != 0 ? c.reducer.q - residue : residue;
    c.term_next.set(i, term & low_bits(c.reducer.bits));
  }
}

void accumulate(unsigned q, std::size_t lanes, traces::Column initial, traces::Column terms,
                traces::Column sums, std::size_t count) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    Coefficient sum = initial.get(lane);
    for (std::size_t i = lane; i < count; i += lanes) {
      sum = add_modulo(sum, terms.get(i), q);
      sums.set(i, sum);
    }
  }
}

void gate(unsigned q, bool negative, traces::Column d, traces::Column b, traces::Column term,
          traces::Column carried, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned gated = (negative ? q - 1 - d.get(i) : d.get(i)) * b.get(i);
    term.set(i, gated);
    carried.set(i, gated + (negative ? b.get(i) : 0));
  }
}

void add_and_subtract(unsigned q, traces::Column x, traces::Column y, traces::Column sum,
                      traces::Column difference, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    sum.set(i, add_modulo(x.get(i), y.get(i), q));
    difference.set(i, add_modulo(x.get(i), q - y.get(i), q));
  }
}

}  // namespace

Kernels kernels_for(const MultiplierConfig& config) {
  if (!config.plain && config.ring.q <= 1U << 14) return vector_kernels();
  return {hold, spread, multiply, split_signs, apply_signs, accumulate, gate, add_and_subtract};
}

}  // namespace ringvp::models
