#include "platform/workflows/calibration/gates/circuit.h"

#include <algorithm>
#include <utility>

namespace ringvp::platform {
namespace {

constexpr std::array kEdges = {kRise, kFall};

class Analysis {
 public:
  Analysis(const Netlist& netlist, const CellLibrary& library)
      : netlist_(netlist), library_(library), nodes_(netlist.nets) {
    circuit_.delay_ns.resize(netlist.nets);
    circuit_.edge_pj.resize(netlist.nets);
    for (Node& node : nodes_) {
      node.mean_slew = node.worst_slew[kRise] = node.worst_slew[kFall] = library.typical_slew_ns;
    }
  }

  Circuit run() && {
    const LibraryCell& nand = library_.cells.at(library_.nand);
    for (const auto& [name, nets] : netlist_.outputs) {
      for (const Net net : nets) nodes_[net].add(nand.inputs[0]);
    }
    for (const Instance& instance : netlist_.instances) {
      circuit_.area_ge += instance.cell->area / nand.area;
      circuit_.leakage_nw += instance.cell->leakage_nw;
      for (std::size_t i = 0; i < instance.inputs.size(); ++i) {
        nodes_[instance.inputs[i]].add(instance.cell->inputs[i]);
      }
      for (const Net net : instance.outputs) nodes_[net].pending = &instance;
    }
    const WireLoad wire = library_.wire_loads.for_area(circuit_.area_ge * nand.area);
    for (Node& node : nodes_) node.load_pf += wire.pf(node.fanout);
    circuit_.clock_tree = clock_tree_of(netlist_);
    for (const ClockStage& stage : circuit_.clock_tree) drive_clock(stage.to);
    for (Net net = 0; net < netlist_.nets; ++net) {
      settle(net);
      for (const Edge edge : kEdges) {
        circuit_.edge_pj[net][edge] += nodes_[net].load_pf * library_.volts * library_.volts / 2;
        circuit_.critical_path_ns = std::max(circuit_.critical_path_ns, nodes_[net].arrival[edge]);
      }
    }
    for (const Instance& instance : netlist_.instances) add_inputs(instance);
    circuit_.clock_pj = circuit_.pulse_pj(netlist_.clock);
    for (const ClockStage& stage : circuit_.clock_tree)
      circuit_.clock_pj += circuit_.pulse_pj(stage.to);
    return std::move(circuit_);
  }

 private:
  // Timing takes the worst case, as static analysis does; simulation and energy take the mean.
  struct Node {
    const Instance* pending = nullptr;  // the driver, until it has been analysed
    double load_pf = 0;
    unsigned fanout = 0;
    double mean_slew = 0;
    ByEdge<double> worst_slew{}, arrival{};

    void add(const InputPin& pin) {
      load_pf += pin.capacitance_pf;
      ++fanout;
    }
  };

  // A clock tree is balanced, so its edges are as sharp and as early everywhere.
  void drive_clock(Net net) {
    Node& node = nodes_[net];
    const Instance& driver = *std::exchange(node.pending, nullptr);
    drive(net, driver, driver.cell->outputs[0]);
    node.mean_slew = node.worst_slew[kRise] = node.worst_slew[kFall] = library_.typical_slew_ns;
    node.arrival = {};
  }

  void settle(Net net) {
    const Instance* driver = std::exchange(nodes_[net].pending, nullptr);
    if (driver == nullptr) return;
    if (!driver->cell->flip_flop) {
      for (const Net input : driver->inputs) settle(input);
    }
    const auto index = std::ranges::find(driver->outputs, net) - driver->outputs.begin();
    drive(net, *driver, driver->cell->outputs[index]);
  }

  void drive(Net net, const Instance& driver, const OutputPin& pin) {
    Node& node = nodes_[net];
    node.mean_slew = node.worst_slew[kRise] = node.worst_slew[kFall] = 0;
    for (const Edge edge : kEdges) {
      const auto has_edge = [&](const TimingArc& arc) { return !arc.delay[edge].values.empty(); };
      const auto arcs = static_cast<double>(std::ranges::count_if(pin.arcs, has_edge));
      for (const TimingArc& arc : pin.arcs) {
        if (!has_edge(arc)) continue;
        const Node& input = nodes_[driver.inputs[arc.input]];
        circuit_.delay_ns[net][edge] += arc.delay[edge].at(input.mean_slew, node.load_pf) / arcs;
        circuit_.edge_pj[net][edge] +=
            internal_pj(pin.energies, edge, input.mean_slew, node.load_pf) / arcs;
        node.mean_slew += arc.slew[edge].at(input.mean_slew, node.load_pf) / arcs / 2;
        for (const Edge cause : kEdges) {
          if (!(cause == edge ? arc.follows : arc.inverts) && !driver.cell->flip_flop) continue;
          const double slew = input.worst_slew[cause];
          const double arrival = input.arrival[cause] + arc.delay[edge].at(slew, node.load_pf);
          node.arrival[edge] = std::max(node.arrival[edge], arrival);
          node.worst_slew[edge] =
              std::max(node.worst_slew[edge], arc.slew[edge].at(slew, node.load_pf));
        }
      }
    }
  }

  void add_inputs(const Instance& instance) {
    for (std::size_t i = 0; i < instance.inputs.size(); ++i) {
      const InputPin& pin = instance.cell->inputs[i];
      const Node& node = nodes_[instance.inputs[i]];
      for (const Edge edge : kEdges) {
        circuit_.edge_pj[instance.inputs[i]][edge] +=
            internal_pj(pin.energies, edge, node.mean_slew, 0);
        const double setup = pin.setup[edge].at(node.worst_slew[edge], library_.typical_slew_ns);
        circuit_.critical_path_ns = std::max(circuit_.critical_path_ns, node.arrival[edge] + setup);
      }
    }
  }

  const Netlist& netlist_;
  const CellLibrary& library_;
  std::vector<Node> nodes_;
  Circuit circuit_;
};

}  // namespace

Circuit analyse_circuit(const Netlist& netlist, const CellLibrary& library) {
  return Analysis(netlist, library).run();
}

}  // namespace ringvp::platform
