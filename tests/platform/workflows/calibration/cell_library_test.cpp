#include <random>

#include "platform/base/input_error.h"
#include "platform/base/text_file.h"
#include "platform/workflows/calibration/circuit.h"
#include "platform/workflows/calibration/gate_simulation.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

constexpr const char* kLibrary =
    RINGVP_SOURCE_DIR "/tests/platform/workflows/calibration/small.lib";

TEST_CASE("Liberty expressions have Liberty's precedence") {
  const TruthTable a = kInputTables[0];
  const TruthTable b = kInputTables[1];
  const TruthTable c = kInputTables[2];
  const Variables variables = {{"A", a}, {"B", b}, {"C1", c}};
  CHECK(truth_table_of("A B + C1", variables) == ((a & b) | c));
  CHECK(truth_table_of("A ^ B * C1", variables) == ((a ^ b) & c));
  CHECK(truth_table_of("!(A|B)&C1'", variables) == (~(a | b) & ~c));
  CHECK(truth_table_of("(A)(!B) + 0", variables) == (a & ~b));
  for (const char* bad : {"", "A +", "(A", "A)", "A D", "A ^^ B"}) {
    CHECK_FALSE(truth_table_of(bad, variables));
  }
}

TEST_CASE("a library's units become ns, pF, pJ and nW") {
  const CellLibrary library = read_cell_library(kLibrary);
  const LibraryCell& nand = library.cells.at(library.nand);
  CHECK(library.volts == Approx(2));
  CHECK(library.typical_slew_ns == Approx(0.1));
  CHECK(nand.leakage_nw == Approx(2));
  CHECK(nand.inputs.at(1).capacitance_pf == Approx(0.01));
  const LookupTable& delay = nand.outputs[0].arcs.at(1).delay[kRise];
  CHECK(delay.at(0.5, 0) == Approx(0.15));
  CHECK(delay.at(0, 0.05) == Approx(0.2));
  CHECK(delay.at(0, 0.2) == Approx(0.5));
  CHECK(internal_pj(nand.outputs[0].energies, kFall, 0, 0.05) == Approx(0.025));
}

// An inverting flip-flop feeds itself through a NAND, whose other input is a port.
enum : Net { kClock = 2, kEnable, kHeld, kNext, kNets };
Netlist loop_of(const CellLibrary& library) {
  return {kNets,
          {{&library.cells.at("flop"), {kClock, kNext}, {kHeld}},
           {&library.cells.at("nand"), {kHeld, kEnable}, {kNext}}},
          kClock,
          {{"enable", {kEnable}}}};
}

TEST_CASE("a circuit's costs are those worked out from its tables") {
  const CellLibrary library = read_cell_library(kLibrary);
  const Circuit circuit = analyse_circuit(loop_of(library), library);
  CHECK(circuit.area_ge == Approx(5.5));
  CHECK(circuit.leakage_nw == Approx(7));
  CHECK(circuit.clock_pj == Approx(0.02 * 2 * 2 + 0.1));
  CHECK(circuit.edge_pj[kNext][kRise] == Approx(0.01 * 2 * 2 / 2 + 0.021));
  CHECK(circuit.critical_path_ns == Approx(0.2 + 0.13 + 0.03));
}

TEST_CASE("gate-level simulation charges a glitch, and notices a wrong output") {
  try {
    require_gate_level_tools();
  } catch (const InputError& error) {
    WARN("SKIPPED: " << error.what());
    return;
  }
  // When the input rises, its inverse falls three gates later: the last NAND dips meanwhile.
  const CellLibrary library = read_cell_library(kLibrary);
  const LibraryCell* nand = &library.cells.at("nand");
  const Netlist netlist{
      8,
      {{nand, {3, 3}, {4}}, {nand, {4, 4}, {5}}, {nand, {5, 5}, {6}}, {nand, {3, 6}, {7}}},
      2,
      {{"in", {3}}},
      {{"out", {7}}}};
  const Circuit circuit = analyse_circuit(netlist, library);
  const models::Frame low{{{"out", {true}}}};
  const models::Frame high{{{"in", {true}}, {"out", {true}}}};
  const auto energy =
      simulate_energy(netlist, circuit, {&low, &high, &high, &low}, CalibrationFolder());
  double one_way = 0;
  for (const Net net : {3, 4, 5, 6}) one_way += circuit.edge_pj[net][kRise];
  CHECK(energy.at(1) == Approx(one_way + 2 * circuit.edge_pj[7][kRise]));
  CHECK(energy.at(2) == 0);
  CHECK(energy.at(3) == Approx(one_way));

  const models::Frame wrong{{{"out", {false}}}};
  CHECK_THROWS_AS(simulate_energy(netlist, circuit, {&low, &wrong}, CalibrationFolder()),
                  NetlistMismatch);
}

TEST_CASE("a damaged library is read or refused, and nothing worse") {
  const std::string whole = read_text(kLibrary, 1);
  const CalibrationFolder folder;
  std::mt19937 random(1);
  unsigned refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = whole;
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 8 == 0 ? std::string::npos : random() % 12, 1,
                 "(){};:\",x0 "[random() % 11]);
    folder.write("damaged.lib", text);
    try {
      read_cell_library(folder.path("damaged.lib"));
    } catch (const InputError& error) {
      REQUIRE(std::string_view(error.what()).find("damaged.lib") != std::string_view::npos);
      ++refused;
    }
  }
  CHECK(refused > 300);
}

}  // namespace
}  // namespace ringvp::platform
