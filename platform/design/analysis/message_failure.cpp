// Chances are natural logarithms here, and noise is measured in quarters of the modulus.
#include "platform/design/analysis/message_failure.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <vector>

#include "platform/design/analysis/logarithms.h"

namespace ringvp::platform {
namespace {

using std::numbers::ln2, std::numbers::pi, std::numbers::sqrt2;

constexpr double kNegligible = -30;

double gaussian_tail(double z) {
  constexpr double kLastForErfc = 35;
  return z < kLastForErfc ? std::log(std::erfc(z / sqrt2) / 2)
                          : -z * z / 2 - std::log(z * std::sqrt(2 * pi)) - 1 / (z * z);
}

// The bit turns wrong at one quarter, right again at three, and so on round the modulus.
double wrong_bit(double mean, double deviation) {
  mean = std::abs(mean);
  const double nearest = gaussian_tail((1 - mean) / deviation);
  double sum = 0;
  for (int edge = 1, sign = 1; edge == 1 || edge < mean + 8 * deviation; edge += 2, sign = -sign) {
    sum += sign * (std::exp(gaussian_tail((edge - mean) / deviation) - nearest) +
                   std::exp(gaussian_tail((edge + mean) / deviation) - nearest));
  }
  return nearest + std::log(std::clamp(sum, 1e-300, (1 - 1e-12) / std::exp(nearest)));
}

double exactly_wrong(unsigned wrong, unsigned bits, double each) {
  return std::lgamma(bits + 1) - std::lgamma(wrong + 1) - std::lgamma(bits - wrong + 1) +
         wrong * each + (bits - wrong) * std::log1p(-std::exp(each));
}

double too_many_wrong(const NoisyWord& word, double each) {
  double sum = -kInfinity;
  for (unsigned wrong = word.corrects + 1; wrong <= word.bits; ++wrong) {
    const double term = exactly_wrong(wrong, word.bits, each);
    if (term < sum + kNegligible) break;
    sum = log_sum(sum, term);
  }
  return std::min(sum, 0.0);
}

// One value of what the bits share, and the noise of each bit then, up to a common scale.
struct Condition {
  double weight, mean, deviation;
};
using Conditions = std::vector<Condition>;

template <typename Chance>
double mean_over(const Conditions& conditions, double scale, Chance of_wrong_bit) {
  double sum = -kInfinity, weights = -kInfinity;
  for (const auto& [weight, mean, deviation] : conditions) {
    sum = log_sum(sum, weight + of_wrong_bit(wrong_bit(scale * mean, scale * deviation)));
    weights = log_sum(weights, weight);
  }
  return sum - weights;
}

// At the largest scale a bit is as good as random.
double scale_for(const NoisyWord& word, const Conditions& conditions) {
  double low = 1e-12, high = 4;
  while (high > low * (1 + 1e-9)) {
    const double middle = std::sqrt(low * high);
    const double per_bit = mean_over(conditions, middle, std::identity());
    (per_bit < word.log2_failure_per_bit * ln2 ? low : high) = middle;
  }
  return low;
}

double log2_failure_over(const NoisyWord& word, const Conditions& conditions) {
  return mean_over(conditions, scale_for(word, conditions),
                   [&](double each) { return too_many_wrong(word, each); }) /
         ln2;
}

// A condition rarer than this adds less than independent errors do.
double least_weight(const NoisyWord& word) {
  return too_many_wrong(word, word.log2_failure_per_bit * ln2) + kNegligible;
}

// One value's square under the distribution P(x) exp(theta x^2 - log_scale).
struct TiltedSquare {
  TiltedSquare(const models::Distribution& noise, double theta) {
    const double pivot = theta > 0 ? noise.max() * noise.max() : 0;  // so nothing overflows
    double total = 0, second = 0;
    for (int x = noise.min; const double plain : noise.probabilities) {
      const double square = x * x;
      const double share = plain * std::exp(theta * (square - pivot));
      total += share;
      mean += share * square;
      second += share * square * square;
      ++x;
    }
    mean /= total;
    variance = second / total - mean * mean;
    log_scale = std::log(total) + theta * pivot;
  }

  double mean = 0, variance = 0, log_scale = 0;
};

// Entry k is the chance of k wrong bits, and the last is that of too many.
using Counts = std::vector<long double>;

Counts counts_in(unsigned bits, unsigned corrects, double each) {
  Counts counts(corrects + 2);
  for (unsigned wrong = 0; wrong <= bits; ++wrong) {
    counts[std::min(wrong, corrects + 1)] +=
        std::exp(static_cast<long double>(exactly_wrong(wrong, bits, each)));
  }
  return counts;
}

// The walk on a grid, in stretches of bits within which it stands still.
class Walk {
 public:
  explicit Walk(const NoisyWord& word) : word_(word), size_(word.corrects + 2) {
    constexpr double kShare = 2.0 / 3;
    const double deviation = scale_for(word, {{0, 0, 1}});
    // The grid must resolve a step of the walk, so rarer errors are followed in fewer stretches.
    const double reach = 1 / deviation + 3;
    const double spacing = std::max(0.4, reach / kMostPlaces);
    const auto stretches = static_cast<unsigned>(
        std::clamp(4 * kShare * std::pow(1.2 / spacing, 2), 2.0, static_cast<double>(word.bits)));
    const int places = static_cast<int>(std::ceil(reach / spacing));
    for (int place = -places; place <= places; ++place)
      each_.push_back(wrong_bit(place * spacing * deviation, std::sqrt(1 - kShare) * deviation));
    for (std::size_t distance = 0; distance < each_.size(); ++distance) {
      const long double step = static_cast<double>(distance) * spacing;
      steps_.push_back(std::exp(-step * step * stretches / (8 * kShare)));
    }
    for (unsigned i = 0; i < stretches; ++i) {
      const unsigned bits = (i + 1) * word.bits / stretches - i * word.bits / stretches;
      lengths_.push_back(bits);
      for (std::vector<Counts>& table = counts_[bits]; table.size() < each_.size();)
        table.push_back(counts_in(bits, word.corrects, each_[table.size()]));
    }
  }

