#include "models/accelerators/sampler/datapaths/sampler_datapath.h"

#include <cmath>
#include <random>

#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

using Command = Sampling::Command;
using Coefficients = std::vector<Coefficient>;

constexpr std::array<std::uint32_t, 5> kSeed = {0x9e3779b9, 0x7f4a7c15, 0xf39cc060, 0x5cedc834, 77};

// Centred values, from as many operations as it takes.
std::vector<int> draw(const SamplerConfig& config, Command command, std::size_t count) {
  const auto sampler = make_sampler(config);
  sampler->advance(sampler->start({Command::seed, {}, kSeed}));
  std::vector<int> values;
  while (values.size() < count) {
    Coefficients target(config.ring.n, 0xffff);
    sampler->advance(sampler->start({command, target}));
    REQUIRE(*std::ranges::max_element(target) < config.ring.q);
    for (const Coefficient value : target) values.push_back(config.ring.centre(value));
  }
  return values;
}

// Pearson's statistic as a normal deviate (Wilson and Hilferty). Rare values share one cell.
double misfit(const std::vector<int>& values, const Distribution& expected) {
  std::vector<double> counts(expected.probabilities.size());
  for (const int value : values) ++counts.at(value - expected.min);
  double sum = 0;
  double cells = 0;
  double rare_excess = 0;
  double rare_mean = 1;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double mean = expected.probabilities[i] * values.size();
    if (mean < 10) {
      rare_excess += counts[i] - mean;
      rare_mean += mean;
    } else {
      sum += (counts[i] - mean) * (counts[i] - mean) / mean;
      ++cells;
    }
  }
  sum += rare_excess * rare_excess / rare_mean;
  return (std::cbrt(sum / cells) - 1 + 2 / (9 * cells)) / std::sqrt(2 / (9 * cells));
}

// The correlation of values `lag` apart, in standard errors.
double dependence(const std::vector<int>& values, std::size_t lag) {
  double mean = 0;
  for (const int value : values) mean += value;
  mean /= values.size();
  double variance = 0;
  double covariance = 0;
  for (std::size_t i = lag; i < values.size(); ++i) {
    variance += (values[i] - mean) * (values[i] - mean);
    covariance += (values[i] - mean) * (values[i - lag] - mean);
  }
  return std::abs(covariance / variance) * std::sqrt(values.size());
}

TEST_CASE("each sampler follows its distribution, and neighbours are independent") {
  const Noise noise =
      GENERATE(Noise{NoiseKind::cdt, 4.51, 5}, Noise{NoiseKind::cdt, 4.51, 3},
               Noise{NoiseKind::cdt, 16, 7}, Noise{NoiseKind::binomial, 4.51, 4},
               Noise{NoiseKind::binomial, 1.24, 2}, Noise{NoiseKind::binomial, 9, 6},
               Noise{NoiseKind::table, 4.51, 5}, Noise{NoiseKind::binary, 0.5, 1});
  const auto generator = GENERATE(GeneratorKind::lfsr, GeneratorKind::trivium);
  const unsigned lanes = GENERATE(1, 16);
  CAPTURE(noise.kind, noise.sigma, generator, lanes);
  std::vector<int> values = draw({{200, 7681}, noise, generator, lanes}, Command::noise, 100000);
  CHECK(misfit(values, distribution_of(noise)) < 4);
  for (const unsigned lag : {1U, 2U, lanes}) CHECK(dependence(values, lag) < 4);
  for (int& value : values) value = std::abs(value);
  for (const unsigned lag : {1U, 2U, lanes}) CHECK(dependence(values, lag) < 4);
}

TEST_CASE("the test of a distribution notices a deviation that is 2% off") {
  const auto values = draw({{256, 7681}, {NoiseKind::cdt, 4.6, 5}}, Command::noise, 100000);
  CHECK(misfit(values, distribution_of({NoiseKind::binomial, 4.51, 6})) > 4);
}

TEST_CASE("uniform values are unbiased for any modulus") {
  const unsigned q = GENERATE(65, 256, 2053, 7681);
  const auto generator = GENERATE(GeneratorKind::lfsr, GeneratorKind::trivium);
  const SamplerConfig config{{200, q}, {NoiseKind::binomial, 1, 2}, generator, GENERATE(1U, 16U)};
  const std::vector<int> values = draw(config, Command::uniform, 100000);
  CHECK(misfit(values, {-static_cast<int>(q / 2), std::vector<double>(q, 1.0 / q)}) < 4);
  CHECK(dependence(values, 1) < 4);
}

