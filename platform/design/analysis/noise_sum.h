#pragma once

#include <functional>
#include <vector>

#include "models/lattice/noise.h"

namespace ringvp::platform {

// `count` independent values of one distribution.
struct NoiseTerm {
  models::Distribution distribution;
  unsigned count = 1;
};

// The two values are independent.
models::Distribution product_of(const models::Distribution& left,
                                const models::Distribution& right);
models::Distribution sum_of(const models::Distribution& left, const models::Distribution& right);

// The binary logarithm of the mean of `loss` over the sum of all terms, to six digits or more
// however small that mean is; minus infinity if it is 0. The loss is between 0 and 1.
double log2_expected_loss(const std::vector<NoiseTerm>& terms,
                          const std::function<double(int)>& loss);

}  // namespace ringvp::platform
