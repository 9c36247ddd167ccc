#include <fmt/core.h>

#include <filesystem>

#include "platform/base/progress.h"
#include "platform/base/table.h"
#include "platform/cli/acquisition_options.h"
#include "platform/cli/shared_options.h"
#include "platform/results/acquisition_records.h"
#include "platform/simulation/acquisition/selection.h"
#include "platform/simulation/acquisition/trace_set_files.h"

namespace ringvp::platform {
namespace {

constexpr std::uint64_t kMostCapturedSamples = 1 << 26;

std::string set_summary(const Acquisition& acquisition, const TraceSetFiles& files) {
  const std::string& path = files.path();
  const Acquisition::Tally& tally = acquisition.tally();
  std::string text =
      fmt::format("{}: {} of {}, in steps of {} pJ\n", path, counted(tally.count, "trace"),
                  counted(tally.samples, "sample"), figure(acquisition.scale_pj()));
  for (const auto& [name, bytes, file] : files.attachments()) {
    text += fmt::format("{}: {}, {} for each trace\n", file == nullptr ? path : file->path(), name,
                        counted(bytes, "byte"));
  }
  if (files.is_npy()) text += files.stem() + ".json: scale and design\n";
  return text;
}

void warn_of_losses(const Acquisition::Tally& tally) {
  if (tally.min_cycles != tally.max_cycles) {
    print_message(
        fmt::format("warning: the executions take from {} to {} cycles, which may be a timing leak",
                    figure(tally.min_cycles), figure(tally.max_cycles)));
  }
  if (tally.padded != 0) {
    print_message(fmt::format("warning: {} traces are padded with zeros", figure(tally.padded)));
  }
  if (tally.overruns != 0) {
    print_message(fmt::format(
        "warning: {} traces overran the pilot's length and are cut; --cycle-range 0:{} holds all",
        figure(tally.overruns), tally.max_cycles));
  }
  if (tally.clipped != 0) {
    print_message(fmt::format("warning: {} samples are clipped", figure(tally.clipped)));
  }
}

// The report stands beside an .npy set anyway, so --json may name that very file.
Arguments without_sidecar(Arguments arguments) {
  const std::filesystem::path out = arguments.text("out");
  const auto sidecar = std::filesystem::path(out).replace_extension(".json");
  const auto place = [](const std::filesystem::path& path) {
    return std::filesystem::absolute(path).lexically_normal();
  };
  if (arguments.has("json") && extension_of(out) == ".npy" &&
      place(arguments.text("json")) == place(sidecar)) {
    arguments.options.erase("json");
  }
  return arguments;
}

int capture(const Arguments& arguments) {
  Results results(without_sidecar(arguments));
  Console console(stderr);
  const Design design = design_from(arguments);
  Simulation simulation(design, acquisition_workload(arguments, design), console);
  AcquisitionPlan plan = plan_from(arguments, simulation);
  std::optional<Progress> progress;
  plan.most_samples = kMostCapturedSamples;
  plan.on_execution = [&] {
    if (progress) progress->advance();
  };
  Acquisition acquisition(simulation, plan);

  const std::string path = arguments.text("out");
  TraceSetFiles files(path, acquisition, simulation.design().clock_mhz);
  std::optional<OutputFile> sidecar;
  if (files.is_npy()) sidecar.emplace(files.stem() + ".json");
  const bool quiet = arguments.has("quiet");
  files.on_start = [&](std::uint64_t bytes) {
    if (!quiet) {
      print_message(fmt::format("capturing {} of {}: {}", counted(plan.count, "trace"),
                                counted(acquisition.tally().samples, "sample"), size_text(bytes)));
    }
    progress.emplace("traces", plan.count, quiet);
    return json_report(trace_set_plan_record(simulation, acquisition));
  };

  const Outcome outcome = acquisition.run(files);
  progress.reset();
  if (outcome.exit.reason == Exit::Reason::interrupted && files.step_aside()) {
    if (sidecar) sidecar->divert(files.stem() + ".json");
    print_message(
        fmt::format("the earlier {} is left as it was; this set is {}", path, files.path()));
  }
  const std::string report = json_report(trace_set_record(simulation, acquisition, files));
  files.finish();
  if (sidecar) {
    sidecar->write(report);
    sidecar->commit();
  }
  files.commit();
  for (const std::string& leftover : files.leftovers()) {
    print_message(fmt::format("warning: {} is older, and no part of this set", leftover));
  }

  const int status = explain_end(outcome, acquisition, "the set is valid but shorter: it holds");
  warn_of_losses(acquisition.tally());
  results.publish(quiet ? "" : set_summary(acquisition, files), report);
  return status;
}

}  // namespace

Command capture_command() {
  return {"capture",
          "[ELF] [-- ARGS]",
          "Record a power trace of each execution of a region.",
          "A trace has one 16-bit sample a cycle, and comes with the data that firmware attached. "
          "Without an ELF or arguments, the bundled firmware runs `campaign` on the region.",
          acquisition_options(true, {{"out", "FILE", "The trace set: .npy or .trs.", false, true}}),
          {"ringvp capture --region decrypt --count 1000 --out set.npy -- campaign --vary none",
           "ringvp capture firmware.elf --region sign --count 500 --noise-pj 2 --out set.trs"},
          capture};
}

}  // namespace ringvp::platform
