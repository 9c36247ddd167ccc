#pragma once

#include <cstddef>
#include <cstdint>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/accelerators/multiplier/datapaths/reducer.h"

// The multipliers' arithmetic, over a probe's columns. Lane k in cycle c is at c * lanes + k.
// Registers follow their inputs, so only logic is computed here.
namespace ringvp::models {

// A multiplier and the rtl/reducer.sv behind it. Without reduction, it ends at `product`.
struct ProductColumns {
  Reducer reducer;
  traces::Column left, right, product_next, product, rest_next, rest, quotient, residue_next;
};

// The MAC's signs, which travel beside its products.
struct SignColumns {
  Reducer reducer;
  std::size_t lanes;
  unsigned stages;  // from the operand registers to the one before `negative`
  traces::Column b_data, residue, b, term_next;
  const std::uint16_t* flip;  // These products change sign whatever B's own sign is.
  std::uint16_t *signs, *negative;
  std::uint16_t* scratch;  // as long as a column, with room for `stages` cycles before it
};

// Counts are of values, not cycles. Each kernel may write up to Column::kSlack values too many.
struct Kernels {
  // Continues the `lanes` values before `column`.
  void (*hold_plane)(std::uint16_t* column, std::size_t count, std::size_t lanes);
  // Gives lane k in cycle c the value at c + k * skew, for a skew of 0 or 1. It reads up to 8
  // values past the last that it needs.
  void (*spread_plane)(const std::uint16_t* line, std::uint16_t* column, std::size_t cycles,
                       std::size_t lanes, std::size_t skew);
  void (*multiply)(const ProductColumns& columns, std::size_t first, std::size_t count);
  // Fills `b` and `signs`.
  void (*split_signs)(const SignColumns& columns, std::size_t count);
  // Fills `negative` and `term_next`.
  void (*apply_signs)(const SignColumns& columns, std::size_t count);
  // Each lane's running sum of `terms` modulo q, starting from its `initial`.
  void (*accumulate)(unsigned q, std::size_t lanes, traces::Column initial, traces::Column terms,
                     traces::Column sums, std::size_t count);
  // The AND gates of the binary multipliers. A negative term is the complement of D, and a carry
  // into the adder; `carried` includes that carry.
  void (*gate)(unsigned q, bool negative, traces::Column d, traces::Column b, traces::Column term,
               traces::Column carried, std::size_t count);
  void (*add_and_subtract)(unsigned q, traces::Column x, traces::Column y, traces::Column sum,
                           traces::Column difference, std::size_t count);

  // Values are moved a plane at a time.
  void hold(traces::Column column, std::size_t count, std::size_t lanes) const {
    for (unsigned i = 0; i < column.planes(); ++i) hold_plane(column.plane(i), count, lanes);
  }
  void spread(traces::Column line, traces::Column column, std::size_t cycles, std::size_t lanes,
              std::size_t skew) const {
    for (unsigned i = 0; i < column.planes(); ++i)
      spread_plane(line.plane(i), column.plane(i), cycles, lanes, skew);
  }
  void fill(traces::Column column, std::size_t count, Coefficient value) const {
    if (count == 0) return;
    column.set(0, value);
    hold(column + 1, count - 1, 1);
  }
};

// These are for the host's vector unit, whose 16-bit lanes hold Barrett's remainder only for q up
// to 2^14.
Kernels vector_kernels();

// Gives the vector kernels where they serve, and otherwise the plain ones, which define them.
Kernels kernels_for(const MultiplierConfig& config);

}  // namespace ringvp::models
