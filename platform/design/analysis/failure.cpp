#include "platform/design/analysis/failure.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ringvp::platform {
namespace {

constexpr models::Ring kMlKemRing{256, 3329};

// The share of the two message bits that this much noise turns.
double wrong_bits(models::Ring ring, int noise) {
  const int quarter = static_cast<int>(ring.q / 4);
  const auto decode = [&](int value) {
    const int centred = ring.centre(ring.residue(value));
    return centred < -quarter || centred >= quarter;
  };
  return (decode(noise) + !decode(noise + static_cast<int>(ring.q / 2))) / 2.0;
}

unsigned compress(int value, unsigned bits) {
  return ((kMlKemRing.residue(value) << bits) + kMlKemRing.q / 2) / kMlKemRing.q % (1U << bits);
}
int decompress(unsigned value, unsigned bits) {
  return static_cast<int>((value * kMlKemRing.q + (1U << (bits - 1))) >> bits);
}

models::Distribution compression_noise(unsigned bits) {
  std::vector<int> errors(kMlKemRing.q);
  for (int x = 0; x < static_cast<int>(kMlKemRing.q); ++x) {
    errors[x] = kMlKemRing.centre(kMlKemRing.residue(decompress(compress(x, bits), bits) - x));
  }
  const auto [low, high] = std::ranges::minmax(errors);
  models::Distribution noise{low, std::vector<double>(high - low + 1)};
  for (const int error : errors) noise.probabilities[error - low] += 1.0 / kMlKemRing.q;
  return noise;
}

models::Distribution centred_binomial(unsigned eta) {
  return models::distribution_of({models::NoiseKind::binomial, std::sqrt(eta / 2.0), 2});
}

// The smallest of these, 16^-1024, is far below a double.
using Shares = std::vector<long double>;

Shares convolved(const Shares& shares, const std::array<long double, 3>& taps) {
  Shares result(shares.size() + 2);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto at = [&](std::size_t index) { return index < shares.size() ? shares[index] : 0; };
    result[i] = taps[0] * at(i) + taps[1] * at(i - 1) + taps[2] * at(i - 2);
  }
  return result;
}

}  // namespace

double log2_lwe_failure(models::Ring ring, const models::Distribution& noise, int offset) {
  return log2_expected_loss({{product_of(noise, noise), 2 * ring.n}, {noise}},
                            [&](int sum) { return wrong_bits(ring, sum - offset); });
}

// Coefficient j of e1 r1 + e2 r2 adds j + 1 pairs of products of bits and subtracts n - 1 - j. With
// P for the distribution of a pair and M for that of 2 minus a pair, the sum over all j of
// P^j M^(n-1-j) follows by Horner's rule, if each P is moved up by 1.
double log2_binary_failure(models::Ring ring) {
  constexpr std::array<long double, 3> kAdded = {9 / 16.0L, 6 / 16.0L, 1 / 16.0L};
  constexpr std::array<long double, 3> kSubtracted = {kAdded[2], kAdded[1], kAdded[0]};
  Shares power = {1};
  Shares sum = {1};
  for (unsigned j = 1; j < ring.n; ++j) {
    power = convolved(power, kAdded);
    sum = convolved(sum, kSubtracted);
    sum.push_back(0);
    for (std::size_t i = 0; i < power.size(); ++i) sum[i + j] += power[i];
  }
  sum = convolved(convolved(sum, kAdded), {0.5L, 0.5L, 0});  // the pair of x^0, and e3

  // Entry i is a noise of i - j - 2 (n - 1 - j), from which the decoder takes j - (n - 3) / 2.
  const int n = static_cast<int>(ring.n);
  long double failure = 0;
  for (int noise = (n - 3) / 2 - 2 * (n - 1); const long double share : sum) {
    failure += share * wrong_bits(ring, noise++);
  }
  return static_cast<double>(std::log2(failure / n));
}

// The noise is e y - s (e1 + the compression of u) + e2 + the compression of v.
std::vector<NoiseTerm> ml_kem_noise(MlKemParameters parameters) {
  const models::Distribution secret = centred_binomial(parameters.eta1);
  const models::Distribution error = centred_binomial(parameters.eta2);
  const models::Distribution on_u = sum_of(error, compression_noise(parameters.du));
  const models::Distribution on_v = sum_of(error, compression_noise(parameters.dv));
  const models::Distribution products =
      sum_of(product_of(secret, secret), product_of(secret, on_u));
  return {{products, parameters.rank * kMlKemRing.n}, {on_v}};
}

double log2_ml_kem_failure(MlKemParameters parameters) {
  return log2_expected_loss(ml_kem_noise(parameters), [](int noise) {
    return (compress(noise, 1) + 1 - compress(noise + decompress(1, 1), 1)) / 2.0;
  });
}

}  // namespace ringvp::platform
