// A calibration's trials hold each input and each signal of a twin, so they also test it.
#include "models/accelerators/packer/calibration.h"
#include "models/accelerators/sampler/sponge_calibration.h"
#include "tests/rtl/twin.h"
#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

bool bit_of(const Bits& bits, unsigned index) { return index < bits.size() && bits[index]; }

void replay(const CalibrationCase& tested, const std::vector<std::string>& inputs) {
  Twin twin(tested.declaration);
  std::size_t compared = 0;
  for (Trial& trial : tested.trials()) {
    for (std::size_t cycle = 0; cycle < trial.frames.size(); ++cycle) {
      std::map<std::string, Bits>& nets = trial.frames[cycle].nets;
      for (const std::string& input : inputs) {
        for (unsigned bit = 0; bit < twin.width(input); ++bit)
          twin.set(input, bit_of(nets[input], bit), bit, 1);
      }
      for (const auto& [name, bits] : nets) {
        for (unsigned bit = 0; bit < std::max<std::size_t>(twin.width(name), bits.size()); ++bit) {
          if ((twin.get(name, bit, 1) != 0) == bit_of(bits, bit)) continue;
          FAIL("trial " << trial.name << ", cycle " << cycle << ": bit " << bit << " of " << name
                        << " differs, and the twin has " << twin.get(name));
        }
      }
      compared += nets.contains("last") || nets.contains("starved") ? 1 : 0;
      twin.tick();
    }
  }
  CHECK(compared > 200);
}

TEST_CASE("the sampler that Keccak feeds equals its twin in every cycle") {
  const auto config = GENERATE(
      SpongeSamplerConfig{{256, 3329}, 4}, SpongeSamplerConfig{{24, 251}, 2},
      SpongeSamplerConfig{{256, 8380417}, 1, true}, SpongeSamplerConfig{{256, 8380417}, 4, true});
  replay(sponge_sampler_case(config), {"reset", "command", "size", "rate", "block", "found"});
}

TEST_CASE("the packer of fields equals its twin in every cycle") {
  const auto [ring, lanes] =
      GENERATE(std::pair(Ring{256, 3329}, 4U), std::pair(Ring{24, 8192}, 1U),
               std::pair(Ring{64, 65521}, 2U), std::pair(Ring{256, 8380417}, 4U));
  replay(field_packer_case(ring, lanes), {"reset", "command", "format", "bits", "limit", "takes_b",
                                          "row_in", "word_in", "other_in"});
}

TEST_CASE("the coder of hints equals its twin in every cycle") {
  replay(hint_coder_case(),
         {"reset", "command", "bits", "limit", "value_in", "shift_in", "byte_in"});
}

}  // namespace
}  // namespace ringvp::models
