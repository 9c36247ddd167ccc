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
  technology.datapaths[0].worst_error = 0.06;
  CHECK(datapath_cost(technology, adder(16)).basis == Basis::interpolated);
  CHECK(datapath_cost(technology, adder(12)).basis == Basis::estimated);
}

TEST_CASE("interpolation follows a power law") {
  const unsigned width = GENERATE(5, 12, 20);
  const LogicCost cost = datapath_cost(with_adders(), adder(width));
  CHECK(cost.area_ge == Approx(width * width).epsilon(0.01));
  CHECK(cost.toggle_pj[0] == Approx(0.1 * width).epsilon(0.01));
  CHECK(cost.fmax_mhz.value() == Approx(4800.0 / width).epsilon(0.01));
}

TEST_CASE("the CPU's basis follows its worst error") {
  Technology technology = shipped();
  const auto basis_at = [&](double error) {
    technology.cpus.at("ibex").worst_error = error;
    return cpu_cost(technology, {}).basis;
  };
  CHECK(basis_at(0.049) == Basis::calibrated);
  CHECK(basis_at(0.051) == Basis::interpolated);
  CHECK(basis_at(0.151) == Basis::estimated);
}

}  // namespace
}  // namespace ringvp::platform
