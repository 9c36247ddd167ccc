#include <random>

#include "models/accelerators/sampler/datapaths/sampler_datapath.h"
#include "tests/rtl/lockstep.h"
#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

using Command = Sampling::Command;
using Coefficients = std::vector<Coefficient>;

// Does the twin's writes of this cycle. `address` is one row for all lanes, or a row for each.
void write_to(Coefficients& memory, Twin& twin, const SamplerConfig& config) {
  const unsigned data_bits = config.ring.bits();
  const unsigned row_bits = twin.width("address") / (config.takes_stream() ? 1 : config.lanes);
  for (unsigned lane = 0; lane < config.lanes; ++lane) {
    if (twin.get("write", lane, 1) == 0) continue;
    const auto row = twin.get("address", config.takes_stream() ? 0 : lane * row_bits, row_bits);
    memory.at(row * config.lanes + lane) = twin.get("data", lane * data_bits, data_bits);
  }
}

void check_noise_sampler(const SamplerConfig& config) {
  const auto sampler = make_sampler(config);
  Twin twin(sampler->declaration(), sampler_twin_tables(config));
  std::mt19937 random(1);
  for (const Command command :
       {Command::noise, Command::seed, Command::noise, Command::noise, Command::uniform,
        Command::uniform, Command::seed, Command::uniform, Command::noise}) {
    Coefficients of_model(config.ring.n);
    Coefficients of_twin(config.ring.n);
    Sampling operation{command, of_model};
    for (unsigned i = 0; i < operation.seed.size(); ++i) {
      operation.seed[i] = random();
      twin.set("seed", operation.seed[i], 32 * i, 32);
    }
    twin.set("command", 1 + static_cast<unsigned>(command));
    const Cycles cycles = sampler->start(operation);
    run_in_lockstep(*sampler, twin, cycles, [&](Cycles cycle) {
      REQUIRE(twin.get("last") == (cycle + 1 == cycles));
      write_to(of_twin, twin, config);
    });
    REQUIRE(of_twin == of_model);
    twin.set("command", 0);
    twin.tick();  // an idle cycle must change nothing
  }
}

constexpr auto kLfsr = GeneratorKind::lfsr;
constexpr auto kTrivium = GeneratorKind::trivium;

TEST_CASE("the CDT sampler equals its twin in every cycle") {
  check_noise_sampler({{256, 7681}, {NoiseKind::cdt, 4.51, 5}, kLfsr});
  check_noise_sampler({{200, 4096}, {NoiseKind::cdt, 9, 3}, kTrivium, 16});
}

TEST_CASE("the binomial sampler equals its twin in every cycle") {
  check_noise_sampler({{256, 7681}, {NoiseKind::binomial, 1.24, 2}, kTrivium});
  check_noise_sampler({{32, 8380417}, {NoiseKind::binomial, 1, 2}, kTrivium, 2});
  check_noise_sampler({{64, 2053}, {NoiseKind::binomial, 6, 4}, kLfsr, 2});
}

TEST_CASE("the table sampler equals its twin in every cycle") {
  check_noise_sampler({{128, 3329}, {NoiseKind::table, 3.44, 5}, kLfsr, 8});
  check_noise_sampler({{32, 9000001}, {NoiseKind::table, 2, 3}, kLfsr});
  check_noise_sampler({{256, 67}, {NoiseKind::table, 2, 2}, kTrivium});
}

TEST_CASE("the binary sampler equals its twin in every cycle") {
  check_noise_sampler({{256, 256}, {NoiseKind::binary, 0.5, 1}, kLfsr});
  check_noise_sampler({{16, 65535}, {NoiseKind::binary, 0.5, 1}, kTrivium, 16});
}

TEST_CASE("ML-KEM's sampler equals its twin in every cycle") {
  const SamplerConfig config{
      .ring = {256, 3329}, .generator = GeneratorKind::none, .lanes = GENERATE(1U, 8U)};
  const auto sampler = make_sampler(config);
  Twin twin(sampler->declaration());
  std::mt19937 random(1);
  for (unsigned turn = 0; turn < 40; ++turn) {
    const bool uniform = random() % 2 == 0;
    const unsigned eta = 2 + random() % 2;
    const unsigned fill = std::min<unsigned>(random() % 300, 256);
    std::vector<std::uint8_t> stream(uniform ? random() % 65 * 3 : 64 * eta);
    for (std::uint8_t& byte : stream) byte = random();
    Coefficients of_model(256);
    Coefficients of_twin(256);
    const Command command = uniform ? Command::stream_uniform : Command::stream_binomial;
    const Cycles cycles = sampler->start({command, of_model, {}, stream, eta, fill});
    twin.set("command", uniform ? 2 : 1);
    twin.set("eta", eta);
    twin.set("fill", fill);
    twin.set("candidates", stream.size() * 2 / 3);
    const unsigned piece_bits = uniform ? 12 : 2 * eta * config.lanes;
    run_in_lockstep(*sampler, twin, cycles, [&](Cycles cycle) {
      const std::size_t first = twin.get("position") * piece_bits;
      for (std::size_t bit = first; bit < std::min(first + piece_bits, 8 * stream.size()); ++bit) {
        twin.set("piece", stream[bit / 8] >> bit % 8, bit - first, 1);
      }
      REQUIRE(twin.get("last") == (cycle + 1 == cycles));
      write_to(of_twin, twin, config);
    });
    REQUIRE(of_twin == of_model);
  }
}

TEST_CASE("a twin that differs from its model is found out") {
  const SamplerConfig config{{64, 7681}, {NoiseKind::binomial, 1.24, 2}, kLfsr};
  const auto sampler = make_sampler(config);
  Twin twin(sampler->declaration());
  twin.set("seed", 2);
  twin.set("command", 1);
  run_in_lockstep(*sampler, twin, sampler->start({Command::seed, {}, {3}}), [](Cycles) {});
  Coefficients target(64);
  twin.set("command", 2);
  REQUIRE_THROWS_WITH(
      run_in_lockstep(*sampler, twin, sampler->start({Command::noise, target}), [](Cycles) {}),
      "cycle 0, state, copy 0, from bit 0: the model has 3, the twin 2");
}

}  // namespace
}  // namespace ringvp::models
