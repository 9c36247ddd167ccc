#include <fmt/core.h>

#include <regex>

#include "platform/base/text_file.h"
#include "platform/workflows/calibration/cases.h"
#include "platform/workflows/calibration/circuit.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

std::string verilog_of(const Netlist& netlist) {
  std::string ports = fmt::format("n{}", netlist.clock);
  std::string body = fmt::format("input {};\n", ports);
  for (const auto& [name, nets] : netlist.inputs) {
    for (const Net net : nets) {
      ports += fmt::format(", n{}", net);
      body += fmt::format("input n{};\n", net);
    }
  }
  for (const Instance& instance : netlist.instances) {
    std::string pins;
    for (std::size_t i = 0; i < instance.inputs.size(); ++i) {
      pins += fmt::format(".{}(n{}), ", instance.cell->inputs[i].name, instance.inputs[i]);
    }
    body += fmt::format("{} g{} ({}.{}(n{}));\n", instance.cell->name, instance.outputs[0], pins,
                        instance.cell->outputs[0].name, instance.outputs[0]);
  }
  return fmt::format("module top({});\n{}endmodule\n", ports, body);
}

TEST_CASE("the critical path and the leakage are those that OpenSTA finds") {
  const CellLibrary library = read_cell_library("/usr/share/qflow/tech/osu018/osu018_stdcells.lib");
  const CalibrationFolder shared;
  shared.write("cells.lib", library.text);
  const CalibrationFolder folder(&shared);
  const models::CalibrationCase tested = cases_of(resolve(read_design("signed"))).at(0);
  const Netlist netlist = synthesise(tested, library, folder);
  const Circuit circuit = analyse_circuit(netlist, library);

  folder.write("top.v", verilog_of(netlist));
  folder.write("timing.tcl", fmt::format(R"(read_liberty ../cells.lib
read_verilog top.v
link_design top
create_clock -name clock -period 100 n{0}
set_clock_transition {1} clock
set_input_transition {1} [all_inputs]
set_input_delay 0 -clock clock [delete_from_list [all_inputs] [get_ports n{0}]]
report_checks -digits 4
report_power -digits 4
)",
                                         netlist.clock, library.typical_slew_ns));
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
