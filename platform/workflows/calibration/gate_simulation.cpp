#include "platform/workflows/calibration/gate_simulation.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

// Time is in ticks. A cycle has room for twice the critical path, so every net settles.
constexpr std::uint64_t kPathTicks = 10000;
constexpr std::uint64_t kPeriod = 2 * kPathTicks;

// The bench names nothing as the library does: net 7 is `n7`, and a gate is its truth table.
class Bench {
 public:
  Bench(const Netlist& netlist, const Circuit& circuit) : netlist_(netlist), circuit_(circuit) {
    for (const Instance& instance : netlist.instances) {
      for (std::size_t i = 0; i < instance.outputs.size(); ++i) {
        if (instance.cell->flip_flop) {
          add_flip_flop(instance, i);
        } else {
          add_gate(instance, i);
        }
      }
    }
  }

  [[nodiscard]] std::string verilog(std::size_t frames) const {
    std::vector<std::string> inputs;
    for (const auto& [name, nets] : netlist_.inputs) {
      for (const Net net : nets) inputs.push_back(fmt::format("n{}", net));
    }
    return fmt::format(R"({primitives}
module bench;
  wire n0 = 0, n1 = 1;
  reg {inputs}{registers};
{gates}
  initial begin : drive
    reg [{width}:1] stimulus[1:{frames}];
    integer frame;
    $readmemb("stimulus.txt", stimulus);
    $dumpfile("nets.vcd");
    $dumpvars(1, bench);
    {{{inputs}{registers}}} = 0;
    for (frame = 1; frame <= {frames}; frame = frame + 1) begin
      #{period} {{{inputs}}} <= #{input_delay} stimulus[frame];
{clock_edge}
    end
    #{period} $finish;
  end
endmodule
)",
                       fmt::arg("primitives", primitives_), fmt::arg("gates", gates_),
                       fmt::arg("inputs", fmt::format("{}", fmt::join(inputs, ", "))),
                       fmt::arg("registers", registers_), fmt::arg("width", inputs.size()),
                       fmt::arg("frames", frames), fmt::arg("period", kPeriod),
                       fmt::arg("input_delay", input_delay_), fmt::arg("clock_edge", clock_edge_));
  }

 private:
  [[nodiscard]] long ticks(double ns) const {
    return std::max(1L, std::lround(ns / circuit_.critical_path_ns * kPathTicks));
  }

  void add_flip_flop(const Instance& instance, std::size_t output) {
    const Net net = instance.outputs[output];
    const auto [clock, data] = *instance.cell->flip_flop;
    if (instance.inputs[clock] != netlist_.clock) {
      throw InputError("synthesis put logic before the clock of a {}", instance.cell->name);
    }
    const long delay = ticks((circuit_.delay_ns[net][kRise] + circuit_.delay_ns[net][kFall]) / 2);
    input_delay_ = std::min(input_delay_, delay);  // inputs come from flip-flops too
    const bool inverts = (instance.cell->outputs[output].function & 1) != 0;
    registers_ += fmt::format(",\n    n{}", net);
    clock_edge_ += fmt::format("      n{} <= #{} {}n{};\n", net, delay, inverts ? "~" : "",
                               instance.inputs[data]);
  }

  void add_gate(const Instance& instance, std::size_t output) {
    const Net net = instance.outputs[output];
    const TruthTable function = instance.cell->outputs[output].function;
    if (instance.inputs.empty()) {
      gates_ += fmt::format("  assign n{} = {};\n", net, function & 1);
      return;
    }
    const std::string name = fmt::format("gate{}_{:x}", instance.inputs.size(), function);
    if (primitives_.find(name + " ") == std::string::npos) {
      add_primitive(name, instance.inputs.size(), function);
    }
    gates_ +=
        fmt::format("  {} #({}, {}) (n{}, n{});\n", name, ticks(circuit_.delay_ns[net][kRise]),
                    ticks(circuit_.delay_ns[net][kFall]), net, fmt::join(instance.inputs, ", n"));
  }

  void add_primitive(const std::string& name, std::size_t inputs, TruthTable function) {
    primitives_ += fmt::format("primitive {} (output y", name);
    for (std::size_t i = 0; i < inputs; ++i) primitives_ += fmt::format(", input a{}", i);
    primitives_ += ");\ntable\n";
    for (unsigned row = 0; row < 1U << inputs; ++row) {
      for (std::size_t i = 0; i < inputs; ++i) primitives_ += fmt::format("{} ", row >> i & 1);
      primitives_ += fmt::format(": {};\n", function >> row & 1);
    }
    primitives_ += "endtable\nendprimitive\n";
  }

  const Netlist& netlist_;
  const Circuit& circuit_;
  std::string primitives_, gates_, registers_, clock_edge_;
  long input_delay_ = kPathTicks / 4;
};

