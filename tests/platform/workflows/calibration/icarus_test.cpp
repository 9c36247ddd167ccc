#include <fmt/format.h>

#include <random>
#include <sstream>

#include "platform/base/text_file.h"
#include "platform/workflows/calibration/cases.h"
#include "platform/workflows/calibration/gates/simulator.h"
#include "platform/workflows/calibration/gates/synthesis.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

constexpr const char* kOsu018 = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

// A netlist as Verilog primitives with the simulator's delays. It has real clock nets, latches in
// its clock gates and asynchronous resets, and adds up the energy of its own edges.
class IcarusBench {
 public:
  IcarusBench(const Netlist& netlist, const Circuit& circuit, const GateSimulator& gates)
      : netlist_(netlist), gates_(gates) {
    for (const ClockStage& stage : circuit.clock_tree) {
      add("reg open{1} = 0; always @* if (!n{0}) open{1} = n{2}; assign n{1} = n{0} & open{1};",
          stage.from, stage.to, stage.enable);
    }
    for (const Instance& instance : netlist.instances) {
      if (std::ranges::count(circuit.clock_tree, instance.outputs[0], &ClockStage::to) != 0)
        continue;
      for (std::size_t i = 0; i < instance.outputs.size(); ++i) add_gate(instance, i);
    }
    for (Net net = 2; net < netlist.nets; ++net) {
      add("always @(n{0}) pj = pj + (n{0} ? {1:e} : {2:e});", net, circuit.edge_pj[net][kRise],
          circuit.edge_pj[net][kFall]);
    }
  }

  void set(Net input, bool value) {
    stimulus_ += fmt::format("in{} <= #{} {:d};\n", input, gates_.delay_ticks(input, kRise), value);
  }
  // The clock falls when all is still.
  void cycle() {
    stimulus_ += fmt::format("pj = 0; clock = 1; #{0} clock = 0; #{0} $display(\"%e\", pj);\n",
                             2 * GateSimulator::kPathTicks);
  }

  std::vector<double> run() {
    for (const auto& [name, nets] : netlist_.inputs) {
      for (const Net net : nets) add("reg in{0} = 0; assign n{0} = in{0};", net);
    }
    std::string wires;
    for (Net net = 2; net < netlist_.nets; ++net) wires += fmt::format(", n{}", net);
    const ToolFolder folder;
    folder.write(
        "bench.v",
        fmt::format("{}module bench; real pj; reg clock = 0; wire n0 = 0, n1 = 1; wire none{};\n"
                    "assign n{} = clock;\n{}initial begin #9999;\n{}end endmodule\n",
                    primitives_, wires, netlist_.clock, body_, stimulus_));
    folder.run({"iverilog", "-o", "bench.vvp", "bench.v"});
    folder.run({"vvp", "-n", "bench.vvp"});
    std::istringstream lines(read_text(folder.path("log"), 1));
    return {std::istream_iterator<double>(lines), {}};
  }

 private:
  template <typename... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    body_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  void add_gate(const Instance& instance, std::size_t output) {
    const Net net = instance.outputs[output];
    const TruthTable function = instance.cell->outputs[output].function;
    std::vector<std::string> pins(kInputTables.size(), "n0");
    for (std::size_t i = 0; i < instance.inputs.size(); ++i)
      pins[i] = fmt::format("n{}", instance.inputs[i]);
    const auto gate = [&](TruthTable table, const std::string& delay, const std::string& out) {
      // A primitive is unknown while any pin is, even one that makes no difference.
      std::vector<std::string> used = pins;
      for (std::size_t i = 0; i < used.size(); ++i) {
        if ((table & kInputTables[i]) >> (1U << i) == (table & ~kInputTables[i])) used[i] = "n0";
      }
      add("{} {} ({}, {});", primitive(table), delay, out, fmt::join(used, ", "));
    };
    if (const auto& flop = instance.cell->flip_flop) {
      add("reg state{0} = 0; wire next{0}, clear{0}, preset{0};", net);
      gate(flop->next, "", fmt::format("next{}", net));
      gate(flop->clear, "", fmt::format("clear{}", net));
      gate(flop->preset, "", fmt::format("preset{}", net));
      add("always @(posedge {1}, posedge clear{0}, posedge preset{0}) if (clear{0}) state{0} <= 0; "
          "else if (preset{0}) state{0} <= 1; else if ($time != 0) state{0} <= next{0};",
          net, pins[flop->clock]);
      pins[kState] = fmt::format("state{}", net);
    }
    gate(function,
         fmt::format("#({}, {})", gates_.delay_ticks(net, kRise), gates_.delay_ticks(net, kFall)),
         fmt::format("n{}", net));
  }

