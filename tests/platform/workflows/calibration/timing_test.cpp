#include <fmt/core.h>

#include <regex>

#include "platform/base/text_file.h"
#include "platform/workflows/calibration/cases.h"
#include "platform/workflows/calibration/gates/circuit.h"
#include "platform/workflows/calibration/gates/synthesis.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

TEST_CASE("the critical path and the leakage are those that OpenSTA finds") {
  // Long wires make the wire-load model matter.
  std::string text = read_text("/usr/share/qflow/tech/osu018/osu018_stdcells.lib", 1);
  if (GENERATE(false, true)) {
    text.insert(text.find("cell ("),
                R"(wire_load (long) { capacitance : 0.004; resistance : 0; area : 0; slope : 3;
        fanout_length (1, 2); fanout_length (4, 9); }
        default_wire_load : long;
        )");
  }
  const ToolFolder folder;
  folder.write("whole.lib", text);
  const CellLibrary library = read_cell_library({folder.path("whole.lib")});
  const models::CalibrationCase tested = cases_of(resolve(read_design("signed"))).at(0);
  const Netlist netlist = synthesise_twin(tested, library, folder);
  const Circuit circuit = analyse_circuit(netlist, library);

  folder.write("timing.tcl", fmt::format(R"(read_liberty whole.lib
read_verilog netlist.v
link_design top
create_clock -name clock -period 100 clk
set_clock_transition {0} clock
set_input_transition {0} [all_inputs]
set_input_delay 0 -clock clock [delete_from_list [all_inputs] [get_ports clk]]
report_checks -digits 4
report_power -digits 4
)",
                                         library.typical_slew_ns));
  folder.run({"sta", "-exit", "timing.tcl"});
  const std::string report = read_text(folder.path("log"), 1);
  INFO(report);
  std::smatch found;
  REQUIRE(std::regex_search(report, found, std::regex(R"((\S+) +slack)")));
  CHECK(circuit.critical_path_ns == Approx(100 - std::stod(found[1])).epsilon(0.02));
  REQUIRE(std::regex_search(report, found, std::regex(R"(\nTotal +\S+ +\S+ +(\S+))")));
  CHECK(circuit.leakage_nw == Approx(std::stod(found[1]) * 1e9).epsilon(0.01));
}

}  // namespace
}  // namespace ringvp::platform
