#include <fmt/ranges.h>

#include <bit>

#include "platform/base/digest.h"
#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/design/user_blocks/ports.h"
#include "platform/design/user_blocks/verilator.h"

namespace ringvp::platform {
namespace {

using models::VerilogNet;

// A probe keeps a chunk of cycles for each of these.
constexpr std::size_t kMostHalfwords = 1 << 15;

// The ports come first, and the module has a copy of each under the same name.
std::map<std::string, VerilogNet> nets_in(const models::verilated::Library& library,
                                          const Elaboration& module) {
  std::map<std::string, VerilogNet> nets;
  for (const auto& [name, offset, bytes, width] :
       std::span(library.variables, library.variable_count)) {
    if (width == 0) continue;
    const unsigned word_bytes = width > 64 ? (width + 31) / 32 * 4 : std::bit_ceil((width + 7) / 8);
    const auto words = static_cast<unsigned>(bytes / word_bytes);
    nets.try_emplace(
        name, VerilogNet{name, offset, width, words, word_bytes, module.registers.contains(name)});
  }
  return nets;
}

std::vector<std::uint64_t> visible_bits(const models::verilated::Library& library) {
  std::vector<std::uint64_t> visible((library.state_bytes + 7) / 8);
  for (const auto& variable : std::span(library.variables, library.variable_count)) {
    for (std::size_t byte = variable.offset; byte < variable.offset + variable.bytes; ++byte)
      visible[byte / 8] |= std::uint64_t{0xff} << byte % 8 * 8;
  }
  return visible;
}

void add_nets(models::VerilogModule& module, const std::map<std::string, VerilogNet>& nets,
              const Elaboration& elaboration) {
  std::size_t halfwords = 0;
  for (const auto& [name, net] : nets) {
    if (elaboration.no_nets.contains(name) || name == module.ports.at(module.interface.clock).name)
      continue;
    halfwords += std::size_t{net.words} * ((net.width + 15) / 16);
    module.nets.push_back(net);
  }
  if (halfwords > kMostHalfwords) {
    throw InputError(
        "{}: the module {} has {} words of 16 bits in its nets and memories, and may have {}",
        elaboration.place, elaboration.top, halfwords, kMostHalfwords);
  }
  // The nets of one scope stand together, before those of the scopes within it.
  std::ranges::stable_sort(module.nets, {}, [](const VerilogNet& net) {
    return net.name.substr(0, net.name.rfind('.') + 1);
  });
}

void add_warnings(models::VerilogModule& module, const Elaboration& elaboration) {
  module.warnings = elaboration.undriven;
  for (const Elaboration::Port& port : elaboration.ports) {
    const auto is_it = [&](const auto& known) { return known.second.name == port.name; };
    if (port.direction == "output" || std::ranges::any_of(module.ports, is_it)) continue;
    module.warnings.push_back(fmt::format("{}: nothing drives {} of the block {}, so it is 0",
                                          port.place, port.name, module.block));
  }
  if (!elaboration.possible_loops.empty()) {
    module.possible_loop = elaboration.possible_loops[0];
    module.warnings.push_back(module.possible_loop +
                              "; if its bits only feed each other in a chain, write /* verilator "
                              "lint_off UNOPTFLAT */ above");
  }
  for (std::string& warning : module.warnings) warning = module.with_real_paths(warning);
}

void warn_of_unended_data(models::VerilogModule& module, const Sources& sources) {
  for (const SourceFile& file : std::span(sources.files).subspan(sources.listed)) {
    if (file.text.empty() || file.text.ends_with('\n') ||
        file.text.find_first_of("`;") != std::string::npos)
      continue;
    module.warnings.push_back(fmt::format(
        "{} has no line end after its last value, which Verilator 5.006 then leaves out",
        file.name));
  }
}

models::VerilogModule module_of(const UserBlock& block, const Sources& sources,
                                Elaboration& elaboration) {
  const std::string identity = digest_of(
      fmt::format("{} {} {} {}", sources.digest(), block.top, block.parameters, block.offered));
  const VerilatedBlock built = verilate(block, sources, identity);
  elaboration = built.elaboration;
  constexpr std::size_t kDigits = 8;
  models::VerilogModule module{
      .block = block.name,
      .top = elaboration.top,
      .identity = fmt::format("{}#{}", elaboration.top, identity.substr(0, kDigits)),
      .library = built.library,
      .folder = sources.files[0].path.parent_path(),
      .interface = block.interface,
      .visible = visible_bits(*built.library),
      .has_processes = elaboration.has_processes,
      .places = {{"", elaboration.place}},
      .with_real_paths =
          [root = sources.root](const std::string& text) { return with_real_paths(text, root); },
      .on_cycle = block.on_cycle};
  const std::map<std::string, VerilogNet> nets = nets_in(*built.library, elaboration);
  for (Elaboration::Port& port : elaboration.ports) {
    if (!nets.contains(port.name) || nets.at(port.name).words != 1)
      throw InputError("{}: the port {} must be a plain vector of bits", port.place, port.name);
    port.width = nets.at(port.name).width;
  }
  for (const auto& [name, port] : match_ports(elaboration, block.interface)) {
    module.ports[name] = nets.at(port.name);
    module.places[name] = port.place;
  }
  add_nets(module, nets, elaboration);
  add_warnings(module, elaboration);
  warn_of_unended_data(module, sources);
  return module;
}

}  // namespace

LoadedBlock UserBlock::load() const {
  LoadedBlock loaded{read_sources(sources)};
  static_cast<void>(tool_versions());
  try {
    loaded.module = module_of(*this, loaded.sources, loaded.elaboration);
  } catch (const InputError& error) {
    stop_if_interrupted();
    throw InputError("cannot build the block {}: {}", name,
                     with_real_paths(error.what(), loaded.sources.root));
  }
  return loaded;
}

}  // namespace ringvp::platform
