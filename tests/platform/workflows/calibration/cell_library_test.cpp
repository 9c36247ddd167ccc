#include <random>

#include "platform/base/input_error.h"
#include "platform/base/text_file.h"
#include "platform/workflows/calibration/datapath_calibration.h"
#include "platform/workflows/calibration/gates/circuit.h"
#include "platform/workflows/calibration/gates/simulator.h"
#include "platform/workflows/calibration/liberty/mapping_library.h"
#include "platform/workflows/calibration/library_figures.h"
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
  const CellLibrary library = read_cell_library({kLibrary});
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
  const CellLibrary library = read_cell_library({kLibrary});
  const Circuit circuit = analyse_circuit(loop_of(library), library);
  CHECK(circuit.area_ge == Approx(5.5));
  CHECK(circuit.leakage_nw == Approx(7));
  CHECK(circuit.clock_pj == Approx(0.02 * 2 * 2 + 0.1));
  CHECK(circuit.edge_pj[kNext][kRise] == Approx(0.01 * 2 * 2 / 2 + 0.021));
  CHECK(circuit.critical_path_ns == Approx(0.2 + 0.13 + 0.03));
}

TEST_CASE("gate-level simulation charges a glitch, and notices a wrong output") {
  // When the input rises, its inverse falls three gates later: the last NAND dips meanwhile.
  const CellLibrary library = read_cell_library({kLibrary});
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
  GateSimulator gates(netlist, circuit);
  double one_way = 0;
  for (const Net net : {3, 4, 5, 6}) one_way += circuit.edge_pj[net][kRise];
  CHECK(simulate_frame(gates, netlist, high) == Approx(one_way + 2 * circuit.edge_pj[7][kRise]));
  CHECK(simulate_frame(gates, netlist, high) == 0);
  CHECK(simulate_frame(gates, netlist, low) == Approx(one_way));
  CHECK_THROWS_AS(simulate_frame(gates, netlist, {{{"out", {false}}}}), NetlistMismatch);
}

// Reads the small library with `text` put before the first `place`.
CellLibrary library_with(std::string_view text, std::string_view place = "cell (nand)",
                         const std::vector<std::string>& unwanted = {}) {
  std::string whole = read_text(kLibrary, 1);
  const ToolFolder folder;
  folder.write("cells.lib", whole.insert(whole.find(place), text));
  return read_cell_library({folder.path("cells.lib")}, unwanted);
}

TEST_CASE("a net's wire is that of the wire-load model, by its fan-out") {
  const CellLibrary library = library_with(R"(default_wire_load : w;
      wire_load (w) { capacitance : 2; slope : 4; fanout_length (1, 3); fanout_length (3, 7); })");
  const WireLoad wire = library.wire_loads.for_area(1);
  CHECK(wire.pf(2) == Approx(0.010));
  CHECK(wire.pf(5) == Approx(0.030));
  CHECK(analyse_circuit(loop_of(library), library).clock_pj == Approx(0.026 * 2 * 2 + 0.1));
}

TEST_CASE("cells that are not for logic stay out of the mapping") {
  const auto is_mapped = [](const std::string& name, const std::string& attributes,
                            const std::vector<std::string>& unwanted = {}) {
    const std::string cell =
        "cell (" + name + ") { area : 1; " + attributes +
        R"( pin (A) { direction : input; } pin (Y) { direction : output; function : "A"; } })";
    const CellLibrary library = library_with(cell, "cell (nand)", unwanted);
    return library.buffer == name || mapping_library(library).find(name) != std::string::npos;
  };
  CHECK(is_mapped("tiny", ""));
  CHECK_FALSE(is_mapped("tiny", "", {"TI*"}));
  CHECK_FALSE(is_mapped("tiny", "dont_use : true;"));
  CHECK_FALSE(is_mapped("tiny", "is_isolation_cell : true;"));
  for (const char* name : {"DLY4X1", "dlygate4sd1_1", "HOLDX1", "DEL01", "lpflow_isobuf"})
    CHECK_FALSE(is_mapped(name, ""));
}

TEST_CASE("a flip-flop's toggle pays for both of its outputs") {
  const auto toggle_pj = [](const std::string& pin) {
    return library_figures(library_with(pin, "pin (QN)")).cells.flop_toggle_pj;
  };
  const std::string second = R"(pin (Q) { direction : output; function : "IQ";
      internal_power () { related_pin : "CK"; power (scalar) { values ("5e7"); } }
      timing () { related_pin : "CK"; cell_rise (scalar) { values ("9"); } cell_fall (scalar) { values ("9"); }
        rise_transition (scalar) { values ("100"); } fall_transition (scalar) { values ("100"); } } })";
  CHECK(toggle_pj(second) == Approx(toggle_pj("") + 0.05));
}

TEST_CASE("a macro's reads and writes are told apart, whichever level enables it") {
  const bool active_high = GENERATE(true, false);
  const std::string on = active_high ? "" : "!", off = active_high ? "!" : "";
  const auto power = [](const std::string& when, const char* value) {
    return "internal_power () { when : \"" + when + "\"; rise_power (scalar) { values (\"" + value +
           "\"); } }\n";
  };
  const CellLibrary library = library_with(
      R"(cell (ram) { area : 900; cell_leakage_power : 0.25;
           memory () { type : ram; address_width : 7; word_width : 12; }
           bus (Q) { direction : output; memory_read () { address : A; } }
           bus (D) { direction : input; capacitance : 5; memory_write () { address : A; clocked_on : CK; } }
           pin (CK) { direction : input; )" +
      power(off + "CE", "1e8") + power(on + "CE & " + off + "WE", "7e9") +
      power(on + "CE & " + on + "WE", "5e9") + "} }");
  REQUIRE(library.macros.size() == 1);
  const Macro& macro = library.macros[0];
  CHECK(std::array{macro.words, macro.bits, macro.ports} == std::array{128U, 12U, 1U});
  CHECK(macro.read_pj == Approx(7));
  CHECK(macro.write_pj == Approx(5));
  CHECK(macro.pin_toggle_pj == Approx(0.005 * 2 * 2 / 2));
  CHECK(macro.area_ge == Approx(450));
  CHECK(macro.leakage_uw == Approx(0.25));
}

TEST_CASE("a damaged library is read or refused, and nothing worse") {
  const std::string whole = read_text(kLibrary, 1);
  const ToolFolder folder;
  std::mt19937 random(1);
  unsigned refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = whole;
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 8 == 0 ? std::string::npos : random() % 12, 1,
                 "(){};:\",x0 "[random() % 11]);
    folder.write("damaged.lib", text);
    try {
      read_cell_library({folder.path("damaged.lib")});
    } catch (const InputError& error) {
      REQUIRE(std::string_view(error.what()).find("damaged.lib") != std::string_view::npos);
      ++refused;
    }
  }
  CHECK(refused > 300);
}

}  // namespace
}  // namespace ringvp::platform
