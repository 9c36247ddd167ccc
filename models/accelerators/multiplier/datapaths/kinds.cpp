#include <algorithm>
#include <array>
#include <stdexcept>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/accelerators/multiplier/datapaths/roots.h"

namespace ringvp::models {
namespace {

using Refusal = std::optional<std::string>;
using std::to_string;

Refusal signed_refusal(const MultiplierConfig& config) {
  if (config.magnitude_bits >= 1 && config.magnitude_bits < config.ring.bits()) return {};
  return "a signed multiplier for q = " + to_string(config.ring.q) + " has 1 to " +
         to_string(config.ring.bits() - 1) + " magnitude bits, not " +
         to_string(config.magnitude_bits);
}

Refusal transform_refusal(const MultiplierConfig& config) {
  const auto [n, q] = config.ring;
  const std::string needs = "the " + config.kind + " multiplier needs ";
  if (!std::has_single_bit(n)) {
    return needs + "n to be a power of two, such as " + to_string(std::bit_floor(n)) + " or " +
           to_string(std::bit_ceil(n)) + ", not " + to_string(n);
  }
  if (has_transform(config.ring)) return {};
  return needs + "a prime q that is 1 modulo 2n = " + to_string(2 * n) + ", such as " +
         to_string(nearest_transform_modulus(config.ring)) + ", not " + to_string(q);
}

Refusal ntt_refusal(const MultiplierConfig& config) {
  const unsigned most = std::min(32U, config.ring.n / 2);
  if (config.lanes > most) {
    return "the ntt multiplier has at most " + to_string(most) +
           " lanes at n = " + to_string(config.ring.n) + ", not " + to_string(config.lanes);
  }
  MultiplierConfig points = config;
  points.ring.n /= config.point_size;
  return transform_refusal(points);
}

}  // namespace

using enum SmallFormat::Kind;
constexpr std::array kKinds = {
    MultiplierKind{"schoolbook", residue, true, nullptr, build<struct Mac>},
    MultiplierKind{"signed", sign_magnitude, true, signed_refusal, build<struct Mac>},
    MultiplierKind{"binary", bit, false, nullptr, build<struct Binary>},
    MultiplierKind{"binary-shift", bit, false, nullptr, build<struct Binary>},
    MultiplierKind{"fft", residue, false, transform_refusal, build<struct Fft>},
    MultiplierKind{"ntt", residue, true, ntt_refusal, build<struct Ntt>},
};

std::span<const MultiplierKind> multiplier_kinds() { return kKinds; }

const MultiplierKind& multiplier_kind(std::string_view name) {
  for (const MultiplierKind& kind : kKinds) {
    if (kind.name == name) return kind;
  }
  throw std::invalid_argument("no multiplier is called " + std::string(name));
}

}  // namespace ringvp::models
