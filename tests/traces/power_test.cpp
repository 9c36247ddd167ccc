#include <numeric>
#include <random>

#include "tests/support/vector_targets.h"
#include "traces/power/digitiser.h"

namespace ringvp::traces {
namespace {

// Keeps each cycle's energy, over all channels.
struct Readings : EnergySink {
  void open(Cycles /*first*/) override {}
  void active(std::span<const Units* const> channels, std::size_t cycles) override {
    for (std::size_t i = 0; i < cycles; ++i) {
      units.push_back(0);
      for (const Units* channel : channels) units.back() += channel != nullptr ? channel[i] : 0;
    }
  }
  void idle(Cycles cycles) override { units.resize(units.size() + cycles); }
  void close() override {}

  std::vector<double> units;
};

std::vector<Signal> signals_of_every_kind(unsigned copies) {
  using enum SignalKind;
  return {{"a", 16, flop, copies},
          {"b", 16, logic, copies},
          {"wide", 32, logic, copies},
          {"pins", 16, memory_pins},
          {"reads", 13, reads},
          {"a_wide", 512, products, copies, 0, 2},
          {.name = "wide_1", .width = 32, .copies = copies, .follows = Signal::Source{2}},
          {.name = "wide_2", .width = 32, .copies = copies, .follows = Signal::Source{6}},
          {.name = "also_a", .width = 16, .copies = copies, .follows = Signal::Source{0, false}},
          {.name = "pins_1", .width = 16, .follows = Signal::Source{3}}};
}

void fill_at_random(Probe& probe, std::size_t cycles, std::vector<std::mt19937>& sources) {
  for (std::size_t i = 0; i < probe.signals().size(); ++i) {
    const Signal& signal = probe.signals()[i];
    for (std::size_t at = 0; at < cycles * signal.copies && !signal.follows; ++at) {
      for (unsigned plane = 0; plane < signal.planes(); ++plane) {
        probe.column(i, plane)[at] = sources[i]() % (signal.is_wire() ? 65536 : 4);
      }
    }
  }
}

TEST_CASE("the meter gives each cycle the price of its counts, however cycles are chunked") {
  const unsigned copies = GENERATE(1U, 2U, 3U, 40U);
  const auto split = GENERATE(Meter::Split::none, Meter::Split::by_component);
  constexpr std::size_t kCycles = 300;
  const auto tariff_of = [](Probe& probe) {
    return Tariff{
        .clock_mhz = 100,
        .components = {{"block"}, {"memory"}},
        .probes = {{&probe, 0, 1, {.3, .5, .7, .01, 1.4, .05, .2, .11, .13, .17}, 2.5, true}}};
  };
  const auto seeded = [] {
    std::vector<std::mt19937> sources(10);
    for (unsigned i = 0; i < sources.size(); ++i) sources[i].seed(i);
    return sources;
  };

  Probe stepped(signals_of_every_kind(copies));
  std::vector<std::mt19937> sources = seeded();
  std::vector<double> expected_pj(kCycles);
  for (double& pj : expected_pj) {
    fill_at_random(stepped, 1, sources);
    stepped.commit(1);
    Activity activity;
    activity.read_counts(tariff_of(stepped));
    pj = price(tariff_of(stepped), activity).total.energy_nj() * 1000;
  }
  std::adjacent_difference(expected_pj.begin(), expected_pj.end(), expected_pj.begin());

  for_each_vector_target([&] {
    Probe probe(signals_of_every_kind(copies));
    Meter meter(tariff_of(probe), {0, 1}, split);
    Readings readings;
    meter.connect(readings);
    meter.open(0);
    probe.set_listener(&meter);
    sources = seeded();
    std::mt19937 random(copies);
    for (std::size_t done = 0; done < kCycles;) {
      const std::size_t cycles = std::min({1 + random() % 70, probe.capacity(), kCycles - done});
      fill_at_random(probe, cycles, sources);
      probe.commit(cycles);
      done += cycles;
      meter.settle(done - random() % cycles);
    }
    meter.close(kCycles);
    for (double& reading : readings.units) reading *= meter.unit_pj();
    CHECK_THAT(readings.units, Catch::Matchers::Approx(expected_pj).epsilon(1e-4));
  });
}

TEST_CASE("samples are rounded to the nearest step, and those too large are clipped and counted") {
  std::vector<Units> energy(77);
  std::vector<std::int16_t> expected(energy.size());
  for (std::size_t i = 0; i < energy.size(); ++i) {
    energy[i] = 2000 * i + i % 2 * 2;
    expected[i] = std::min<std::size_t>(500 * i + i % 2 + 1, INT16_MAX);
  }
  for_each_vector_target([&] {
    std::vector<std::int16_t> samples(energy.size());
    CHECK(to_samples(energy.data(), energy.size(), 5, 0.25F, samples.data()) == 11);
    CHECK(samples == expected);
  });
}

}  // namespace
}  // namespace ringvp::traces
