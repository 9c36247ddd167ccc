#pragma once

#include <cstddef>
#include <cstdint>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/accelerators/multiplier/datapaths/reducer.h"
#include "models/accelerators/multiplier/datapaths/wide_column.h"

// The multipliers' arithmetic, over a probe's columns. Lane k in cycle c is at c * lanes + k.
// Registers follow their inputs, so only logic is computed here.
namespace ringvp {

// A multiplier and the rtl/reducer.v behind it. Without reduction, it ends at `product`.
struct ProductColumns {
  Reducer reducer;
  const std::uint16_t *left, *right;
  WideColumn product_next, product, rest_next, rest;
  std::uint16_t *quotient, *residue_next;
};

// The MAC's signs, which travel beside its products.
struct SignColumns {
  Reducer reducer;
  std::size_t lanes;
  unsigned stages;  // from the operand registers to the one before `negative`
  // `flip` says which products change sign whatever B's own sign is.
  const std::uint16_t *b_data, *flip, *residue;
  std::uint16_t *b, *signs, *negative, *term_next;
  std::uint16_t* scratch;  // as long as a column, with room for `stages` cycles before it
};

// Counts are of values, not cycles. Each kernel may write up to Probe::kSlack values too many.
struct Kernels {
  using In = const std::uint16_t*;
  using Out = std::uint16_t*;

  // Continues the `lanes` values before `column`.
  void (*hold)(Out column, std::size_t count, std::size_t lanes);
  // Gives lane k in cycle c the value at c + k * skew, for a skew of 0 or 1. Reads 8 too many.
  void (*spread)(In line, Out column, std::size_t cycles, std::size_t lanes, std::size_t skew);
  void (*multiply)(const ProductColumns& columns, std::size_t first, std::size_t count);
  // Fills `b` and `signs`.
  void (*split_signs)(const SignColumns& columns, std::size_t count);
  // Fills `negative` and `term_next`.
  void (*apply_signs)(const SignColumns& columns, std::size_t count);
  // Each lane's running sum of `terms` modulo q, starting from its `initial`.
  void (*accumulate)(unsigned q, std::size_t lanes, In initial, In terms, Out sums,
                     std::size_t count);
  // The AND gates of the binary multipliers. A negative term is the complement of D, and a carry
  // into the adder; `carried` includes that carry.
  void (*gate)(unsigned q, bool negative, In d, In b, Out term, Out carried, std::size_t count);
  void (*add_and_subtract)(unsigned q, In x, In y, Out sum, Out difference, std::size_t count);

  void fill(Out column, std::size_t count, std::uint16_t value) const {
    if (count == 0) return;
    column[0] = value;
    hold(column + 1, count - 1, 1);
  }
};

// For the host's vector unit. Its 16-bit lanes hold Barrett's remainder only for q up to 2^14.
Kernels vector_kernels();

// Those, where they serve; otherwise the plain ones, which define them.
Kernels kernels_for(const MultiplierConfig& config);

}  // namespace ringvp
