#include "platform/workflows/calibration/gates/synthesis.h"

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/text_file.h"
#include "platform/design/user_blocks/verilator.h"
#include "platform/workflows/calibration/liberty/mapping_library.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

// Yosys's result depends a little on all that it has read, so it reads only the twin's own modules.
// Enables and resets become logic, so that any library's plainest flip-flop serves.
constexpr std::string_view kTwinScript = R"(read_verilog -sv -defer rtl/{0}.sv
hierarchy -libdir rtl -libdir shared -top {0}{1}
synth -flatten -noabc
dffunmap
)";

// What has no value is 0, and flip-flops start at 0, as under Verilator. Memories are collected
// first, since a loose read port has an undefined enable, which must not become 0.
constexpr std::string_view kUserScript = R"(read_verilog -sv -defer{1}
chparam{2} $abstract\{0}
hierarchy -top {0}
proc
memory_collect
setundef -zero -undriven -params
synth -flatten -noabc
setundef -zero
zinit
dffunmap
)";

// Each piece that is priced by itself keeps its boundary until it has been mapped.
constexpr std::string_view kExportScript = R"(read_verilog -sv -defer{}
read_verilog -sv -lib ringvp_ram.sv clock_gate.v
hierarchy -top ringvp_accelerators
setattr -set keep_hierarchy 1 c:*.block c:core c:*.core c:*one_row.register c:bus c:configuration
proc
flatten
opt -fast
wreduce
alumacc
memory
opt -fast -full
techmap
opt -fast
dffunmap
dfflibmap -liberty cells.lib
abc -liberty cells.lib -script control.abc{}
)";
// Control logic is not on the longest paths, and this takes a third of the time of `kMapping`.
constexpr std::string_view kControlMapping =
    "strash; &get -n; &st; &dch; &nf; &put; topo; buffer -c -p -N 10; upsize -c; dnsize -c\n";
constexpr std::string_view kLibraryGate = R"(
module ringvp_clock_gate(input clk, input enable, output gated);
  clock_gate gate(.clock(clk), .enable(enable), .gated(gated));
endmodule
)";

// Adders become prefix trees, and each register of a byte or more with an enable gets a clock gate.
constexpr std::string_view kIbexScript = R"(read_slang -DSYNTHESIS --top cpu{} cpu.sv ibex_top.sv
synth -flatten -noabc -top cpu -run :fine
opt -fast -full
memory_map
opt -full
techmap -map +/techmap.v -map +/choices/sklansky.v
opt -fast
clockgate -pos clock_gate enable:clock:gated -min_net_size 8
)";
// ABC restructures for delay, and then buffers and sizes the cells under the wire-load model.
constexpr std::string_view kMapping =
    "strash; &get -n; &st; &dch; &nf; &put; &get -n; &st; &syn2; &if -g -K 6; &synch2; "
    "&if -g -K 6; &synch2; &nf; &put; topo; buffer -c -p -N 10; upsize -c; dnsize -c\n";
constexpr std::array kIbexFolders = {
    "rtl", "dv/uvm/core_ibex/common/prim", "vendor/lowrisc_ip/ip/prim/rtl",
    "vendor/lowrisc_ip/ip/prim_generic/rtl", "vendor/lowrisc_ip/dv/sv/dv_utils"};

Netlist map_to_cells(std::vector<std::string> yosys, const std::string& script,
                     const CellLibrary& library, const ToolFolder& folder,
                     const std::string& clock = "clk") {
  folder.write("cells.lib", mapping_library(library));
  folder.write("map.abc", kMapping);
  folder.write("synthesis.ys", script +
                                   "dfflibmap -liberty cells.lib\n"
                                   "abc -liberty cells.lib -script map.abc\n"
                                   "setattr -unset keep_hierarchy\n"
                                   "flatten\n"
                                   "opt_clean -purge\n"
                                   "write_json netlist.json\n");
  yosys.emplace_back("synthesis.ys");
  folder.run(yosys);
  Netlist netlist = read_netlist(read_file(folder.path("netlist.json"), 2048), library, clock);
  folder.write("netlist.v", verilog_of(netlist));
  return netlist;
}

std::vector<std::string> yosys_for_system_verilog() {
  const std::vector<std::vector<std::string>> commands = {
      {"yosys"},
      {"python3", "-c",
       "import sys; from pyosys import libyosys as y; "
       "y.run_pass('script ' + sys.argv[1], y.Design())"}};
  const ToolFolder folder;
  folder.write("empty.sv", "module empty; endmodule\n");
  folder.write("try.ys", "read_slang empty.sv\n");
  for (const std::vector<std::string>& command : commands) {
    std::vector<std::string> trial = command;
    trial.emplace_back("try.ys");
    if (is_on_path(command[0]) && folder.succeeds(trial)) return command;
  }
  throw InputError(
      "--ibex needs a Yosys with read_slang, and neither yosys nor python3 on the PATH has one; "
      "for the latter: pip install pyosys");
}

}  // namespace

