#include "platform/workflows/calibration/netlist.h"

#include <boost/json/parse.hpp>

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/text_file.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

// Enables and resets become logic, so that any library's plainest flip-flop serves. ABC maps for
// the least area at the best delay.
constexpr std::string_view kScript = R"(read_verilog -defer rtl/*.v
hierarchy -top {}{}
synth -flatten -noabc
dffunmap
dfflibmap -liberty ../cells.lib
abc -liberty ../cells.lib -script map.abc
opt_clean -purge
write_json netlist.json
)";
constexpr std::string_view kMapping = "strash; dc2; &get -n; &dch; &nf; &put\n";
constexpr std::size_t kMostLoads = 10;

std::vector<Net> nets_of(const json::value& bits, Netlist& netlist) {
  std::vector<Net> nets;
  for (const json::value& bit : bits.as_array()) {
    nets.push_back(bit.is_string() ? bit == "1" : bit.to_number<Net>());
    netlist.nets = std::max(netlist.nets, nets.back() + 1);
  }
  return nets;
}

Instance instance_of(const json::value& entry, const CellLibrary& library, Netlist& netlist) {
  const std::string type(entry.at("type").as_string());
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

// Gives each net with too many loads a tree of buffers. ABC's own pass misses some such nets.
void add_buffers(Netlist& netlist, const LibraryCell& buffer) {
  using Load = std::pair<std::size_t, std::size_t>;  // an instance and its pin
  std::vector<std::vector<Load>> loads_of(netlist.nets);
  for (std::size_t i = 0; i < netlist.instances.size(); ++i) {
    const std::vector<Net>& inputs = netlist.instances[i].inputs;
    for (std::size_t pin = 0; pin < inputs.size(); ++pin)
      loads_of[inputs[pin]].emplace_back(i, pin);
  }
  for (Net net = 2; net < loads_of.size(); ++net) {
    for (std::vector<Load>& loads = loads_of[net];
         net != netlist.clock && loads.size() > kMostLoads;) {
      std::vector<Load> buffers((loads.size() + kMostLoads - 1) / kMostLoads);
      for (std::size_t i = 0; i < loads.size(); ++i) {
        netlist.instances[loads[i].first].inputs[loads[i].second] =
            netlist.nets + i % buffers.size();
      }
      for (Load& load : buffers) {
        load = {netlist.instances.size(), 0};
        netlist.instances.push_back({&buffer, {net}, {netlist.nets++}});
      }
      loads = buffers;
    }
  }
}

Netlist read_netlist(const json::value& module, const CellLibrary& library) {
  Netlist netlist;
  for (const auto& [name, port] : module.at("ports").as_object()) {
    const std::vector<Net> nets = nets_of(port.at("bits"), netlist);
    if (name == "clk") {
      netlist.clock = nets.at(0);
    } else {
      (port.at("direction") == "input" ? netlist.inputs : netlist.outputs)[name] = nets;
    }
  }
  for (const auto& entry : module.at("cells").as_object()) {
    if (entry.value().at("type") == "$scopeinfo") continue;
    netlist.instances.push_back(instance_of(entry.value(), library, netlist));
  }
  for (Instance& instance : netlist.instances) {
    for (Net& net : instance.outputs) {
      if (net == 0) net = netlist.nets++;  // an output that drives nothing still switches
    }
  }
  add_buffers(netlist, library.cells.at(library.buffer));
  return netlist;
}

}  // namespace

Netlist synthesise(const models::CalibrationCase& tested, const CellLibrary& library,
                   const CalibrationFolder& folder) {
  const models::Declaration& declaration = tested.declaration;
  fs::create_directory_symlink(fs::absolute(asset_path("rtl/" + tested.block)), folder.path("rtl"));
  std::string parameters;
  for (const auto& [name, value] : declaration.parameters) {
    parameters += fmt::format(" -chparam {} {}", name, value);
  }
  for (const auto& [name, value] : tested.literals) {
    parameters += fmt::format(" -chparam {} {}", name, value);
  }
  folder.write("map.abc", kMapping);
  folder.write("twin.ys", fmt::format(kScript, declaration.name, parameters));
  folder.run({"yosys", "-q", "twin.ys"});
  const json::value design = json::parse(read_file(folder.path("netlist.json"), 2048));
  return read_netlist(design.at("modules").as_object().begin()->value(), library);
}

}  // namespace ringvp::platform
