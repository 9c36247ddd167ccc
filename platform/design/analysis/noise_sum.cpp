// A sum's distribution is a product of Fourier transforms, but rounding drowns all of it below
// 1e-16 of its peak. So each term is first tilted: P(x) is multiplied by exp(theta x). Tilting
// commutes with convolution, and the right theta moves the peak onto the tail that matters.
#include "platform/design/analysis/noise_sum.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

#include "platform/design/analysis/logarithms.h"

namespace ringvp::platform {
namespace {

using Spectrum = std::vector<std::complex<double>>;

// The standard operator is a library call, for the sake of infinities.
std::complex<double> times(std::complex<double> a, std::complex<double> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

// Transforms of one length, a power of two. A spectrum is only ever multiplied point by point, so
// it stays in bit-reversed order.
class Fourier {
 public:
  explicit Fourier(std::size_t length) : roots_(length / 2) {
    for (std::size_t i = 0; i < roots_.size(); ++i) {
      roots_[i] = std::polar(1.0, -2 * std::numbers::pi * i / length);
    }
  }
  void forward(Spectrum& x) const {
    for (std::size_t half = roots_.size(); half != 0; half /= 2) {
      each_pair(x, half, [](auto& low, auto& high, auto root) {
        high = times(std::exchange(low, low + high) - high, root);
      });
    }
  }
  // Leaves the values multiplied by the length.
  void inverse(Spectrum& x) const {
    for (std::size_t half = 1; half <= roots_.size(); half *= 2) {
      each_pair(x, half, [](auto& low, auto& high, auto root) {
        const auto turned = times(high, std::conj(root));
        high = std::exchange(low, low + turned) - turned;
      });
    }
  }

 private:
  template <typename Butterfly>
  void each_pair(Spectrum& x, std::size_t half, Butterfly butterfly) const {
    const std::size_t stride = roots_.size() / half;
    for (std::size_t group = 0; group < x.size(); group += 2 * half) {
      for (std::size_t i = 0; i < half; ++i) {
        butterfly(x[group + i], x[group + half + i], roots_[i * stride]);
      }
    }
  }

  Spectrum roots_;
};

// The sum under P(x) exp(theta x - log_scale), which is a distribution again.
struct TiltedSum {
  TiltedSum(std::vector<NoiseTerm> plain, double theta) : terms(std::move(plain)), theta(theta) {
    for (auto& [distribution, count] : terms) {
      const int pivot = theta < 0 ? distribution.min : distribution.max();  // so nothing overflows
      double total = 0;
      for (int x = distribution.min; double& share : distribution.probabilities) {
        if (share != 0) total += share *= std::exp(theta * (x - pivot));
        ++x;
      }
      for (double& share : distribution.probabilities) share /= total;
      log_scale += count * (std::log(total) + theta * pivot);
      mean += count * distribution.mean();
      variance += count * std::pow(distribution.sigma(), 2);
    }
  }

  // Entry x mod length is the probability of x, for all x near enough to the mean to have any.
  [[nodiscard]] std::vector<double> wrapped() const {
    std::size_t widest = 0;
    for (const NoiseTerm& term : terms) {
      widest = std::max(widest, term.distribution.probabilities.size());
    }
    const std::size_t length =
        std::bit_ceil(static_cast<std::size_t>(16 * std::sqrt(variance)) + 2 * widest + 32);
    const Fourier fourier(length);
    Spectrum sum(length, 1.0 / length);
    for (const auto& [distribution, count] : terms) {
      Spectrum one(length);
      for (int x = distribution.min; const double share : distribution.probabilities) {
        one[x++ & (length - 1)] = share;
      }
      fourier.forward(one);
      const double negligible = std::pow(1e-60, 1.0 / count);  // whose power would be denormal
      for (std::size_t i = 0; i < length; ++i) {
        sum[i] = std::norm(one[i]) < negligible ? 0 : times(sum[i], power(one[i], count));
      }
    }
    fourier.inverse(sum);
    std::vector<double> shares(length);
    std::ranges::transform(sum, shares.begin(), [](auto share) { return share.real(); });
    return shares;
  }

  static std::complex<double> power(std::complex<double> base, unsigned exponent) {
    std::complex<double> result = 1;
    for (; exponent != 0; exponent /= 2, base = times(base, base)) {
      if (exponent % 2 != 0) result = times(result, base);
    }
    return result;
  }

  std::vector<NoiseTerm> terms;
  double theta;
  double log_scale = 0;
  double mean = 0;
  double variance = 0;
};

// Within half a deviation, or half a step, of the target. The mean grows with theta.
TiltedSum tilted_to(const TiltedSum& plain, int target) {
  const int side = target < plain.mean ? -1 : 1;
  double too_small = 0;
  double too_large = kInfinity;
  for (double size = 0.5 / std::sqrt(plain.variance + 1);;) {
    TiltedSum sum(plain.terms, side * size);
    const double excess = side * (sum.mean - target);
    if (std::abs(excess) <= std::max(1.0, std::sqrt(sum.variance)) / 2) return sum;
    (excess < 0 ? too_small : too_large) = size;
    size = too_large == kInfinity ? 2 * size : (too_small + too_large) / 2;
    if (size < 1e-12) return sum;
  }
}

// The natural logarithm of the loss from `first` to `last`, which lie on one side of the mean.
double log_tail(const TiltedSum& plain, int first, int last, int step,
                const std::function<double(int)>& loss) {
  while (step * (last - first) >= 0 && loss(first) == 0) first += step;
  if (step * (last - first) < 0) return -kInfinity;
  const TiltedSum sum = tilted_to(plain, first);
  const std::vector<double> shares = sum.wrapped();
  const int count = std::min<int>(shares.size() / 2, step * (last - first) + 1);
  const double decay = std::exp(-sum.theta * step);
  double total = 0;
  double untilt = 1;
  for (int i = 0, x = first; i < count && untilt > 1e-30; ++i, x += step) {
    total += loss(x) * shares[x & (shares.size() - 1)] * untilt;
    untilt *= decay;
  }
  return total > 0 ? std::log(total) + sum.log_scale - sum.theta * first : -kInfinity;
}

template <typename Operation>
models::Distribution combined(const models::Distribution& left, const models::Distribution& right,
                              Operation operation) {
  const auto [low, high] =
      std::minmax({operation(left.min, right.min), operation(left.min, right.max()),
                   operation(left.max(), right.min), operation(left.max(), right.max())});
  models::Distribution result{low, std::vector<double>(high - low + 1)};
  for (int x = left.min; x <= left.max(); ++x) {
    for (int y = right.min; y <= right.max(); ++y) {
      result.probabilities[operation(x, y) - low] +=
          left.probabilities[x - left.min] * right.probabilities[y - right.min];
    }
  }
  return result;
}

}  // namespace

models::Distribution product_of(const models::Distribution& left,
                                const models::Distribution& right) {
  return combined(left, right, std::multiplies<>());
}

models::Distribution sum_of(const models::Distribution& left, const models::Distribution& right) {
  return combined(left, right, std::plus<>());
}

double log2_expected_loss(const std::vector<NoiseTerm>& terms,
                          const std::function<double(int)>& loss) {
  int lowest = 0;
  int highest = 0;
  for (const auto& [distribution, count] : terms) {
    lowest += static_cast<int>(count) * distribution.min;
    highest += static_cast<int>(count) * distribution.max();
  }
  const TiltedSum plain(terms, 0);
  const int above = static_cast<int>(std::floor(plain.mean)) + 1;
  return log_sum(log_tail(plain, above, highest, 1, loss),
                 log_tail(plain, above - 1, lowest, -1, loss)) /
         std::numbers::ln2;
}

}  // namespace ringvp::platform
