#include "platform/workflows/calibration/gates/netlist.h"

#include <fmt/format.h>

#include <boost/json/parse.hpp>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

namespace json = boost::json;

constexpr std::size_t kMostLoads = 10;

std::vector<Net> nets_of(const json::value& bits, Netlist& netlist) {
  std::vector<Net> nets;
  for (const json::value& bit : bits.as_array()) {
    nets.push_back(bit.is_string() ? bit == "1" : bit.to_number<Net>());
    netlist.nets = std::max(netlist.nets, nets.back() + 1);
  }
  return nets;
}

// Any other input of a clock gate is for tests, and is tied low.
Instance clock_gate_of(const json::value& entry, const LibraryCell& cell, Netlist& netlist) {
  const auto net_at = [&](const char* pin) {
    return nets_of(entry.at("connections").at(pin), netlist).at(0);
  };
  Instance gate{&cell, std::vector<Net>(cell.inputs.size()), {net_at("gated")}};
  gate.inputs[cell.clock_gate->clock] = net_at("clock");
  gate.inputs[cell.clock_gate->enable] = net_at("enable");
  return gate;
}

Instance instance_of(const json::value& entry, const CellLibrary& library, Netlist& netlist) {
  const std::string type(entry.at("type").as_string());
  if (type == "clock_gate") return clock_gate_of(entry, *library.clock_gate, netlist);
  const auto cell = library.cells.find(type);
  if (cell == library.cells.end()) {
    throw InputError("synthesis left a {}, which is no gate or rising-edge D flip-flop of {}", type,
                     library.name);
  }
  Instance instance{&cell->second};
  const auto connect = [&](const auto& pins, std::vector<Net>& nets) {
    for (const auto& pin : pins) {
      const json::value* bits = entry.at("connections").as_object().if_contains(pin.name);
      nets.push_back(bits == nullptr ? 0 : nets_of(*bits, netlist).at(0));
    }
  };
  connect(instance.cell->inputs, instance.inputs);
  connect(instance.cell->outputs, instance.outputs);
  return instance;
}

// A cell's name starts with the instances that it was flattened out of.
unsigned part_named(std::string name, Netlist& netlist) {
  using Kind = Netlist::Part::Kind;
  if (name.starts_with("$flatten\\")) name.erase(0, std::string_view("$flatten\\").size());
  std::erase(name, '\\');
  Netlist::Part part{name.substr(0, name.find('.')), Kind::control};
  if (part.component == "bus" || part.component == "configuration") {
    part.component = "bus";
  } else if (!name.starts_with(part.component + ".block.")) {
    return 0;
  }
  if (name.find(".core.") != std::string::npos) part.kind = Kind::twin;
  if (name.find(".one_row.") != std::string::npos) part.kind = Kind::memory;
  if (std::ranges::count(netlist.parts, part) == 0) netlist.parts.push_back(part);
  return std::ranges::find(netlist.parts, part) - netlist.parts.begin();
}

void add_memory(const json::value& entry, Netlist& netlist) {
  const std::string prefix = fmt::format("ram{}_", netlist.memories.size());
  const auto pins = [&](const std::string& name) {
    return (name == "read_data" ? netlist.inputs : netlist.outputs)[prefix + name] =
               nets_of(entry.at("connections").at(name), netlist);
  };
  const auto parameter = [&](const char* name) {
    return static_cast<unsigned>(
        std::stoul(entry.at("parameters").at(name).as_string().c_str(), nullptr, 2));
  };
  netlist.memories.push_back({parameter("WORDS"), parameter("TWO_PORTS") != 0, pins("read"),
                              pins("read_address"), pins("read_data"), pins("write"),
                              pins("write_address"), pins("write_data")});
}

using Load = std::pair<std::size_t, std::size_t>;  // an instance and its pin

std::vector<std::vector<Load>> loads_in(const Netlist& netlist) {
  std::vector<std::vector<Load>> loads_of(netlist.nets);
  for (std::size_t i = 0; i < netlist.instances.size(); ++i) {
    const std::vector<Net>& inputs = netlist.instances[i].inputs;
    for (std::size_t pin = 0; pin < inputs.size(); ++pin)
      loads_of[inputs[pin]].emplace_back(i, pin);
  }
  return loads_of;
}

// A twin's own calibration has its clock tree, and so the control logic that feeds it must not.
void give_twins_their_trees(Netlist& netlist, const LibraryCell& buffer) {
  const std::vector<std::vector<Load>> loads_of = loads_in(netlist);
  for (Net net = 2; net < loads_of.size(); ++net) {
    std::map<unsigned, std::vector<Load>> by_twin;
    for (const Load& load : loads_of[net]) {
      const unsigned part = netlist.part_of(netlist.instances[load.first].outputs.at(0));
      if (netlist.parts[part].kind == Netlist::Part::Kind::twin && part != netlist.part_of(net))
        by_twin[part].push_back(load);
    }
    for (const auto& [part, loads] : by_twin) {
      if (loads.size() <= kMostLoads) continue;
      for (const auto& [instance, pin] : loads)
        netlist.instances[instance].inputs[pin] = netlist.nets;
      netlist.owners[netlist.nets] = part;
      netlist.instances.push_back({&buffer, {net}, {netlist.nets++}});
    }
  }
}

