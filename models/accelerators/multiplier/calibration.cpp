#include "models/accelerators/multiplier/calibration.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace ringvp::models {
namespace {

using Values = std::vector<Coefficient>;

// Draws only on the generator's own output, which is the same in every standard library.
class OperandSource {
 public:
  explicit OperandSource(const MultiplierConfig& config)
      : ring_(config.ring), format_{multiplier_kind(config.kind).small, config.magnitude_bits} {}

  unsigned below(unsigned bound) { return random_() % bound; }

  Values uniform() {
    return fill([&] { return below(ring_.q); });
  }
  Values constant(std::int64_t value) {
    return fill([&] { return value; });
  }

  // A centred binomial as wide as the multiplier is meant for, or bits.
  Values noise() {
    const unsigned bits = format_.magnitude_bits;
    const unsigned coins = bits == 0 || bits > 3 ? 41 : bits == 3 ? 14 : bits == 2 ? 3 : 1;
    return fill([&] {
      int sum = 0;
      for (unsigned coin = 0; coin < coins; ++coin) sum += static_cast<int>(below(2) - below(2));
      return sum;
    });
  }

  Values sparse(Values values) {
    for (Coefficient& value : values) value = below(10) == 0 ? value : 0;
    return values;
  }

  // Training values are flat or triangular over a range of random width, in runs of random length.
  Values mixed_wide(unsigned turn) {
    const unsigned bound = turn % 4 == 3 ? std::min(ring_.q, 2U << below(ring_.bits())) : ring_.q;
    return in_runs(turn % 3 == 2 ? 4U << below(7) : 1, [&] { return below(bound); });
  }
  Values mixed_small(unsigned turn) {
    const unsigned most =
        turn % 7 == 6 ? format_.max(ring_) : std::min(format_.max(ring_), 2 << below(4));
    const unsigned zeros = turn % 5 == 4 ? 2 << below(5) : 1;
    return in_runs(turn % 4 == 1 ? 4U << below(7) : 1, [&] {
      if (below(zeros) != 0) return 0;
      if (format_.min(ring_) == 0) return static_cast<int>(below(2));
      const auto flat = static_cast<int>(below(most + 1));
      return flat - static_cast<int>(below(most + 1));
    });
  }

 private:
  template <typename Draw>
  Values in_runs(unsigned mean_length, Draw draw) {
    Values values(ring_.n);
    for (unsigned i = 0; i < ring_.n; ++i) {
      values[i] = i == 0 || below(mean_length) == 0 ? ring_.residue(draw()) : values[i - 1];
    }
    return values;
  }
  template <typename Draw>
  Values fill(Draw draw) {
    return in_runs(1, draw);
  }

  Ring ring_;
  SmallFormat format_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): calibration is repeatable
};

class MultiplierTrials {
 public:
  explicit MultiplierTrials(const MultiplierConfig& config) : config_(config), source_(config) {}

  std::vector<Trial> make() && {
    for (unsigned turn = 0; turn < 42; ++turn) {
      const Values wide = source_.mixed_wide(turn);
      add(Operands::training, std::to_string(turn), turn % 8 == 6 ? source_.sparse(wide) : wide,
          source_.mixed_small(turn));
    }
    for (unsigned turn = 0; turn < 4; ++turn) {
      add(Operands::training, "steady", source_.constant(source_.below(config_.ring.q)),
          source_.constant(1));
    }
    for (unsigned turn = 0; turn < 6; ++turn)
      add(Operands::realistic, "realistic", source_.uniform(), source_.noise());
    add(Operands::degenerate, "zero", source_.uniform(), source_.constant(0));
    add(Operands::degenerate, "constant", source_.constant(config_.ring.q / 3),
        source_.constant(1));
    for (unsigned turn = 0; turn < 4; ++turn) {
      add(Operands::degenerate, "sparse", source_.sparse(source_.uniform()),
          source_.sparse(source_.noise()));
    }
    return std::move(trials_);
  }

