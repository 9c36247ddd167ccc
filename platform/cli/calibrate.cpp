#include <boost/crc.hpp>
#include <filesystem>
#include <fstream>

#include "platform/base/input_error.h"
#include "platform/base/progress.h"
#include "platform/base/quoting.h"
#include "platform/cli/shared_options.h"
#include "platform/design/design_file.h"
#include "platform/workflows/calibration/calibrator.h"
#include "platform/workflows/calibration/cases.h"
#include "platform/workflows/calibration/gates/simulator.h"
#include "platform/workflows/calibration/library_figures.h"
#include "platform/workflows/calibration/report.h"
#include "platform/workflows/calibration/user_calibration.h"

namespace ringvp::platform {
namespace {

std::vector<models::CalibrationCase> cases_from(const Arguments& arguments,
                                                const std::optional<Design>& design) {
  if (!design) return calibration_grid();
  std::vector<models::CalibrationCase> cases = cases_of(*design);
  if (cases.empty() && !arguments.has("ibex")) {
    throw InputError("{} has no accelerator, and so nothing to calibrate without --ibex",
                     design->name);
  }
  return cases;
}

// A library that cannot gate a clock still has its datapaths calibrated.
std::vector<Design> subsystems_from(const Arguments& arguments, const std::optional<Design>& named,
                                    const CellLibrary& library) {
  std::vector<Design> designs;
  if (arguments.has("whole") && !library.clock_gate) {
    throw InputError("--whole needs a clock gate, or a latch and an AND gate, and {} has neither",
                     library.name);
  }
  if (!named) {
    if (library.clock_gate) designs = subsystem_grid();
  } else if (arguments.has("whole")) {
    designs = {for_whole_calibration(*named)};
  }
  for (Design& design : designs) design.technology = arguments.text("against", design.technology);
  return designs;
}

// The plain CPU is always among them, since the others' options are priced against it.
std::vector<models::CpuVariant> cpus_from(const std::optional<Design>& design) {
  std::vector<models::CpuVariant> cpus;
  for (const models::CpuVariant variant : kIbexVariants) {
    if (cpus.empty() || !design || twin_of(variant) == twin_of(design->cpu))
      cpus.push_back(variant);
  }
  return cpus;
}

std::string with_checksum(const std::string& text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{}\n# Checksum {:08x}: once edited, this file is never overwritten.\n", text,
                     crc.checksum());
}

// Whether calibrating again could lose nothing but an earlier calibration.
bool is_as_calibrated(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  return text == with_checksum(text.substr(0, text.rfind("\n# Checksum ")));
}

// Nothing that is in the folder could then be written over.
std::filesystem::path folder_to_keep(const Arguments& arguments) {
  std::string folder = arguments.text("keep");
  std::error_code ignored;
  if (std::filesystem::exists(folder, ignored) &&
      !(std::filesystem::is_directory(folder, ignored) &&
        std::filesystem::is_empty(folder, ignored))) {
    throw InputError("--keep takes a folder that is new or empty, and '{}' is neither", folder);
  }
  return folder;
}

// Gives nothing for a design without Verilog of its own.
std::optional<Design> own_design_from(const Arguments& arguments, std::optional<Design> design) {
  const bool is_own = design && !design->user_blocks.empty();
  for (const char* option : {"base", "firmware", "seed", "max-cycles", "dir"}) {
    if (!is_own && arguments.has(option))
      throw InputError("--{} is for a design with a block of your own", option);
  }
  if (!is_own) return std::nullopt;
  for (const char* option : {"ibex", "whole"}) {
    if (arguments.has(option))
      throw InputError(
          "this design's own blocks are calibrated alone; use --{} for the base, without them",
          option);
  }
  if (!arguments.has("base"))
    throw InputError(
        "name the technology of these cells with --base, such as --base sg13g2; the file will add "
        "only your blocks to it");
  design->technology = arguments.text("base");
  return design;
}

// A file's base is relative to that file.
std::string base_for(const std::string& out, const std::string& base) {
  const std::string file = locate(base, "technologies");
  if (file != base) return base;
  return std::filesystem::proximate(file, std::filesystem::absolute(out).parent_path());
}

void warn_of_other_cells(const std::string& base, const CellLibrary& library) {
  const double ours = library_figures(library).cells.gate_toggle_pj;
  if (std::abs(read_technology(base).cells.gate_toggle_pj / ours - 1) > 0.01) {
    print_message(
        fmt::format("warning: {} was not made from these cells, so your blocks and the rest of the "
                    "chip will be in different processes",
                    base));
  }
}

std::vector<Finding> calibrate_own(const Design& design, const Arguments& arguments,
                                   const CalibrationPlan& plan) {
  Workload workload = workload_from(arguments);
  workload.firmware = arguments.text("firmware");
  const auto [findings, warnings] =
      calibrate_user_blocks(design, workload, plan.library, plan.other ? &*plan.other : nullptr,
                            plan.keep, jobs_from(arguments));
  for (const std::string& warning : warnings) print_message("warning: " + warning);
  return findings;
}

int calibrate_library(const Arguments& arguments) {
  std::optional<Design> design;
  if (arguments.has("design") || arguments.has("set")) design = design_from(arguments);
  const std::optional<Design> own = own_design_from(arguments, design);
  auto cases = own ? std::vector<models::CalibrationCase>() : cases_from(arguments, design);
  const unsigned jobs = jobs_from(arguments);
  const CellLibrary library =
      read_cell_library(arguments.all("liberty"), arguments.all("dont-use"));
  CalibrationPlan plan{.library = library,
                       .datapaths = std::move(cases),
                       .subsystems = subsystems_from(arguments, design, library),
                       .keep = folder_to_keep(arguments)};
  if (arguments.has("against")) plan.other = read_technology(arguments.text("against"));
  if (own) warn_of_other_cells(own->technology, library);
  const std::string path = arguments.text("out");
  OutputFile out(path, is_as_calibrated(path) ? MayReplace::technology : MayReplace::nothing_else);
  std::optional<OutputFile> plot;
  if (arguments.has("plot")) plot.emplace(arguments.text("plot"));
  Results results(arguments);
  if (own || !plan.datapaths.empty()) require_yosys("calibration");
  if (arguments.has("ibex")) {
    plan.ibex.emplace(arguments.text("ibex"), library);
    plan.cpus = cpus_from(design);
  }

  CalibrationResult result;
  auto& [technology, findings, checks] = result;
  try {
    if (own) {
      findings = calibrate_own(*own, arguments, plan);
      for (const Finding& finding : findings) technology.datapaths.push_back(finding.calibration);
    } else {
      Progress progress("circuits", plan.circuits(), arguments.has("quiet"));
      result = calibrate(plan, jobs, [&] { progress.advance(); });
    }
  } catch (const NetlistMismatch& mismatch) {
    print_message(mismatch.what());
    return 1;
  }

  const std::string text =
      own ? to_toml(base_for(path, own->technology), technology.datapaths) : to_toml(technology);
  out.write(with_checksum(fmt::format("# Made by `ringvp calibrate` from the cell library {}.\n{}",
                                      printable(library.name), text)));
  out.commit();
  if (plot) {
    plot->write(findings_svg(findings));
    plot->commit();
  }
  const std::string notes =
      "\nErrors are the worst against gate level, on realistic (*) and degenerate (o) operands "
      "that the\nfit did not see. r is the correlation from cycle to cycle.\n";
  std::string programs;
  for (const Finding& cpu : std::span(findings).last(plan.cpus.size()))
    programs += '\n' + programs_table(cpu);
  const std::string whole = checks.empty() ? "" : '\n' + checks_table(checks);
  results.publish(
      findings_table(findings) + programs + whole + (arguments.has("quiet") ? "" : notes),
      findings_json(findings, checks));
  return 0;
}

}  // namespace

