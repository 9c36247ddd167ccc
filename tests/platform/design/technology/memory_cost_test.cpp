#include "platform/design/technology/memory_cost.h"

#include <random>

#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

Technology shipped(const std::string& name) {
  return read_technology(RINGVP_SOURCE_DIR "/platform/data/technologies/" + name + ".toml");
}

TEST_CASE("the SRAM's laws pass through both of the macros that they come from") {
  const Technology technology = shipped("osu018");
  const MemoryCost small = memory_cost(technology, {256, 16});
  const MemoryCost large = memory_cost(technology, {1024, 32});
  CHECK(small.read_pj / 32 == Approx(1.36).epsilon(0.01));
  CHECK(large.read_pj / 32 == Approx(3.57).epsilon(0.01));
  CHECK(small.area_ge * 0.798 == Approx(3155).epsilon(0.01));
  CHECK(large.area_ge * 0.798 == Approx(16406).epsilon(0.01));
}

TEST_CASE("a memory of a macro's own shape costs what the macro does") {
  const MemoryCost cacti = memory_cost(shipped("45nm-scaled"), {256, 16});
  CHECK(std::array{cacti.read_pj, cacti.write_pj, cacti.leakage_uw} ==
        std::array{0.72, 1.09, 0.012});
  CHECK(cacti.basis == Basis::estimated);
  const MemoryCost real = memory_cost(shipped("sg13g2"), {256, 16});
  CHECK(real.read_pj == Approx(14.2).epsilon(0.01));
  CHECK(real.write_pj == Approx(18.5).epsilon(0.01));
  CHECK(real.basis == Basis::calibrated);
}

TEST_CASE("banks give a memory its words and its width, and copies share their ports") {
  Technology technology = shipped("osu018");
  technology.macros = {
      {.words = 128, .bits = 8, .ports = 2, .read_pj = 100, .write_pj = 300, .area_ge = 1e6}};
  const auto macros_in = [&](Memory memory) {
    return std::lround(memory_cost(technology, memory).area_ge / 1e6);
  };
  CHECK(macros_in({300, 13}) == 3L * 2);
  CHECK(macros_in({.words = 64, .bits = 8, .copies = 4}) == 2);
  CHECK(macros_in({.words = 64, .bits = 8, .copies = 4, .has_two_ports = true}) == 4);
  CHECK(macros_in({.words = 16, .bits = 8, .copies = 4}) == 2);
  CHECK(memory_cost(technology, {128, 16}).write_pj == 600);
  const MemoryCost banked = memory_cost(technology, {256, 16});
  CHECK(banked.read_pj > 200);
  CHECK(banked.basis == Basis::interpolated);
}

TEST_CASE("more words never cost less") {
  const Technology technology = shipped(GENERATE("osu018", "45nm-scaled", "sg13g2", "sg13g2-slow"));
  std::mt19937 random(1);
  const auto up_to = [&](unsigned most) { return 1 + static_cast<unsigned>(random() % most); };
  for (unsigned trial = 0; trial < 400; ++trial) {
    const unsigned words = trial % 2 == 0 ? 2U << up_to(9) : up_to(1024);
    const Memory memory{words, up_to(16), trial % 5 == 0, up_to(8), trial % 3 == 0};
    Memory larger = memory;
    larger.words += up_to(words);
    CAPTURE(trial, memory.words, memory.bits, memory.copies, larger.words);
    const MemoryCost less = memory_cost(technology, memory), more = memory_cost(technology, larger);
    for (const auto figure : {&MemoryCost::read_pj, &MemoryCost::write_pj, &MemoryCost::area_ge,
                              &MemoryCost::leakage_uw})
      REQUIRE(more.*figure >= less.*figure);
  }
}

TEST_CASE("memory pays for its words, its width and its banks") {
  const Technology technology = shipped("osu018");
  for (const bool of_flops : {false, true}) {
    const MemoryCost base = memory_cost(technology, {256, 8, of_flops});
    for (const Memory larger : {Memory{512, 8, of_flops}, Memory{256, 13, of_flops}}) {
      CHECK(memory_cost(technology, larger).area_ge > base.area_ge);
      CHECK(memory_cost(technology, larger).read_pj > base.read_pj);
      CHECK(memory_cost(technology, larger).leakage_uw > base.leakage_uw);
    }
  }
  for (unsigned banks = 1; banks < 256; banks *= 2) {
    CHECK(memory_cost(technology, {128 / banks, 13, false, 2 * banks}).area_ge >
          memory_cost(technology, {256 / banks, 13, false, banks}).area_ge);
  }
}

TEST_CASE("flip-flops pay for each bit") {
  const Technology technology = shipped("osu018");
  CHECK(memory_cost(technology, {256, 13, true}).area_ge > 256 * 13 * technology.cells.flop_ge);
}

}  // namespace
}  // namespace ringvp::platform