// ABC's own pass misses the clock, and some other nets.
void add_buffers(Netlist& netlist, const LibraryCell& buffer) {
  give_twins_their_trees(netlist, buffer);
  std::vector<std::vector<Load>> loads_of = loads_in(netlist);
  for (Net net = 2; net < loads_of.size(); ++net) {
    for (std::vector<Load>& loads = loads_of[net]; loads.size() > kMostLoads;) {
      std::vector<Load> buffers((loads.size() + kMostLoads - 1) / kMostLoads);
      for (std::size_t i = 0; i < loads.size(); ++i) {
        netlist.instances[loads[i].first].inputs[loads[i].second] =
            netlist.nets + i % buffers.size();
      }
      for (Load& load : buffers) {
        load = {netlist.instances.size(), 0};
        if (netlist.owners.contains(net)) netlist.owners[netlist.nets] = netlist.owners[net];
        netlist.instances.push_back({&buffer, {net}, {netlist.nets++}});
      }
      loads = buffers;
    }
  }
}

}  // namespace

Netlist read_netlist(const std::string& json_text, const CellLibrary& library,
                     const std::string& clock) {
  const json::value design = json::parse(json_text);
  const json::value& module =
      std::ranges::find_if(design.at("modules").as_object(), [](const auto& candidate) {
        return candidate.value().at("attributes").as_object().contains("top");
      })->value();
  Netlist netlist;
  for (const auto& [name, port] : module.at("ports").as_object()) {
    const std::vector<Net> nets = nets_of(port.at("bits"), netlist);
    if (name == clock) {
      netlist.clock = nets.at(0);
    } else {
      (port.at("direction") == "input" ? netlist.inputs : netlist.outputs)[name] = nets;
    }
  }
  for (const auto& [name, entry] : module.at("cells").as_object()) {
    if (entry.at("type") == "$scopeinfo") continue;
    const bool is_memory = entry.at("type") == "ringvp_ram";
    is_memory ? add_memory(entry, netlist)
              : netlist.instances.push_back(instance_of(entry, library, netlist));
    const unsigned part = part_named(name, netlist);
    if (part == 0) continue;
    for (const Net net :
         is_memory ? netlist.memories.back().read_data : netlist.instances.back().outputs)
      netlist.owners[net] = part;
  }
  // What a port's wires cost depends on the logic that they drive.
  for (const auto& [name, nets] : netlist.inputs) {
    if (netlist.parts.size() == 1 || name == "reset" || name.starts_with("ram")) continue;
    const bool is_of_dma = name.starts_with("dma_") && netlist.outputs.at("dma_request").at(0) != 0;
    const unsigned part = part_named(is_of_dma ? "controller.block." : "bus", netlist);
    for (const Net net : nets) netlist.owners[net] = part;
  }
  for (Instance& instance : netlist.instances) {
    for (Net& net : instance.outputs) {
      if (net == 0) net = netlist.nets++;  // an output that drives nothing still switches
    }
  }
  add_buffers(netlist, library.cells.at(library.buffer));
  return netlist;
}

std::vector<ClockStage> clock_tree_of(const Netlist& netlist) {
  std::multimap<Net, ClockStage> candidates;
  for (const auto& [cell, inputs, outputs] : netlist.instances) {
    if (const auto& gate = cell->clock_gate) {
      candidates.insert(
          {inputs[gate->clock], {inputs[gate->clock], outputs[0], inputs[gate->enable]}});
    } else if (cell->computes(1, kInputTables[0])) {
      candidates.insert({inputs[0], {inputs[0], outputs[0], 1}});
    }
  }
  std::vector<ClockStage> tree;
  std::vector<bool> is_clock(netlist.nets);
  for (std::size_t done = 0; done <= tree.size(); ++done) {
    const Net net = done == 0 ? netlist.clock : tree[done - 1].to;
    is_clock[net] = true;
    for (auto [fed, end] = candidates.equal_range(net); fed != end; ++fed)
      tree.push_back(fed->second);
  }
  for (const auto& [cell, inputs, outputs] : netlist.instances) {
    if (!cell->flip_flop || is_clock[inputs[cell->flip_flop->clock]]) continue;
    throw InputError(
        "a {} has logic before its clock, as for a falling edge or a derived clock; only the one "
        "clock's rising edge can be calibrated",
        cell->name);
  }
  return tree;
}

std::string verilog_of(const Netlist& netlist) {
  std::string ports = "clk";
  std::string body =
      fmt::format("  input clk;\n  assign n0 = 1'b0;\n  assign n1 = 1'b1;\n  assign n{} = clk;\n",
                  netlist.clock);
  for (const bool is_input : {true, false}) {
    for (const auto& [name, nets] : is_input ? netlist.inputs : netlist.outputs) {
      ports += ", " + name;
      body +=
          fmt::format("  {} [{}:0] {};\n", is_input ? "input" : "output", nets.size() - 1, name);
      for (std::size_t bit = 0; bit < nets.size(); ++bit) {
        body += is_input ? fmt::format("  assign n{} = {}[{}];\n", nets[bit], name, bit)
                         : fmt::format("  assign {}[{}] = n{};\n", name, bit, nets[bit]);
      }
    }
  }
  for (const auto& [cell, inputs, outputs] : netlist.instances) {
    std::vector<std::string> pins;
    const auto connect = [&](const auto& cell_pins, const std::vector<Net>& nets) {
      for (std::size_t i = 0; i < nets.size(); ++i)
        pins.push_back(fmt::format(".\\{} (n{})", cell_pins[i].name, nets[i]));
    };
    connect(cell->inputs, inputs);
    connect(cell->outputs, outputs);
    body += fmt::format("  \\{} g{} ({});\n", cell->name, outputs[0], fmt::join(pins, ", "));
  }
  return fmt::format("module top({});\n{}endmodule\n", ports, body);
}

}  // namespace ringvp::platform
