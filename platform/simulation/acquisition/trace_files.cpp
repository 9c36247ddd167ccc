#include "platform/simulation/acquisition/trace_files.h"

#include <algorithm>
#include <filesystem>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/suggestions.h"
#include "platform/simulation/acquisition/selection.h"
#include "traces/formats/waves.h"

namespace ringvp::platform {
namespace {

constexpr Cycles kTraceQuantum = 4096;

traces::Meter::Split split_for(const std::vector<std::string>& paths) {
  const bool needed = std::ranges::any_of(paths, [](const std::string& path) {
    return extension_of(path) == ".csv" || extension_of(path) == ".svg";
  });
  return needed ? traces::Meter::Split::by_component : traces::Meter::Split::none;
}

}  // namespace

TraceFiles::TraceFiles(Simulation& simulation, const TraceRequest& request)
    : simulation_(simulation),
      request_(request),
      recording_(simulation, request.region, kTraceQuantum),
      meter_(simulation.costs().tariff, request.components, split_for(request.paths)),
      rows_(meter_, simulation.design().clock_mhz, request.window,
            [this](const traces::PowerRow& row) { take(row); }),
      waveform_(simulation.costs().tariff, request.components) {
  for (const std::string& path : request.paths) add_file(path);
  meter_.connect(rows_);
  recording_.add(meter_);
  if (!wave_writers_.empty()) recording_.add(waveform_);
  simulation.add(*this);
  recording_.start();
}

void TraceFiles::add_file(const std::string& path) {
  const std::vector<std::string> formats = {".vcd", ".fst", ".saif", ".csv", ".svg", ".json"};
  const std::string format = extension_of(path);
  if (std::ranges::find(formats, format) == formats.end()) {
    throw InputError("--trace {}: the extension picks the format, and must be {}", path,
                     alternatives(formats));
  }
  OutputFile& file = files_.emplace_back(path);
  const traces::Write write = [&file](std::string_view bytes) { file.write(bytes); };
  const double clock_mhz = simulation_.design().clock_mhz;
  if (format == ".vcd") {
    add_waves(traces::make_vcd_writer(waveform_.layout(), write));
  } else if (format == ".saif") {
    ExportActivity& activity =
        exports_.emplace_back(simulation_, request_.components, waveform_.layout().half_period);
    simulation_.add(activity);
    recording_.add(activity);
    add_waves(traces::make_saif_writer(waveform_.layout(), write,
                                       std::bind_front(&ExportActivity::nets, &activity)));
  } else if (format == ".fst") {
    if (file.draft_path() == path) throw InputError("--trace {}: FST needs an ordinary file", path);
    add_waves(traces::make_fst_writer(waveform_.layout(), file.draft_path(), path));
  } else if (format == ".csv") {
    tables_.emplace_back(meter_, clock_mhz, write);
  } else if (format == ".svg") {
    plot_.emplace(meter_, clock_mhz, request_.window);
  } else {
    TimelineRecorder& recorder = timelines_.emplace_back(simulation_, request_.components, write);
    simulation_.add(recorder);
    recording_.add(recorder);
  }
}

void TraceFiles::add_waves(std::unique_ptr<traces::WaveWriter> writer) {
  if (waveform_.layout().variables.empty()) {
    throw InputError("--components leaves no wire for a waveform");
  }
  waveform_.add(*wave_writers_.emplace_back(std::move(writer)));
}

void TraceFiles::take(const traces::PowerRow& row) {
  power_.cycles += row.cycles;
  power_.mw_cycles += row.total_mw * static_cast<double>(row.cycles);
  if (row.total_mw > power_.peak_mw) {
    power_.peak_mw = row.total_mw;
    power_.peak_cycle = row.first;
  }
  for (traces::PowerCsv& table : tables_) table.add(row);
  if (plot_) plot_->add(row);
}

void TraceFiles::region_ended(const std::string& name, const traces::Activity& spent) {
  if (plot_ && recording_.is_open())
    plot_->mark(name, simulation_.now() - spent.cycles, simulation_.now());
}

std::vector<std::string> TraceFiles::commit(const Outcome& outcome) {
  if (power_.cycles == 0) {
    if (request_.region.empty()) throw InputError("no cycle was run, so no trace is written");
    refuse_missing_region(request_.region, outcome, simulation_.debug_info());
  }
  for (const auto& writer : wave_writers_) writer->finish();
  for (traces::PowerCsv& table : tables_) table.finish();
  for (TimelineRecorder& timeline : timelines_) timeline.finish();
  for (OutputFile& file : files_) {
    if (extension_of(file.path()) != ".svg") continue;
    const std::string part = request_.region.empty() ? "" : ", " + request_.region;
    file.write(plot_->svg("Power of " + printable(simulation_.design().name + part)));
  }
  for (OutputFile& file : files_) file.flush();
  std::vector<std::string> kept;
  for (OutputFile& file : files_) {
    std::error_code ignored;
    if (outcome.exit.reason == Exit::Reason::interrupted &&
        std::filesystem::is_regular_file(file.path(), ignored)) {
      kept.push_back(file.path());
    } else {
      file.commit();
    }
  }
  return kept;
}

}  // namespace ringvp::platform
