#include "platform/workflows/export/user_rtl.h"

#include <fmt/format.h>

#include <regex>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

using models::PortSpec;
using Lines = std::vector<std::string>;

constexpr std::string_view kWrapper =
    R"(// Connects {top}, which is the block {block}, with the design's parameters.
// verilator lint_off UNUSED
// verilator lint_off PINMISSING
module {name} (
    input clk,
    input reset,
    {ports}
);{body}
  {top} {parameters}core (
      {connections});
endmodule
)";
constexpr std::string_view kClockGate = R"(
  wire busy, gated;
  ringvp_clock_gate gate (.clk, .enable(reset || psel || busy), .gated);)";

bool is_input(const PortSpec& port) { return port.direction == PortSpec::Direction::input; }

std::string range_of(const PortSpec& port) {
  return port.width == 1 ? "" : fmt::format("[{}:0] ", port.width - 1);
}

std::string declaration_of(const PortSpec& port, const std::string& prefix) {
  return fmt::format("{} {}{}{}", is_input(port) ? "input" : "output", range_of(port), prefix,
                     lower_case(port.name));
}

std::string wrapper_of(const LoadedBlock& loaded, const std::string& name) {
  const models::VerilogModule& module = loaded.module;
  const models::Interface& interface = module.interface;
  const bool is_gated = module.ports.contains("busy");
  std::string body(is_gated ? kClockGate : "");
  std::map<std::string, std::string> nets = {
      {module.ports.at(interface.clock).name, is_gated ? "gated" : "clk"},
      {module.ports.at(interface.reset).name, interface.reset_is_low ? "!reset" : "reset"}};
  if (is_gated) nets[module.ports.at("busy").name] = "busy";
  Lines ports, connections, parameters;
  for (const PortSpec& port : exported_ports(module)) {
    ports.push_back(declaration_of(port, ""));
    const std::string net = lower_case(port.name);
    const auto theirs = module.ports.find(port.name);
    if (theirs == module.ports.end()) {
      if (!is_input(port)) body += fmt::format("\n  assign {} = 0;", net);
    } else if (const auto [earlier, is_new] = nets.try_emplace(theirs->second.name, net); !is_new) {
      body += fmt::format("\n  assign {} = {};", net, earlier->second);
    }
  }
  for (const Elaboration::Port& port : loaded.elaboration.ports) {
    if (port.direction == "input") nets.try_emplace(port.name, fmt::format("{}'d0", port.width));
    if (nets.contains(port.name))
      connections.push_back(fmt::format(".{}({})", port.name, nets.at(port.name)));
  }
  for (const auto& [parameter, literal] : loaded.elaboration.parameters)
    parameters.push_back(fmt::format(".{}({})", parameter, literal));
  return fmt::format(
      kWrapper, fmt::arg("top", module.top), fmt::arg("block", module.block),
      fmt::arg("name", name), fmt::arg("ports", fmt::join(ports, ",\n    ")),
      fmt::arg("body", body),
      fmt::arg("parameters",
               parameters.empty() ? "" : fmt::format("#({}) ", fmt::join(parameters, ", "))),
      fmt::arg("connections", fmt::join(connections, ",\n      ")));
}

void add_to_top(UserRtl& rtl, const models::VerilogModule& module) {
  const std::string& block = module.block;
  Lines connections;
  std::array<Lines, 2> names;  // of the outputs, and of the inputs
  std::array<unsigned, 2> bits{};
  for (const PortSpec& port : exported_ports(module)) {
    const std::string net = fmt::format("{}_{}", block, lower_case(port.name));
    rtl.ports += fmt::format("\n    {},", declaration_of(port, block + '_'));
    rtl.replays += fmt::format("\n  wire {}{};", range_of(port), net);
    connections.push_back(fmt::format(".{}({})", lower_case(port.name), net));
    names[is_input(port) ? 1 : 0].push_back(net);
    bits[is_input(port) ? 1 : 0] += port.width;
  }
  rtl.instances += fmt::format(
      "\n  if (1) begin : user_{0}\n    {0}_block block (\n        .clk, .reset,\n        {1});\n  "
      "end",
      block, fmt::join(connections, ",\n        "));
  rtl.replays += fmt::format(
      "\n  port_replay #(\"test/{0}_ports.txt\", {1}, {2}) replay_of_{0} (\n      .clk, .cycle,\n  "
      "    .inputs({{{3}}}),\n      .outputs({{{4}}}));",
      block, bits[1], bits[0], fmt::join(names[1], ", "), fmt::join(names[0], ", "));
}

