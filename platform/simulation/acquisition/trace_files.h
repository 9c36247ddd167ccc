#pragma once

#include <list>
#include <memory>
#include <optional>

#include "platform/base/output_file.h"
#include "platform/simulation/acquisition/export_activity.h"
#include "platform/simulation/acquisition/region_recording.h"
#include "platform/simulation/acquisition/timeline_recorder.h"
#include "traces/formats/power_csv.h"
#include "traces/formats/power_plot.h"
#include "traces/recording/waveform.h"

namespace ringvp::platform {

struct TraceRequest {
  std::vector<std::string> paths;  // the extension picks the format
  std::string region;              // empty for the whole run
  traces::ComponentSet components;
  Cycles window = 1;
};

// Writes the waveforms, power and timeline of one run as it goes, and finds its peak power.
class TraceFiles : public RunObserver {
 public:
  struct Power {
    Cycles cycles = 0;
    double mw_cycles = 0;
    double peak_mw = 0;
    Cycles peak_cycle = 0;  // the first of its window
  };

  // Throws InputError at once for a file that cannot be written.
  TraceFiles(Simulation& simulation, const TraceRequest& request);

  [[nodiscard]] const Power& power() const { return power_; }
  // Returns the paths that were left as they were: an interrupted run replaces no file.
  // Throws InputError if nothing was traced.
  std::vector<std::string> commit(const Outcome& outcome);

  void region_ended(const std::string& name, const traces::Activity& spent) override;

 private:
  void add_file(const std::string& path);
  void add_waves(std::unique_ptr<traces::WaveWriter> writer);
  void take(const traces::PowerRow& row);

  Simulation& simulation_;
  TraceRequest request_;
  std::list<OutputFile> files_;
  RegionRecording recording_;
  traces::Meter meter_;
  traces::PowerRows rows_;
  traces::Waveform waveform_;
  std::vector<std::unique_ptr<traces::WaveWriter>> wave_writers_;
  std::list<traces::PowerCsv> tables_;
  std::list<ExportActivity> exports_;
  std::list<TimelineRecorder> timelines_;
  std::optional<traces::PowerPlot> plot_;
  Power power_;
};

}  // namespace ringvp::platform
