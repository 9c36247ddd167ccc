#include "platform/workflows/study/fingerprint.h"

#include "platform/base/digest.h"
#include "platform/base/input_error.h"
#include "platform/base/text_file.h"
#include "platform/design/technology/technology.h"
#include "platform/design/user_blocks/verilator.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kLargestInputMib = 1024;

std::string file_digest(const std::string& path) {
  return digest_of(read_file(path, kLargestInputMib));
}

std::filesystem::file_time_type time_of(const std::string& path) {
  std::error_code absent;
  return std::filesystem::last_write_time(path, absent);
}

}  // namespace

Fingerprint::Fingerprint(const Workload& workload) : workload_(workload) {
  json::array parts = {file_digest("/proc/self/exe"), workload.seed, workload.max_cycles};
  parts.push_back(json::array(workload.arguments.begin(), workload.arguments.end()));
  parts.push_back(json::array(workload.regions.begin(), workload.regions.end()));
  if (workload.until) parts.push_back({workload.until->region, workload.until->count});
  for (const std::string& argument : workload.arguments) {
    const auto path = std::filesystem::path(workload.folder) / argument;
    std::error_code no_file;
    if (std::filesystem::is_regular_file(path, no_file)) parts.emplace_back(file_digest(path));
  }
  shared_ = digest_of(json::serialize(parts));
}

std::string Fingerprint::of(const Point& point) {
  std::optional<Design> design;
  try {
    design = resolve(*point.source, point.settings);
  } catch (const InputError&) {
    return "";
  }
  std::string& technology = technologies_[design->technology];
  if (technology.empty()) {
    for (const std::string& file : read_technology(design->technology).files) {
      technology += watched_digest(file);
    }
  }
  const std::string image = workload_.first_image(design->flash.size != 0, design->cpu.isa);
  std::string& firmware = images_[image];
  if (firmware.empty()) firmware = watched_digest(image);
  std::string verilog;
  for (const auto& block : design->user_blocks) {
    std::string& sources = sources_[block->sources];
    if (sources.empty()) {
      sources = tool_versions();
      for (const SourceFile& file : read_sources(block->sources).files)
        sources += watched_digest(file.path);
    }
    verilog += sources;
  }
  return digest_of(shared_ + firmware + technology + verilog + to_toml(*design));
}

void Fingerprint::check_files() const {
  for (const auto& [path, time] : watched_) {
    if (time_of(path) != time)
      throw InputError("{} changed while the study ran: run it again", path);
  }
}

std::string Fingerprint::watched_digest(const std::string& path) {
  watched_.try_emplace(path, time_of(path));
  return file_digest(path);
}

}  // namespace ringvp::platform
