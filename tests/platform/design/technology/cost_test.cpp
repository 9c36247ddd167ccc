#include "platform/design/technology/cost.h"

#include "platform/design/technology/interpolation.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

Technology shipped() {
  return read_technology(RINGVP_SOURCE_DIR "/platform/data/technologies/osu018.toml");
}

models::Declaration adder(unsigned width, unsigned instances = 1) {
  return {.name = "adder",
          .parameters = {{"WIDTH", width}},
          .signals = {{"Sum", width, traces::SignalKind::flop, instances},
                      {"data", width, traces::SignalKind::memory_pins, instances}},
          .instances = instances};
}

// Made-up calibrations that follow power laws.
Technology with_adders() {
  Technology technology = shipped();
  for (const unsigned width : {4, 8, 16}) {
    Calibration calibration = blank_calibration(adder(width));
    calibration.signals.at("sum").toggle_pj = 0.1 * width;
    calibration.clock_pj = calibration.leakage_uw = width;
    calibration.area_ge = width * width;
    calibration.fmax_mhz = 4800.0 / width;
    technology.datapaths.push_back(calibration);
  }
  return technology;
}

TEST_CASE("a declaration alone gives an estimate that grows with its width") {
  const LogicCost narrow = datapath_cost(shipped(), adder(8));
  const LogicCost wide = datapath_cost(shipped(), adder(16));
  CHECK(narrow.basis == Basis::estimated);
  CHECK_FALSE(narrow.fmax_mhz);
  CHECK(narrow.toggle_pj[0] > 0);
  CHECK(narrow.toggle_pj[1] == 0);
  CHECK(wide.area_ge == Approx(2 * narrow.area_ge));
  CHECK(wide.clock_pj == Approx(2 * narrow.clock_pj));
}

TEST_CASE("the basis says how close a calibration is") {
  Technology technology = with_adders();
  CHECK(datapath_cost(technology, adder(8)).basis == Basis::calibrated);
  CHECK(datapath_cost(technology, adder(12)).basis == Basis::interpolated);
  CHECK(datapath_cost(technology, adder(8, 2)).basis == Basis::interpolated);
  CHECK(datapath_cost(technology, adder(8, 2)).area_ge == 128);
  CHECK(datapath_cost(technology, adder(128)).basis == Basis::estimated);
  CHECK(datapath_cost(technology, adder(128)).fmax_mhz.value() < 4800.0 / 16);
  technology.datapaths = {technology.datapaths.back()};
  CHECK(datapath_cost(technology, adder(16)).basis == Basis::calibrated);
  CHECK(datapath_cost(technology, adder(12)).basis == Basis::estimated);
}

TEST_CASE("interpolation follows a power law") {
  const unsigned width = GENERATE(5, 12, 20);
  const LogicCost cost = datapath_cost(with_adders(), adder(width));
  CHECK(cost.area_ge == Approx(width * width).epsilon(0.01));
  CHECK(cost.toggle_pj[0] == Approx(0.1 * width).epsilon(0.01));
  CHECK(cost.fmax_mhz.value() == Approx(4800.0 / width).epsilon(0.01));
}

TEST_CASE("the SRAM's laws pass through both of the macros that they come from") {
  const Technology technology = shipped();
  const MemoryCost small = memory_cost(technology, {256, 16});
  const MemoryCost large = memory_cost(technology, {1024, 32});
  CHECK(small.access_pj / 32 == Approx(1.36).epsilon(0.01));
  CHECK(large.access_pj / 32 == Approx(3.57).epsilon(0.01));
  CHECK(small.area_ge * 0.798 == Approx(3155).epsilon(0.01));
  CHECK(large.area_ge * 0.798 == Approx(16406).epsilon(0.01));
}

TEST_CASE("memory pays for its words, its width, its ports and its flip-flops") {
  const Technology technology = shipped();
  for (const bool of_flops : {false, true}) {
    const MemoryCost base = memory_cost(technology, {256, 8, 1, of_flops});
    for (const Memory larger : {Memory{512, 8, 1, of_flops}, Memory{256, 13, 1, of_flops}}) {
      CHECK(memory_cost(technology, larger).area_ge > base.area_ge);
      CHECK(memory_cost(technology, larger).access_pj > base.access_pj);
      CHECK(memory_cost(technology, larger).leakage_uw > base.leakage_uw);
    }
  }
  for (unsigned ports = 1; ports < 256; ports *= 2) {
    CHECK(memory_cost(technology, {256, 13, 2 * ports}).area_ge >
          memory_cost(technology, {256, 13, ports}).area_ge);
  }
  CHECK(memory_cost(technology, {256, 13, 1, true}).area_ge > 256 * 13 * technology.cells.flop_ge);
}

}  // namespace
}  // namespace ringvp::platform