Command calibrate_command() {
  return {
      "calibrate",
      "[-- ARGS]",
      "Make a technology file from a cell library, by gate-level simulation.",
      "Synthesises each datapath's twin with Yosys, simulates it with delays, and fits the energy "
      "of each signal. SRAM macros among the library's files become the chip's memories. The whole "
      "grid takes a few minutes. Use the result with --set energy.technology=FILE.",
      {{"liberty", "LIB...",
        "Liberty files of one corner, plain or gzipped: cells and SRAM macros.", true, true},
       {"out", "FILE", "The technology file to write.", false, true},
       {"ibex", "DIR", "Also calibrate the CPU, from this copy of Ibex's sources."},
       {"dont-use", "GLOB", "Leave out the cells and macros of these names.", true},
       {"design", "DESIGN", "Only this design's datapaths (default: a grid of all)."},
       shared_option("set"),
       {"whole", "", "With --design, also its control logic, by simulating all of its export."},
       {"base", "TECHNOLOGY", "For a design with blocks of your own: what the file adds them to."},
       {"firmware", "FILE", "What drives those blocks (default: the bundled firmware)."},
       shared_option("seed"),
       shared_option("max-cycles"),
       shared_option("dir"),
       {"against", "TECHNOLOGY", "Also judge this technology's figures on the same netlists."},
       {"keep", "DIR", "Keep netlists and logs in this folder, which must be new or empty."},
       {"plot", "FILE", "Draw the errors as SVG."},
       shared_option("jobs"),
       shared_option("json"),
       shared_option("quiet")},
      {"ringvp calibrate --liberty cells.lib --out mine.toml --plot errors.svg",
       "ringvp calibrate --liberty cells.lib --out mine.toml --design approx-3",
       "ringvp calibrate --liberty typical/*.lib.gz --ibex ibex --out mine.toml",
       "ringvp calibrate --liberty cells.lib --design design.toml --base sg13g2 --out mine.toml"},
      calibrate_library};
}

}  // namespace ringvp::platform
