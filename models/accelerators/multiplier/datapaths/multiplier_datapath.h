#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "models/block/datapath.h"
#include "models/lattice/ring.h"

namespace ringvp::models {

struct MultiplierConfig {
  Ring ring;
  std::string kind;
  unsigned magnitude_bits = 0;  // where the kind has them
  unsigned lanes = 1;
  unsigned point_size = 1;  // With 2, `ntt` stops a layer early, and each point is a pair.
  bool plain = false;       // This leaves out the vector code, which is held to what remains.
};

// W = +-D * B + U + V. Polynomials have n values below q; an empty U or V is left out. B and V
// count only as far as the kind's SmallFormat holds them.
struct Multiplication {
  enum class Command { multiply, transform, inverse, base_multiply, erase };
  Command command = Command::multiply;
  bool negate = false;
  ConstPolynomial d, b, u, v;
  Polynomial w;  // may be U or V; may be D only for `transform` and `inverse`; never B
  std::vector<Polynomial> erased;  // the only operands of `erase`
};

class MultiplierDatapath : public Datapath {
 public:
  // Returns the cycles that the operation takes.
  virtual Cycles start(const Multiplication& operation) = 0;

 protected:
  using Datapath::Datapath;
};

struct MultiplierKind {
  std::string_view name;
  SmallFormat::Kind small;  // `sign_magnitude` kinds use MultiplierConfig::magnitude_bits
  bool has_lanes;
  // Why the kind cannot be built like this, and what would work. May be null.
  std::optional<std::string> (*refusal)(const MultiplierConfig&);
  std::unique_ptr<MultiplierDatapath> (*make)(const MultiplierConfig&);
};

// Each architecture's source file defines this for a tag of its own, which the table of kinds
// names.
template <typename Architecture>
std::unique_ptr<MultiplierDatapath> build(const MultiplierConfig& config);

std::span<const MultiplierKind> multiplier_kinds();

// The name must be that of a kind.
const MultiplierKind& multiplier_kind(std::string_view name);

}  // namespace ringvp::models