Netlist synthesise_twin(const models::CalibrationCase& tested, const CellLibrary& library,
                        const ToolFolder& folder) {
  const models::Declaration& declaration = tested.declaration;
  fs::create_directory_symlink(fs::absolute(asset_path("rtl/" + tested.block)), folder.path("rtl"));
  fs::create_directory_symlink(fs::absolute(asset_path("rtl/shared")), folder.path("shared"));
  std::string parameters;
  for (const auto& [name, value] : declaration.parameters) {
    parameters += fmt::format(" -chparam {} {}", name, value);
  }
  for (const auto& [name, value] : tested.literals) {
    parameters += fmt::format(" -chparam {} {}", name, value);
  }
  return map_to_cells({"yosys"}, fmt::format(kTwinScript, declaration.name, parameters), library,
                      folder);
}

Netlist synthesise_export(const std::vector<std::pair<std::string, std::string>>& sources,
                          bool twins_for_speed, const CellLibrary& library,
                          const ToolFolder& folder) {
  std::string names;
  for (const auto& [name, text] : sources) {
    folder.write(name, name == "ringvp_clock_gate.sv" ? kLibraryGate : text);
    if (name != "ringvp_ram.sv") names += ' ' + name;
  }
  folder.write("control.abc", kControlMapping);
  folder.write("clock_gate.v",
               "module clock_gate(input clock, input enable, output gated); endmodule\n");
  return map_to_cells(
      {"yosys"},
      fmt::format(kExportScript, names, twins_for_speed ? " c:core c:*.core %u %M %n" : ""),
      library, folder);
}

Netlist synthesise_user_block(const LoadedBlock& block, const CellLibrary& library,
                              const ToolFolder& folder) {
  const auto& [sources, elaboration, module] = block;
  copy_sources(sources, folder);
  std::string files, parameters;
  for (const std::string& inner : sources.folders())
    files += fmt::format(" -I {}{}", kCopiedSources, inner);
  for (std::size_t i = 0; i < sources.listed; ++i)
    files += fmt::format(" \"{}{}\"", kCopiedSources, sources.files[i].name);
  for (const auto& [name, literal] : elaboration.parameters)
    parameters += fmt::format(" -set {} {}", name, literal);
  try {
    return map_to_cells({"yosys"}, fmt::format(kUserScript, module.top, files, parameters), library,
                        folder, module.ports.at(module.interface.clock).name);
  } catch (const InputError& error) {
    throw InputError("cannot synthesise the block {}: {}", module.block,
                     module.with_real_paths(error.what()));
  }
}

IbexSynthesis::IbexSynthesis(const std::string& sources, const CellLibrary& library)
    : library_(library) {
  std::error_code absent;
  sources_ = fs::absolute(sources, absent);
  for (const std::string part : {"rtl/ibex_top.sv", kIbexFolders[1], kIbexFolders[2]}) {
    if (fs::exists(sources_ / part, absent)) continue;
    throw InputError("--ibex takes the top folder of Ibex's sources, and {} has no {}", sources,
                     part);
  }
  if (!library.clock_gate) {
    throw InputError("--ibex needs a clock gate, or a latch and an AND gate, and {} has neither",
                     library.name);
  }
  yosys_ = yosys_for_system_verilog();
}

Netlist IbexSynthesis::run(models::CpuVariant variant, const ToolFolder& folder) const {
  fs::create_directory_symlink(sources_, folder.path("ibex"));
  fs::copy_file(asset_path("calibration/cpu.sv"), folder.path("cpu.sv"));
  // Ibex gives one variable a net's value as its initial one, which cannot be synthesised.
  std::string top = read_text(sources_ / "rtl/ibex_top.sv", 16);
  const std::size_t variable = top.find("logic unused_scramble_inputs =");
  if (variable != std::string::npos)
    top.replace(variable, std::string_view("logic").size(), "wire");
  folder.write("ibex_top.sv", top);
  std::string options = fmt::format(" -G BITMANIP={:d} -G SINGLE_CYCLE={:d}",
                                    variant.manipulates_bits(), variant.single_cycle_multiplier);
  for (const char* part : kIbexFolders) options += fmt::format(" -I ibex/{0} -y ibex/{0}", part);
  return map_to_cells(yosys_, fmt::format(kIbexScript, options), library_, folder);
}

}  // namespace ringvp::platform
