#include "models/accelerators/sampler/calibration.h"

#include <algorithm>
#include <random>

#include "models/accelerators/sampler/sponge_calibration.h"

namespace ringvp::models {
namespace {

using Command = Sampling::Command;

class SamplerTrials {
 public:
  explicit SamplerTrials(const SamplerConfig& config) : config_(config) {}

  std::vector<Trial> make() && {
    // A bit of the seed or the stream is 1 once in 2^thinning.
    for (const unsigned thinning : {1, 1, 1, 2, 3, 2, 1, 1, 1, 4, 7, 6, 1, 1, 1, 9}) {
      add(Operands::training, std::to_string(trials_.size()), thinning, trials_.size() % 3 == 2);
    }
    for (unsigned turn = 0; turn < 6; ++turn)
      add(Operands::realistic, turn < 4 ? "noise" : "uniform", 1, turn >= 4);
    add(Operands::degenerate, "zero", 32, false);
    add(Operands::degenerate, "sparse", 5, false);
    return std::move(trials_);
  }

 private:
  static constexpr Cycles kMeasured = 64;

  std::uint32_t draw(unsigned thinning) {
    std::uint32_t word = ~0U;
    for (unsigned i = 0; i < thinning; ++i) word &= random_();
    return word;
  }

  void add(Operands operands, std::string name, unsigned thinning, bool uniform) {
    const auto sampler = make_sampler(config_);
    TrialRecorder recorder(*sampler, operands, std::move(name));
    std::vector<Coefficient> target(config_.ring.n);
    if (config_.takes_stream()) {
      run_stream(*sampler, recorder,
                 {uniform ? Command::stream_uniform : Command::stream_binomial, target}, thinning);
    } else {
      Sampling seeding{Command::seed};
      for (std::uint32_t& word : seeding.seed) word = draw(thinning);
      run(*sampler, recorder, seeding, operands == Operands::training);
      for (Cycles cycles = 0; cycles < kMeasured / 4;) {  // many lanes are done in a few cycles
        cycles +=
            run(*sampler, recorder, {uniform ? Command::uniform : Command::noise, target}, true);
      }
    }
    trials_.push_back(recorder.finish());
  }

  static Cycles run(SamplerDatapath& sampler, TrialRecorder& recorder, const Sampling& operation,
                    bool measured) {
    const Cycles cycles = sampler.start(operation);
    const bool seeding = operation.command == Command::seed;
    recorder.run(seeding ? cycles : std::min(cycles, kMeasured), measured, [&](Frame& frame) {
      frame.nets["command"] = bits_of(1 + static_cast<unsigned>(operation.command));
      frame.nets["seed"] = bits_of_words(operation.seed);
    });
    return cycles;
  }

  void run_stream(SamplerDatapath& sampler, TrialRecorder& recorder, Sampling operation,
                  unsigned thinning) {
    const bool uniform = operation.command == Command::stream_uniform;
    operation.eta = 2 + trials_.size() % 2;
    std::vector<std::uint8_t> stream(uniform ? 168 : 64 * operation.eta);
    for (std::uint8_t& byte : stream) byte = draw(thinning);
    operation.stream = stream;
    const Bits bits = bits_of_words(stream);
    const std::size_t piece = uniform ? 12 : 2 * operation.eta * config_.lanes;
    std::size_t first = 0;
    recorder.run(sampler.start(operation), true, [&](Frame& frame) {
      frame.nets["command"] = bits_of(uniform ? 2 : 1);
      frame.nets["eta"] = bits_of(operation.eta);
      frame.nets["candidates"] = bits_of(stream.size() * 2 / 3);
      const std::size_t end = std::min(first + piece, bits.size());
      frame.nets["piece"].assign(bits.begin() + first, bits.begin() + end);
      first = end;
    });
  }

  SamplerConfig config_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): calibration is repeatable
  std::vector<Trial> trials_;
};

}  // namespace

CalibrationCase sampler_case(const SamplerConfig& config) {
  return {make_sampler(config)->declaration(), sampler_twin_tables(config),
          [config] { return SamplerTrials(config).make(); }};
}

std::vector<CalibrationCase> sampler_grid() {
  std::vector<CalibrationCase> grid;
  using enum regs::Noise;
  using enum GeneratorKind;
  const auto add = [&](Ring ring, Noise noise, GeneratorKind generator, unsigned lanes = 1) {
    grid.push_back(sampler_case({ring, noise, generator, lanes}));
  };
  constexpr Ring kRing{256, 7681};
  for (const GeneratorKind generator : {lfsr, trivium}) {
    for (const NoiseKind kind : {cdt, binomial, table}) {
      add(kRing, {kind, 4.51, kind == binomial ? 4U : 5U}, generator);
      add(kRing, {kind, 1.24, 2}, generator);
      add({256, 251}, {kind, 1.24, 2}, generator);
      add(kRing, {kind, 1.24, 2}, generator, kind == table && generator == lfsr ? 16 : 4);
    }
    add({256, 256}, {binary, 0.5, 1}, generator);
    add({512, 256}, {binary, 0.5, 1}, generator);
    add(kRing, {binary, 0.5, 1}, generator);
    add(kRing, {binary, 0.5, 1}, generator, 4);
  }
  add(kRing, {binomial, 2.66, 3}, trivium);
  add(kRing, {table, 4.51, 5}, lfsr, 4);
  for (const unsigned lanes : {128, 1}) add({128, 3329}, {table, 3.439, 5}, lfsr, lanes);
  for (const unsigned lanes : {1, 2, 8}) {
    grid.push_back(sampler_case({.ring = {256, 3329}, .generator = none, .lanes = lanes}));
  }
  std::ranges::copy(sponge_sampler_grid(), std::back_inserter(grid));
  return grid;
}

}  // namespace ringvp::models