  std::string primitive(TruthTable function) {
    std::string name = fmt::format("gate_{:x}", function);
    if (primitives_.find(name + " ") != std::string::npos) return name;
    primitives_ += fmt::format(
        "primitive {} (y, a, b, c, d, e, f); output y; input a, b, c, d, e, f; table\n", name);
    for (unsigned row = 0; row < 1U << kInputTables.size(); ++row) {
      for (std::size_t i = 0; i < kInputTables.size(); ++i)
        primitives_ += fmt::format("{} ", row >> i & 1);
      primitives_ += fmt::format(": {};\n", function >> row & 1);
    }
    primitives_ += "endtable endprimitive\n";
    return name;
  }

  const Netlist& netlist_;
  const GateSimulator& gates_;
  std::string primitives_, body_, stimulus_;
};

// Random gates among flip-flops. Their clocks are gated in a tree, and two inputs reset some.
Netlist random_netlist(const CellLibrary& library, std::mt19937& random) {
  enum : Net { kClock = 2, kClear, kPreset, kFirstData, kFirstFlop = 12, kFirstGate = 60 };
  Netlist netlist{.nets = kFirstGate, .clock = kClock, .inputs = {{"reset_n", {kClear, kPreset}}}};
  for (Net net = kFirstData; net < kFirstFlop; ++net) netlist.inputs["data"].push_back(net);
  const auto any_below = [&](Net end) { return kFirstData + random() % (end - kFirstData); };
  const std::array names = {"NAND2X1", "XOR2X1", "XNOR2X1", "MUX2X1", "AOI22X1", "INVX1", "NOR3X1"};
  for (; netlist.nets < 600; ++netlist.nets) {
    Instance gate{&library.cells.at(names[random() % names.size()]), {}, {netlist.nets}};
    while (gate.inputs.size() < gate.cell->inputs.size())
      gate.inputs.push_back(any_below(netlist.nets));
    netlist.instances.push_back(gate);
  }
  const Net logic_end = netlist.nets;
  std::vector<Net> clocks = {kClock};
  while (clocks.size() < 6) {
    netlist.instances.push_back({&library.clock_gate.value(),
                                 {clocks[random() % clocks.size()], any_below(logic_end)},
                                 {netlist.nets}});
    clocks.push_back(netlist.nets++);
  }
  for (Net net = kFirstFlop; net < kFirstGate; ++net) {
    const Net clock = clocks[random() % clocks.size()];
    netlist.instances.push_back({&library.cells.at("DFFSR"),
                                 {clock, any_below(logic_end), net % 3 == 0 ? Net{kClear} : 1,
                                  net % 3 == 1 ? Net{kPreset} : 1},
                                 {net}});
  }
  return netlist;
}

void check_against_icarus(const Netlist& netlist, const CellLibrary& library,
                          std::mt19937& random) {
  const Circuit circuit = analyse_circuit(netlist, library);
  GateSimulator gates(netlist, circuit);
  IcarusBench icarus(netlist, circuit, gates);
  std::vector<double> ours;
  for (int cycle = 0; cycle < 200; ++cycle) {
    for (const auto& [name, nets] : netlist.inputs) {
      for (const Net net : nets) {
        const bool value = name == "reset_n" ? cycle > 1 && random() % 16 != 0 : random() % 2 != 0;
        gates.set(net, value);
        icarus.set(net, value);
      }
    }
    ours.push_back(gates.cycle());
    icarus.cycle();
  }
  const std::vector<double> theirs = icarus.run();
  // Icarus prints seven digits.
  CHECK_THAT(ours, Catch::Approx(theirs).epsilon(1e-5));
}

TEST_CASE("the simulator equals Icarus, with gated clocks and asynchronous resets") {
  const CellLibrary library = read_cell_library({kOsu018});
  std::mt19937 random(GENERATE(1, 2, 3, 4));
  check_against_icarus(random_netlist(library, random), library, random);
}

TEST_CASE("the simulator equals Icarus on a multiplier's netlist") {
  const CellLibrary library = read_cell_library({kOsu018});
  const models::CalibrationCase tested = cases_of(resolve(read_design("schoolbook"))).at(0);
  std::mt19937 random(1);
  check_against_icarus(synthesise_twin(tested, library, ToolFolder()), library, random);
}

}  // namespace
}  // namespace ringvp::platform