// Gives the names of a source's modules, packages and interfaces.
std::set<std::string> declared_in(const std::string& source) {
  static const std::regex declaration(
      R"(\b(?:module|package|interface)\s+(?:automatic\s+)?(\w+)\s*(?:[#(;`]|//|/\*|import\b))");
  std::set<std::string> names;
  for (std::sregex_iterator found(source.begin(), source.end(), declaration), end; found != end;
       ++found)
    names.insert(found->str(1));
  return names;
}

// The model builds each block by itself, but an export's sources share one name space.
void claim_names(UserRtl& rtl, const SourceFile& file, const std::string& block) {
  for (const std::string& name : declared_in(file.text)) {
    const UserRtl::Origin& first =
        rtl.declared.try_emplace(name, UserRtl::Origin{block, file.path.filename()}).first->second;
    if (first.block == block) continue;
    throw InputError(
        "{} of the block {} declares {}, as {} of another block does; rename one, or let both "
        "blocks name the same file",
        file.name, block, name, first.file);
  }
}

// Each of our modules has a file of its name, and an instance starts its line.
void rename_module(Files& ours, const std::string& name) {
  const auto own =
      std::ranges::find(ours, name, [](const auto& file) { return file.first.stem().string(); });
  if (own == ours.end()) return;
  own->first.replace_filename(fmt::format("ringvp_{}.sv", name));
  const std::string renamed = "$1ringvp_" + name;
  own->second =
      std::regex_replace(own->second, std::regex(R"((\bmodule ))" + name + R"(\b)"), renamed);
  const std::regex instance(R"((\n *))" + name + R"((?= [#\w]))");
  for (auto& [path, text] : ours) {
    // In a wrapper, the name means the user's module.
    if (path.parent_path() != "rtl/user") text = std::regex_replace(text, instance, renamed);
  }
}

}  // namespace

std::vector<PortSpec> exported_ports(const models::VerilogModule& module) {
  std::vector<PortSpec> ports;
  for (PortSpec port : module.interface.ports) {
    if (port.name == module.interface.clock || port.name == module.interface.reset ||
        port.name == "busy")
      continue;
    if (port.width == 0) port.width = module.ports.at(port.name).width;
    ports.push_back(port);
  }
  return ports;
}

UserRtl::UserRtl(const Design& design) {
  for (const auto& block : design.user_blocks) {
    const LoadedBlock loaded = block->load();
    const std::filesystem::path folder = "rtl/user/" + block->name;
    for (std::size_t i = 0; const SourceFile& file : loaded.sources.files) {
      // Blocks may share a source, whose modules must be there only once.
      const bool is_new = std::ranges::count(sources, file.text, &Files::value_type::second) == 0;
      const bool is_source = i++ < loaded.sources.listed && is_new;
      if (is_source) claim_names(*this, file, block->name);
      (is_source ? sources : attachments).emplace_back(folder / file.name, file.text);
    }
    if (loaded.sources.files.size() > loaded.sources.listed) {
      for (const std::string& inner : loaded.sources.folders())
        include_folders.push_back(folder / inner);
    }
    const bool is_multiplier = block->kind == UserBlock::Kind::multiplier;
    const std::string name = is_multiplier ? "users_multiplier" : block->name + "_block";
    wrappers.emplace_back(fmt::format("rtl/user/{}.sv", name), wrapper_of(loaded, name));
    if (!is_multiplier) add_to_top(*this, loaded.module);
  }
}

void UserRtl::make_room_in(Files& ours) const {
  for (const auto& [name, origin] : declared) rename_module(ours, name);
}

}  // namespace ringvp::platform
