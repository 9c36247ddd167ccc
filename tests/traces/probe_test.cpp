#include "traces/probe.h"

#include <bitset>
#include <random>
#include <utility>

#include "tests/support/vector_targets.h"
#include "traces/energy.h"

namespace ringvp::traces {
namespace {

std::bitset<256> and_array(unsigned left, unsigned right) {
  std::bitset<256> bits;
  for (unsigned i = 0; i < 256; ++i) bits[i] = (left >> (i % 16) & right >> (i / 16) & 1) != 0;
  return bits;
}

TEST_CASE("a probe counts what a bit-by-bit comparison counts, in chunks of any length") {
  const unsigned copies = GENERATE(1U, 3U, 40U);
  for_each_vector_target([&] {
    Probe probe({{"a", 16, SignalKind::flop, copies},
                 {"b", 16, SignalKind::flop, copies},
                 {"ab", 256, SignalKind::products, copies, 0, 1},
                 {"reads", 13, SignalKind::reads}});
    std::mt19937 random(copies);
    std::vector<std::uint16_t> a(copies);
    std::vector<std::uint16_t> b(copies);
    std::vector<std::uint64_t> expected(4);
    for (int chunk = 0; chunk < 4; ++chunk) {
      const std::size_t cycles = 1 + random() % probe.capacity();
      for (std::size_t i = 0; i < cycles * copies; ++i) {
        const auto next_a = probe.column(0)[i] = random();
        const auto next_b = probe.column(1)[i] = random();
        const auto last_a = std::exchange(a[i % copies], next_a);
        const auto last_b = std::exchange(b[i % copies], next_b);
        expected[0] += std::bitset<16>(last_a ^ next_a).count();
        expected[1] += std::bitset<16>(last_b ^ next_b).count();
        expected[2] += (and_array(last_a, last_b) ^ and_array(next_a, next_b)).count();
      }
      for (std::size_t i = 0; i < cycles; ++i) expected[3] += probe.column(3)[i] = random() % 5000;
      probe.commit(cycles);
    }
    CHECK(std::vector(probe.counts().begin(), probe.counts().end()) == expected);
  });
}

TEST_CASE("a signal that follows another has its values and toggles, a cycle later if registered") {
  const unsigned copies = GENERATE(1U, 3U);
  const auto follower = [&](const char* name, Signal::Source source) {
    return Signal{.name = name, .width = 32, .copies = copies, .follows = source};
  };
  Probe probe({{"in", 32, SignalKind::logic, copies},
               follower("one", {0}),
               follower("two", {1}),
               follower("out", {2, false})});
  constexpr std::array kDelays = {0U, 1U, 2U, 2U};
  std::mt19937 random(copies);
  std::vector<std::uint32_t> stream(3 * copies);
  std::vector<std::uint64_t> expected(4);
  for (int chunk = 0; chunk < 40; ++chunk) {
    const std::size_t cycles = 1 + random() % 4;
    for (std::size_t i = 0; i < cycles * copies; ++i) {
      probe.column(0)[i] = stream.emplace_back(random());
      probe.column(0, 1)[i] = stream.back() >> 16;
      for (std::size_t signal = 0; signal < kDelays.size(); ++signal) {
        const std::uint32_t* value = &stream.back() - kDelays[signal] * copies;
        REQUIRE(probe.column(signal, 1)[i] == *value >> 16);
        expected[signal] += std::bitset<32>(*value ^ *(value - copies)).count();
      }
    }
    probe.commit(cycles);
    REQUIRE(std::vector(probe.counts().begin(), probe.counts().end()) == expected);
  }
  CHECK_THROWS(Probe({{"in", 8}, follower("wider", {0})}));
}

TEST_CASE("a probe's owner pays for its logic and its clock, and a memory for its pins") {
  Probe probe({{"sample", 6}, {"data", 13, SignalKind::memory_pins}});
  probe.set(0, 0, 0b11);
  probe.set(1, 0, 0b111);
  probe.clock(0, 1);
  const Tariff tariff{100, {{"memory"}, {"block"}}, {{&probe, 1, 0, {1000, 2000}, 500}}};
  Activity activity{.cycles = 1};
  activity.read_counts(tariff);
  const Energy energy = price(tariff, activity);
  CHECK(energy.components[0].dynamic_nj == 6);
  CHECK(energy.components[1].dynamic_nj == 2.5);
}

}  // namespace
}  // namespace ringvp::traces
