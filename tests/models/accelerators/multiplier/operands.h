#pragma once

#include <random>
#include <vector>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"

namespace ringvp::models {

// Random polynomials and options for one multiplication. A quarter of the values are extremes.
struct Operands {
  std::vector<Coefficient> d, b, u, v, w;
  bool negate;

  Operands(Ring ring, std::mt19937& random) : w(ring.n), negate(random() % 2 == 0) {
    const auto draw = [&] {
      const unsigned extremes[] = {0, ring.q - 1, ring.q / 2, ring.q - 1};
      std::vector<Coefficient> values(ring.n);
      for (auto& value : values) {
        value = random() % 4 == 0 ? extremes[random() % 4] : random() % ring.q;
      }
      return values;
    };
    d = draw();
    b = draw();
    if (random() % 4 != 0) u = draw();
    if (random() % 4 != 0) v = draw();
  }

  Multiplication operation(Multiplication::Command command = Multiplication::Command::multiply) {
    return {command, negate, d, b, u, v, w};
  }
};

inline SmallFormat format_of(const MultiplierConfig& config) {
  return {multiplier_kind(config.kind).small, config.magnitude_bits};
}

inline std::unique_ptr<MultiplierDatapath> make_multiplier(const MultiplierConfig& config) {
  return multiplier_kind(config.kind).make(config);
}

}  // namespace ringvp::models
