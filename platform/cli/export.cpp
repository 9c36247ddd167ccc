#include <fmt/core.h>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/table.h"
#include "platform/base/tool_folder.h"
#include "platform/cli/shared_options.h"
#include "platform/results/records.h"
#include "platform/results/rows.h"
#include "platform/workflows/export/bus_recording.h"
#include "platform/workflows/export/exported_files.h"
#include "platform/workflows/export/fpga.h"
#include "platform/workflows/export/port_recording.h"
#include "platform/workflows/export/rtl_sources.h"
#include "platform/workflows/export/user_rtl.h"

namespace ringvp::platform {
namespace {

Workload bench_workload(const Arguments& arguments, const Design& design) {
  Workload workload = workload_from(arguments);
  workload.firmware = arguments.text("firmware");
  if (workload.max_cycles == kNever) workload.max_cycles = kRowCycleLimit;
  if (workload.firmware.empty() && workload.arguments.empty())
    workload.until = each_operation_once(design);
  return workload;
}

std::string fpga_table(const FpgaFigures& figures) {
  Table table({"<block", "LUTs", "flip-flops", "DSPs", "block RAMs"});
  const auto add = [&](const std::string& name, const FpgaResources& used) {
    table.add({name, figure(used.luts), figure(used.flip_flops), figure(used.dsps),
               figure(used.block_rams)});
  };
  for (const auto& [name, used] : figures.blocks) add(name, used);
  add("total", figures.total);
  return '\n' + table.text();
}

int export_design(const Arguments& arguments) {
  const bool for_fpga = arguments.has("fpga");
  Design design = exportable(named_design(arguments));
  if (for_fpga) {
    const std::string family = arguments.text("fpga");
    if (lower_case(family) != "xc7")
      throw InputError("--fpga takes xc7, for Xilinx's 7 series, and not '{}'", shortened(family));
    require_yosys("--fpga");
    design.clock_gating = false;
  }
  Results results(arguments);
  const std::filesystem::path folder = arguments.text("out");

  const PortRecording ports(design);
  Console console;
  Simulation simulation(design, bench_workload(arguments, design), console);
  const UserRtl users(design);
  const Files sources = rtl_sources(simulation, users);
  Files files = companions_of(sources, design, users);
  files.insert(files.end(), sources.begin(), sources.end());
  require_room(folder, files);

  BusRecording recording(simulation);
  const Exit exit = simulation.run().exit;
  if (exit.code != 0 && !(exit.reason == Exit::Reason::limit && arguments.has("max-cycles"))) {
    throw InputError("the run for the test bench failed, so nothing was written: {}\n{}",
                     exit.failure(), console.remembered());
  }
  std::ranges::move(recording.traffic().vectors(), std::back_inserter(files));
  std::ranges::move(ports.vectors(), std::back_inserter(files));

  json::object report{{"design", design_record(design)}, {"fpga", nullptr}};
  std::string text = fmt::format("Wrote {} to {}; see its README.md. Its test bench replays {}.\n",
                                 counted(sources.size(), "source file"), printable(folder.string()),
                                 counted(recording.traffic().end, "cycle"));
  if (for_fpga) {
    const FpgaFigures figures = map_to_xc7(
        sources, {.block_rams = !design.polyram_of_flops, .attachments = users.attachments});
    json::object record = resources_record(figures.total), blocks;
    for (const auto& [name, used] : figures.blocks) blocks[name] = resources_record(used);
    record["blocks"] = blocks;
    report["fpga"] = record;
    text += fpga_table(figures);
  }
  write_new_files(folder, files);
  results.publish(text, json_report(report));
  return 0;
}

}  // namespace

Command export_command() {
  return {"export",
          "[DESIGN] [-- ARGS]",
          "Write a design's accelerators as SystemVerilog.",
          "The folder gets the sources, constraints, the C header, and a test bench that replays a "
          "run of the model. No file is ever overwritten, and only --fpga needs a tool.",
          {shared_option("design"),
           shared_option("set"),
           {.name = "out", .value = "DIR", .help = "The folder to write.", .required = true},
           {"fpga", "xc7", "Leave out the clock gates, and count the FPGA's resources with Yosys."},
           {"firmware", "FILE", "What runs for the test bench (default: the bundled firmware)."},
           shared_option("seed"),
           shared_option("max-cycles"),
           shared_option("dir"),
           shared_option("json"),
           shared_option("quiet")},
          {"ringvp export --design approx-3 --out rtl",
           "ringvp export ml-kem-512 --out kem --fpga xc7"},
          export_design};
}

}  // namespace ringvp::platform