  // What the grid makes of one bit's chance is corrected to the exact one.
  [[nodiscard]] double log2_failure() const {
    long double failing = 0, wrong_bits = 0;
    for (std::size_t start = 0; 2 * start < each_.size(); ++start) {
      const Counts counts = from(start);
      const int with_mirror = 2 * start + 1 == each_.size() ? 1 : 2;
      failing += with_mirror * counts.back();
      wrong_bits += with_mirror * std::reduce(counts.begin(), counts.end()) *
                    std::exp(static_cast<long double>(each_[start]));
    }
    return std::min(
        0.0, word_.log2_failure_per_bit + static_cast<double>(std::log2(failing / wrong_bits)));
  }

 private:
  static constexpr double kMostPlaces = 32;  // on each side

  // Sums over the paths from a place to its mirror image.
  [[nodiscard]] Counts from(std::size_t start) const {
    Counts paths(each_.size() * size_);
    paths[start * size_] = 1;
    for (const unsigned bits : lengths_) paths = through(paths, counts_.at(bits));
    const auto end = paths.end() - static_cast<std::ptrdiff_t>(start * size_);
    return {end - static_cast<std::ptrdiff_t>(size_), end};
  }

  // The paths take a step, and meet the next stretch's errors.
  [[nodiscard]] Counts through(const Counts& paths, const std::vector<Counts>& errors) const {
    Counts next(paths.size());
    for (std::size_t to = 0; to < each_.size(); ++to) {
      for (std::size_t wrong = 0; wrong < size_; ++wrong) {
        long double arriving = 0;
        for (std::size_t at = 0; at < each_.size(); ++at)
          arriving += paths[at * size_ + wrong] * steps_[std::max(at, to) - std::min(at, to)];
        for (std::size_t more = 0; more < size_; ++more)
          next[to * size_ + std::min(wrong + more, size_ - 1)] += arriving * errors[to][more];
      }
    }
    return next;
  }

  NoisyWord word_;
  std::size_t size_;
  std::vector<double> each_;        // a bit's chance to be wrong, at each place
  std::vector<long double> steps_;  // by their distance
  std::vector<unsigned> lengths_;
  std::map<unsigned, std::vector<Counts>> counts_;  // by a stretch's length, and its place
};

bool never_fails(const NoisyWord& word) { return std::isinf(word.log2_failure_per_bit); }

}  // namespace

double log2_failure_if_independent(const NoisyWord& word) {
  return too_many_wrong(word, word.log2_failure_per_bit * ln2) / ln2;
}

// Each step of the tilt moves the sum by half a deviation, so the saddle-point approximation gives
// its weight as a plain exponential.
double log2_failure_given_norms(const NoisyWord& word, const models::Distribution& noise,
                                unsigned count, double exponent) {
  if (never_fails(word)) return -kInfinity;
  const double usual = TiltedSquare(noise, 0).mean;
  Conditions conditions = {{0, 0, 1}};
  for (const int side : {-1, 1}) {
    const double least = side < 0 ? kNegligible : least_weight(word);
    TiltedSquare square(noise, 0);
    for (double theta = 0, weight = 0; weight > least && square.variance > 1e-6;) {
      theta += side / (2 * std::sqrt(count * square.variance));
      square = TiltedSquare(noise, theta);
      weight = count * (square.log_scale - theta * square.mean);
      conditions.push_back({weight, 0, std::pow(std::max(square.mean / usual, 1e-6), exponent)});
    }
  }
  return log2_failure_over(word, conditions);
}

double log2_failure_given_offset(const NoisyWord& word) {
  if (never_fails(word)) return -kInfinity;
  constexpr double kShare = 1.0 / 3, kStep = 0.25;
  const double least = least_weight(word);
  Conditions conditions;
  for (int i = 0; conditions.empty() || conditions.back().weight > least; ++i) {
    const double offset = (i + 0.5) * kStep;
    conditions.push_back({-offset * offset / 2, offset * std::sqrt(kShare), std::sqrt(1 - kShare)});
  }
  return log2_failure_over(word, conditions);
}

double log2_failure_given_walk(const NoisyWord& word) {
  return never_fails(word) ? -kInfinity : Walk(word).log2_failure();
}

}  // namespace ringvp::platform
