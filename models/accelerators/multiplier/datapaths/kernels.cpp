#include "models/accelerators/multiplier/datapaths/kernels.h"

namespace ringvp {
namespace {

using In = Kernels::In;
using Out = Kernels::Out;

void hold(Out column, std::size_t count, std::size_t lanes) {
  const In before = column - lanes;
  for (std::size_t i = 0; i < count; ++i) column[i] = before[i & (lanes - 1)];
}

void spread(In line, Out column, std::size_t cycles, std::size_t lanes, std::size_t skew) {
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
    c.product_next.set(i, std::uint32_t{c.left[i]} * c.right[i] & low_bits(reducer.product_bits()));
    if (reducer.method == Reducer::Method::none) continue;
    c.quotient[i] = reducer.quotient(c.product.get(i));
    c.rest_next.set(i, reducer.rest(c.product.get(i), c.quotient[i]));
    c.residue_next[i] = reducer.residue(c.rest.get(i));
  }
}

void split_signs(const SignColumns& columns, std::size_t count) {
  const SignColumns c = columns;
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned data = (c.b_data - c.lanes)[i];
    const unsigned sign = (data >> c.reducer.factor_bits) ^ c.flip[i];
    c.b[i] = data & low_bits(c.reducer.factor_bits);
    c.signs[i] = ((c.signs - c.lanes)[i] << 1 | sign) & low_bits(c.stages);
  }
}

void apply_signs(const SignColumns& columns, std::size_t count) {
  const SignColumns c = columns;
  for (std::size_t i = 0; i < count; ++i) {
    c.negative[i] = (c.signs - c.lanes)[i] >> (c.stages - 1);
    const unsigned term = c.negative[i] != 0 ? c.reducer.q - c.residue[i] : c.residue[i];
    c.term_next[i] = term & low_bits(c.reducer.bits);
  }
}

void accumulate(unsigned q, std::size_t lanes, In initial, In terms, Out sums, std::size_t count) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    Coefficient sum = initial[lane];
    for (std::size_t i = lane; i < count; i += lanes) {
      sums[i] = sum = add_modulo(sum, terms[i], q);
    }
  }
}

void gate(unsigned q, bool negative, In d, In b, Out term, Out carried, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    term[i] = (negative ? q - 1 - d[i] : d[i]) * b[i];
    carried[i] = term[i] + (negative ? b[i] : 0);
  }
}

void add_and_subtract(unsigned q, In x, In y, Out sum, Out difference, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    sum[i] = add_modulo(x[i], y[i], q);
    difference[i] = add_modulo(x[i], q - y[i], q);
  }
}

}  // namespace

Kernels kernels_for(const MultiplierConfig& config) {
  if (!config.plain && config.ring.q <= 1U << 14) return vector_kernels();
  return {hold, spread, multiply, split_signs, apply_signs, accumulate, gate, add_and_subtract};
}

}  // namespace ringvp
