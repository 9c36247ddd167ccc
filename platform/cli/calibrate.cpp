#include <boost/crc.hpp>
#include <filesystem>
#include <fstream>

#include "platform/base/input_error.h"
#include "platform/base/progress.h"
#include "platform/base/quoting.h"
#include "platform/cli/shared_options.h"
#include "platform/workflows/calibration/calibration_folder.h"
#include "platform/workflows/calibration/cases.h"
#include "platform/workflows/calibration/gate_simulation.h"
#include "platform/workflows/calibration/library_figures.h"
#include "platform/workflows/calibration/report.h"

namespace ringvp::platform {
namespace {

std::vector<models::CalibrationCase> cases_from(const Arguments& arguments) {
  if (!arguments.has("design") && !arguments.has("set")) return calibration_grid();
  const Design design = design_from(arguments);
  std::vector<models::CalibrationCase> cases = cases_of(design);
  if (cases.empty()) {
    throw InputError("{} has no accelerator, and so nothing to calibrate", design.name);
  }
  return cases;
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

int calibrate_library(const Arguments& arguments) {
  const std::vector<models::CalibrationCase> cases = cases_from(arguments);
  const unsigned jobs = jobs_from(arguments);
  std::optional<Technology> other;
  if (arguments.has("against")) other = read_technology(arguments.text("against"));
  const CellLibrary library = read_cell_library(arguments.text("liberty"));
  const std::string path = arguments.text("out");
  OutputFile out(path, is_as_calibrated(path) ? MayReplace::technology : MayReplace::nothing_else);
  std::optional<OutputFile> plot;
  if (arguments.has("plot")) plot.emplace(arguments.text("plot"));
  Results results(arguments);
  require_gate_level_tools();

  std::vector<Finding> findings;
  try {
    Progress progress("datapaths", cases.size(), arguments.has("quiet"));
    findings =
        calibrate(cases, library, other ? &*other : nullptr, jobs, [&] { progress.advance(); });
  } catch (const NetlistMismatch& mismatch) {
    print_message(mismatch.what());
    return 1;
  }

  Technology technology = library_figures(library);
  for (const Finding& finding : findings) technology.datapaths.push_back(finding.calibration);
  out.write(with_checksum(
      fmt::format("# Made by `ringvp calibrate` from the cell library {}, at {:g} V.\n{}",
                  printable(library.name), library.volts, to_toml(technology))));
  out.commit();
  if (plot) {
    plot->write(findings_svg(findings));
    plot->commit();
  }
  const std::string notes =
      "\nErrors are the worst against gate level, on realistic (*) and degenerate (o) operands "
      "that the\nfit did not see. r is the correlation from cycle to cycle.\n";
  results.publish(findings_table(findings) + (arguments.has("quiet") ? "" : notes),
                  findings_json(findings));
  return 0;
}

}  // namespace

Command calibrate_command() {
  return {
      "calibrate",
      "",
      "Make a technology file from a cell library, by gate-level simulation.",
      "Synthesises each datapath's twin with Yosys, simulates it with delays in Icarus Verilog, "
      "and fits the energy of each signal. The whole grid takes about ten CPU minutes. Use the "
      "result with --set energy.technology=FILE.",
      {{"liberty", "LIB", "A Liberty file with delay and power tables.", false, true},
       {"out", "FILE", "The technology file to write.", false, true},
       {"design", "DESIGN", "Only this design's datapaths (default: a grid of all)."},
       shared_option("set"),
       {"against", "TECHNOLOGY", "Also judge this technology's figures on the same netlists."},
       {"plot", "FILE", "Draw the errors as SVG."},
       shared_option("jobs"),
       shared_option("json"),
       shared_option("quiet")},
      {"ringvp calibrate --liberty cells.lib --out mine.toml --plot errors.svg",
       "ringvp calibrate --liberty cells.lib --out mine.toml --design approx-3"},
      calibrate_library};
}

}  // namespace ringvp::platform