TEST_CASE("noise takes a cycle for each row, after the pipeline has filled") {
  Coefficients target(256);
  const auto cycles = [&](Noise noise, unsigned lanes) {
    return make_sampler({{256, 7681}, noise, GeneratorKind::lfsr, lanes})
        ->start({Command::noise, target});
  };
  CHECK(cycles({NoiseKind::cdt, 4.51, 5}, 1) == 256 + 6);
  CHECK(cycles({NoiseKind::binomial, 1.24, 2}, 4) == 64 + 3);
  CHECK(cycles({NoiseKind::table, 4.51, 5}, 256) == 1 + 2);
  CHECK(cycles({NoiseKind::binary, 0.5, 1}, 1) == 256 + 1);
}

TEST_CASE("how a sampler's cycles are split changes neither values nor toggles") {
  std::mt19937 random(1);
  for (int turn = 0; turn < 100; ++turn) {
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    const bool ml_kem = turn % 5 == 4;
    const SamplerConfig config{
        ml_kem ? Ring{256, 3329} : Ring{16 + 8 * below(40), 256 + below(16'000'000 >> below(12))},
        {static_cast<NoiseKind>(turn % 4), 0.5 + below(63) / 4.0, 1 + below(7)},
        ml_kem ? GeneratorKind::none : static_cast<GeneratorKind>(below(2)),
        1U << below(5)};
    const auto whole = make_sampler(config);
    const auto split = make_sampler(config);
    std::vector<std::uint8_t> stream(192);
    for (std::uint8_t& byte : stream) byte = random();
    for (int step = 0; step < 6; ++step) {
      const auto command = static_cast<Command>(ml_kem ? 3 + below(2) : step == 0 ? 0 : below(3));
      Coefficients expected(config.ring.n);
      Coefficients target(config.ring.n);
      whole->advance(whole->start({command, expected, kSeed, stream}));
      for (Cycles left = split->start({command, target, kSeed, stream}); left != 0;) {
        const Cycles part = std::min<Cycles>(left, 1 + below(9));
        split->advance(part);
        left -= part;
      }
      REQUIRE(target == expected);
      REQUIRE(std::ranges::equal(split->probe().counts(), whole->probe().counts()));
    }
  }
}

TEST_CASE("the stream commands are algorithms 7 and 8 of FIPS 203") {
  constexpr Ring kRing{256, 3329};
  const auto sampler =
      make_sampler({.ring = kRing, .generator = GeneratorKind::none, .lanes = GENERATE(1U, 4U)});
  std::mt19937 random(1);
  std::vector<std::uint8_t> bytes(192);
  Coefficients target(256);

  for (const unsigned eta : {2, 3}) {
    for (std::uint8_t& byte : bytes) byte = random();
    Coefficients expected;
    for (unsigned bit = 0; expected.size() < 256;) {
      int sum = 0;
      for (unsigned j = 0; j < 2 * eta; ++j, ++bit) {
        sum += (j < eta ? 1 : -1) * (bytes[bit / 8] >> bit % 8 & 1);
      }
      expected.push_back(kRing.residue(sum));
    }
    sampler->advance(sampler->start({Command::stream_binomial, target, {}, bytes, eta}));
    REQUIRE(target == expected);
  }

  bytes.resize(168);
  Coefficients expected;
  while (expected.size() < 256) {
    const auto fill = static_cast<unsigned>(expected.size());
    for (std::uint8_t& byte : bytes) byte = random();
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
      for (const unsigned d :
           {bytes[i] + 256 * (bytes[i + 1] % 16), bytes[i + 1] / 16 + 16 * bytes[i + 2]}) {
        if (d < kRing.q && expected.size() < 256) expected.push_back(d);
      }
    }
    sampler->advance(sampler->start({Command::stream_uniform, target, {}, bytes, 2, fill}));
    REQUIRE(sampler->fill() == expected.size());
  }
  REQUIRE(target == expected);
}

}  // namespace
}  // namespace ringvp::models
