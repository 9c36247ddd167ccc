#include "models/lattice/noise.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace ringvp::models {
namespace {

constexpr unsigned kWidestMagnitude = 7;
constexpr unsigned kLargestMagnitude = (1U << kWidestMagnitude) - 1;
constexpr double kTailScale = 0x1p32;

// Entry m is the weight of the magnitude m, both signs together.
using Magnitudes = std::vector<double>;

double width_of(double sigma) { return sigma * std::sqrt(2 * std::numbers::pi); }
double total(const Magnitudes& weights) {
  return std::accumulate(weights.rbegin(), weights.rend(), 0.0);
}

Magnitudes normalised(Magnitudes weights) {
  const double sum = total(weights);
  for (double& weight : weights) weight /= sum;
  return weights;
}

// rho(|x| + offset) for |x| <= largest.
Magnitudes gaussian(double sigma, unsigned largest, double offset = 0) {
  Magnitudes weights(largest + 1);
  for (unsigned m = 0; m <= largest; ++m) {
    const double z = (m + offset) / sigma;
    weights[m] = (m == 0 ? 1 : 2) * std::exp(-z * z / 2);
  }
  return weights;
}

Magnitudes binomial(unsigned k) {
  Magnitudes weights(k + 1, 1.0);
  double relative = 1;  // C(2k, k + m) / C(2k, k)
  for (unsigned m = 1; m <= k; ++m) {
    relative *= static_cast<double>(k - m + 1) / (k + m);
    weights[m] = 2 * relative;
  }
  return weights;
}

Magnitudes range_table(double sigma) {
  Magnitudes addresses = normalised(gaussian(sigma, tail_cut(sigma)));
  addresses[0] = 0;
  for (double& share : addresses) share = 2 * std::round(1023 * share / 2);
  addresses[0] = 1024 - total(addresses);
  return addresses;
}

std::vector<std::uint32_t> tails_of(const Magnitudes& weights) {
  const Magnitudes shares = normalised(weights);
  std::vector<std::uint32_t> tails(shares.size() - 1);
  double above = 0;
  for (std::size_t m = tails.size(); m > 0; --m) {
    above += shares[m];
    tails[m - 1] = static_cast<std::uint32_t>(std::llround(above * kTailScale));
  }
  std::erase(tails, 0);
  return tails;
}

Magnitudes from_tails(const std::vector<std::uint32_t>& tails) {
  Magnitudes weights;
  double at_least = kTailScale;
  for (const double above : tails) {
    weights.push_back(at_least - above);
    at_least = above;
  }
  weights.push_back(at_least);
  return weights;
}

Magnitudes magnitudes_of(const Noise& noise) {
  switch (noise.kind) {
    case NoiseKind::binomial:
      return binomial(binomial_k(noise.sigma));
    case NoiseKind::rejection:
      return gaussian(noise.sigma, tail_cut(noise.sigma));
    case NoiseKind::devroye:
      return gaussian(noise.sigma, tail_cut(noise.sigma), 0.5);
    default:
      return from_tails(magnitude_tails(noise));
  }
}

}  // namespace

double Distribution::mean() const {
  double sum = 0;
  for (int x = min; x <= max(); ++x) sum += x * probabilities[x - min];
  return sum;
}

double Distribution::sigma() const {
  const double centre = mean();
  double sum = 0;
  for (int x = min; x <= max(); ++x) sum += (x - centre) * (x - centre) * probabilities[x - min];
  return std::sqrt(sum);
}

unsigned binomial_k(double sigma) {
  return static_cast<unsigned>(std::max(1L, std::lround(2 * sigma * sigma)));
}

unsigned tail_cut(double sigma) { return static_cast<unsigned>(std::ceil(2 * width_of(sigma))); }

unsigned natural_magnitude_bits(NoiseKind kind, double sigma) {
  if (kind == NoiseKind::binary) return 1;
  std::size_t largest = tail_cut(sigma);
  // A magnitude matters if a table of 32 bits would hold it.
  if (kind == NoiseKind::cdt || kind == NoiseKind::binomial) {
    largest = tails_of(magnitudes_of({kind, sigma, kWidestMagnitude})).size();
  }
  return std::clamp<unsigned>(std::bit_width(largest), 1, kWidestMagnitude);
}

Distribution distribution_of(const Noise& noise) {
  if (noise.kind == NoiseKind::binary) return {0, {0.5, 0.5}};
  const Magnitudes shares = normalised(magnitudes_of(noise));
  const std::size_t modulus = std::size_t{1} << noise.magnitude_bits;
  Magnitudes kept(std::min(shares.size(), modulus));
  for (std::size_t m = 0; m < shares.size(); ++m) kept[m % modulus] += shares[m];

  const int largest = static_cast<int>(kept.size()) - 1;
  Distribution distribution{-largest, {}};
  for (int x = -largest; x <= largest; ++x) {
    distribution.probabilities.push_back(x == 0 ? kept[0] : kept[std::abs(x)] / 2);
  }
  return distribution;
}

std::vector<std::uint32_t> magnitude_tails(const Noise& noise) {
  if (noise.kind == NoiseKind::cdt) return tails_of(gaussian(noise.sigma, kLargestMagnitude));
  if (noise.kind == NoiseKind::table) return tails_of(range_table(noise.sigma));
  return {};
}

}  // namespace ringvp::models