bool bit_of(const models::Frame& frame, const std::string& name, std::size_t bit) {
  const auto found = frame.nets.find(name);
  return found != frame.nets.end() && bit < found->second.size() && found->second[bit];
}

std::string stimulus_of(const Netlist& netlist, const std::vector<const models::Frame*>& frames) {
  std::string text;
  for (const models::Frame* frame : frames) {
    for (const auto& [name, nets] : netlist.inputs) {
      for (std::size_t bit = 0; bit < nets.size(); ++bit) text += "01"[bit_of(*frame, name, bit)];
    }
    text += '\n';
  }
  return text;
}

// An identifier is a number in base 94.
std::size_t number_of(std::string_view identifier) {
  std::size_t number = 0;
  for (std::size_t i = identifier.size(); i-- != 0;) number = number * 94 + (identifier[i] - '!');
  return number;
}

// The nets of each identifier of a dump.
std::vector<std::vector<Net>> read_header(std::istream& dump) {
  std::vector<std::vector<Net>> nets;
  for (std::string line; std::getline(dump, line) && !line.starts_with("$enddefinitions");) {
    std::string keyword, type, width, identifier, name;
    std::istringstream(line) >> keyword >> type >> width >> identifier >> name;
    if (keyword != "$var" || !name.starts_with('n')) continue;
    nets.resize(std::max(nets.size(), number_of(identifier) + 1));
    nets[number_of(identifier)].push_back(std::stoul(name.substr(1)));
  }
  return nets;
}

void check_outputs(const Netlist& netlist, const models::Frame& frame, const std::string& values) {
  for (const auto& [name, nets] : netlist.outputs) {
    if (!frame.nets.contains(name)) continue;
    for (std::size_t bit = 0; bit < nets.size(); ++bit) {
      if (values[nets[bit]] == "01"[bit_of(frame, name, bit)]) continue;
      throw NetlistMismatch(fmt::format("the netlist's {} differs from the model's", name));
    }
  }
}

}  // namespace

std::vector<double> simulate_energy(const Netlist& netlist, const Circuit& circuit,
                                    const std::vector<const models::Frame*>& frames,
                                    const CalibrationFolder& folder) {
  folder.write("bench.v", Bench(netlist, circuit).verilog(frames.size()));
  folder.write("stimulus.txt", stimulus_of(netlist, frames));
  folder.run({"iverilog", "-o", "bench.vvp", "bench.v"});
  folder.run({"vvp", "-n", "bench.vvp", "-vcd"});

  std::ifstream dump(folder.path("nets.vcd"));
  const std::vector<std::vector<Net>> nets_of = read_header(dump);
  std::string values(netlist.nets, 'x');
  std::vector<double> energy(frames.size() + 2, circuit.clock_pj);  // a period before, and after
  std::size_t period = 0;
  for (std::string line; std::getline(dump, line);) {
    if (line.starts_with('#')) {
      for (const std::size_t now = std::stoull(line.substr(1)) / kPeriod; period < now; ++period) {
        if (period != 0) check_outputs(netlist, *frames.at(period - 1), values);
      }
    } else if (line.starts_with('0') || line.starts_with('1')) {
      for (const Net net : nets_of.at(number_of(std::string_view(line).substr(1)))) {
        if (std::exchange(values[net], line[0]) == line[0]) continue;
        energy[period] += circuit.edge_pj[net][line[0] == '1' ? kRise : kFall];
      }
    }
  }
  if (period != frames.size() + 1) {
    throw InputError("the simulation's dump is cut short; is the temporary folder full?");
  }
  return {energy.begin() + 1, energy.end() - 1};
}

}  // namespace ringvp::platform