 private:
  [[nodiscard]] bool is(std::string_view family) const { return config_.kind.starts_with(family); }

  void add(Operands operands, std::string name, const Values& d, const Values& b) {
    const auto datapath = multiplier_kind(config_.kind).make(config_);
    const Values u = source_.uniform();
    Values w(config_.ring.n);
    const bool negate = trials_.size() % 2 != 0;
    TrialRecorder recorder(*datapath, operands, std::move(name),
                           source_.below(datapath->declaration().instances));
    recorder.lead_in().nets = {{"start", {true}}, {"negate", {negate}}, {"add_u", {true}}};
    const Cycles cycles = datapath->start({.negate = negate, .d = d, .b = b, .u = u, .w = w});
    // A serial multiplier does the same in every row, so one and its end stand for all.
    // Training gains more from many short trials than from long ones.
    const bool is_short = operands == Operands::training && trials_.size() % 5 != 0;
    const Cycles row = is_short ? 64 : std::clamp(config_.ring.n + 16, 200U, 528U);
    const bool whole = is("ntt") || is("fft");
    const Cycles filling = whole ? 0 : is("binary") ? config_.ring.n + 2 : 7;
    recorder.run(filling, false);
    recorder.run(whole ? cycles : std::min(cycles - filling, row), true);
    trials_.push_back(recorder.finish());
  }

  MultiplierConfig config_;
  OperandSource source_;
  std::vector<Trial> trials_;
};

void add_serial_multipliers(std::vector<CalibrationCase>& grid) {
  const auto add = [&](Ring ring, const char* kind, unsigned bits = 0, unsigned lanes = 1) {
    grid.push_back(multiplier_case({ring, kind, bits, lanes}));
  };
  for (const unsigned q : {7681, 251, 769, 3329, 12289, 40961, 65521, 256, 4096, 32768})
    add({256, q}, "schoolbook");
  for (const unsigned q : {7681, 4096}) add({256, q}, "schoolbook", 0, 2);
  add({256, 7681}, "schoolbook", 0, 16);

  for (const unsigned bits : {2, 3, 4, 5}) add({256, 7681}, "signed", bits);
  for (const unsigned q : {251, 3329, 40961, 256, 4096, 32768}) {
    for (const unsigned bits : {2, 6}) add({256, q}, "signed", bits);
  }
  for (const unsigned q : {4093, 12289, 65521}) add({256, q}, "signed", 4);
  for (const unsigned lanes : {2, 16}) add({256, 7681}, "signed", 5, lanes);
  for (const unsigned q : {7681, 4096}) add({256, q}, "signed", 2, 4);

  for (const Ring ring :
       {Ring{256, 256}, {512, 256}, {64, 256}, {256, 7681}, {64, 769}, {128, 12289}})
    add(ring, "binary");
  for (const Ring ring : {Ring{256, 256}, {64, 256}, {64, 7681}, {64, 769}})
    add(ring, "binary-shift");
}

void add_butterflies(std::vector<CalibrationCase>& grid) {
  for (const char* kind : {"ntt", "fft"}) {
    for (const unsigned q : {257, 3329, 7681, 12289, 40961}) {
      grid.push_back(multiplier_case({{32, q}, kind}));
    }
  }
  grid.push_back(multiplier_case({{32, 8380417}, "ntt"}));
}

}  // namespace

CalibrationCase multiplier_case(const MultiplierConfig& config) {
  MultiplierConfig small = config;
  if (config.kind == "ntt" || config.kind == "fft") {
    // The twin is one butterfly, whatever the ring: a short transform shows all that it does.
    small = {{std::min(config.ring.n, 32U), config.ring.q}, config.kind};
  }
  return {multiplier_kind(small.kind).make(small)->declaration(), {}, [small] {
            return MultiplierTrials(small).make();
          }};
}

std::vector<CalibrationCase> multiplier_grid() {
  std::vector<CalibrationCase> grid;
  add_serial_multipliers(grid);
  add_butterflies(grid);
  return grid;
}

}  // namespace ringvp::models
