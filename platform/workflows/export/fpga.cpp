#include "platform/workflows/export/fpga.h"

#include <fmt/format.h>

#include <regex>

#include "platform/base/text_file.h"
#include "platform/base/tool_folder.h"
#include "platform/workflows/export/rtl_sources.h"

namespace ringvp::platform {
namespace {

// Each block keeps its boundary, so that its cells can be counted. A butterfly is mapped only once,
// since there may be hundreds. Wide LUTs would buy speed, which is not measured, with area.
constexpr std::string_view kXilinxScript = R"(read_verilog -sv -defer{0}
hierarchy -top {1}
setattr -mod -set keep_hierarchy 1 {1}/c:*.block %M
setattr -set keep_hierarchy 1 c:lane*.core
synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -nowidelut{2}{3}
setattr -unset keep_hierarchy c:*lane*.core
flatten
hierarchy -top {1}
tee -o cells.txt stat
)";

FpgaResources resources_of(const std::string& cell) {
  static const std::map<std::string, double> luts_of_memory = {
      {"RAM32M", 4},    {"RAM64M", 4},   {"RAM32X1D", 2}, {"RAM64X1D", 2},
      {"RAM128X1D", 4}, {"RAM32X1S", 1}, {"RAM64X1S", 1}, {"RAM128X1S", 2},
      {"RAM256X1S", 4}, {"SRL16E", 1},   {"SRLC32E", 1}};
  if (luts_of_memory.contains(cell)) return {.luts = luts_of_memory.at(cell)};
  if (cell.starts_with("LUT") || cell == "INV") return {.luts = 1};
  if (cell.starts_with("FD")) return {.flip_flops = 1};
  if (cell.starts_with("DSP")) return {.dsps = 1};
  if (cell.starts_with("RAMB")) return {.block_rams = cell.starts_with("RAMB36") ? 1 : 0.5};
  return {};
}

FpgaFigures figures_in(const std::string& statistics) {
  const std::regex heading(R"(=== (?:.*\\)?(\w+?)(?:_block)? ===)");
  // Yosys has put the count after the cell's name, and in later versions before it.
  const std::regex count(R"( +(?:([A-Z]\w+) +(\d+)|(\d+) +([A-Z]\w+)))");
  FpgaFigures figures;
  std::istringstream lines(statistics.substr(0, statistics.find("=== design hierarchy")));
  std::string block;
  std::smatch found;
  for (std::string line; std::getline(lines, line);) {
    if (std::regex_match(line, found, heading))
      block = found[1] == kTopModule ? "bus" : found.str(1);
    if (!std::regex_match(line, found, count)) continue;
    const FpgaResources one = resources_of(found.str(1) + found.str(4));
    const double many = std::stod(found.str(2) + found.str(3));
    const FpgaResources all{many * one.luts, many * one.flip_flops, many * one.dsps,
                            many * one.block_rams};
    figures.blocks[block] += all;
    figures.total += all;
  }
  return figures;
}

}  // namespace

FpgaResources& FpgaResources::operator+=(const FpgaResources& more) {
  luts += more.luts;
  flip_flops += more.flip_flops;
  dsps += more.dsps;
  block_rams += more.block_rams;
  return *this;
}

FpgaFigures map_to_xc7(const Files& sources, const FpgaOptions& options) {
  const ToolFolder folder;
  std::string names;
  for (const auto& [path, text] : options.attachments) folder.write(path.string(), text);
  for (const auto& [path, text] : sources) {
    // A user's sources find what they include by their own paths.
    const std::string name = path.string().starts_with("rtl/user/") ? path : path.filename();
    folder.write(name, text);
    names += fmt::format(" \"{}\"", name);
  }
  folder.write("xc7.ys",
               fmt::format(kXilinxScript, names, kTopModule, options.dsps ? "" : " -nodsp",
                           options.block_rams ? "" : " -nobram"));
  folder.run({"yosys", "-q", "xc7.ys"});
  return figures_in(read_file(folder.path("cells.txt"), 16));
}

json::object resources_record(const FpgaResources& resources) {
  return {{"luts", std::llround(resources.luts)},
          {"flip_flops", std::llround(resources.flip_flops)},
          {"dsps", std::llround(resources.dsps)},
          {"block_rams", resources.block_rams}};
}

}  // namespace ringvp::platform
