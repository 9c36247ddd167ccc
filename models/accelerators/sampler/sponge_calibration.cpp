#include "models/accelerators/sampler/sponge_calibration.h"

#include <random>

namespace ringvp::models {
namespace {

class SpongeTrials {
 public:
  explicit SpongeTrials(const SpongeSamplerConfig& config) : config_(config) {}

  std::vector<Trial> make() && {
    using enum SpongeSampling::Shape;
    const unsigned whole = (config_.ring.bits() + 3) / 4 * 4;
    std::vector<Kind> kinds = {
        {"uniform", uniform, whole, 21}, {"noise", binomial, 2, 17}, {"noise", binomial, 3, 17}};
    if (config_.signs) {
      kinds = {kinds[0],
               {"noise", bounded, 2, 17},
               {"noise", bounded, 4, 17},
               {"mask", mask, 18, 17},
               {"mask", mask, 20, 17},
               {"challenge", challenge, 60, 17}};
    }
    for (const Kind& kind : kinds) {
      // A bit of Keccak's output is 1 once in 2^thinning.
      for (const unsigned thinning : {1, 1, 3})
        add(Operands::training, std::to_string(trials_.size()), kind, thinning);
      add(Operands::realistic, kind.name, kind, 1);
    }
    add(Operands::training, "coins", {"", binomial, 4, 9}, 2);
    add(Operands::training, "few", kinds[0], 7);
    add(Operands::degenerate, "zero", kinds[0], 64);
    add(Operands::degenerate, "sparse", kinds[0], 5);
    return std::move(trials_);
  }

 private:
  struct Kind {
    const char* name;
    SpongeSampling::Shape shape;
    unsigned size, rate;
  };

  void add(Operands operands, std::string name, const Kind& kind, unsigned thinning) {
    SpongeSampler sampler(config_);
    TrialRecorder recorder(sampler, operands, std::move(name));
    std::vector<Coefficient> target(config_.ring.n);
    sampler.start({kind.shape, kind.size, kind.rate, target});
    while (!sampler.is_done()) {
      SpongeSampler::Block block;
      for (std::uint64_t& lane : block) {
        lane = random_();
        for (unsigned i = 1; i < thinning; ++i) lane &= random_();
      }
      const Bits bits = bits_of_words(block);
      recorder.run(sampler.feed(block), true, [&](Frame& frame) {
        frame.nets["command"] = bits_of(1 + static_cast<unsigned>(kind.shape));
        frame.nets["size"] = bits_of(kind.size);
        frame.nets["rate"] = bits_of(kind.rate);
        frame.nets["block"] = bits;
      });
      recorder.end_with(sampler.is_done() ? "last" : "starved");
    }
    trials_.push_back(recorder.finish());
  }

  SpongeSamplerConfig config_;
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): calibration is repeatable
  std::vector<Trial> trials_;
};

}  // namespace

CalibrationCase sponge_sampler_case(const SpongeSamplerConfig& config) {
  return {
      SpongeSampler(config).declaration(), {}, [config] { return SpongeTrials(config).make(); }};
}

std::vector<CalibrationCase> sponge_sampler_grid() {
  std::vector<CalibrationCase> grid;
  for (const unsigned lanes : {1, 2, 4}) {
    grid.push_back(sponge_sampler_case({{256, 3329}, lanes, false}));
    grid.push_back(sponge_sampler_case({{256, 8380417}, lanes, true}));
  }
  grid.push_back(sponge_sampler_case({{256, 40961}, 2, false}));
  return grid;
}

}  // namespace ringvp::models
