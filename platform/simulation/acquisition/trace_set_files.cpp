#include "platform/simulation/acquisition/trace_set_files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "platform/base/input_error.h"
#include "platform/simulation/acquisition/selection.h"

namespace ringvp::platform {
namespace {

// Firmware chooses the name, so all that could mean something in a path is written as %XX.
std::string file_name_part(const std::string& name) {
  std::string part;
  for (const unsigned char c : name) {
    const bool plain = c >= 0x80 || std::isalnum(c) != 0 || c == '_' || c == '-';
    part += plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return part;
}

template <typename Value>
void write_row(OutputFile& file, const std::vector<Value>& values) {
  if (values.empty()) return;
  file.write({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
}

}  // namespace

std::string size_text(std::uint64_t bytes) {
  constexpr std::array kUnits = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  auto size = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; size >= 999.5; ++unit) size /= 1000;
  return fmt::format("{:.3g} {}", size, kUnits[unit]);
}

TraceSetFiles::TraceSetFiles(const std::string& path, const Acquisition& acquisition,
                             double clock_mhz)
    : acquisition_(acquisition), clock_mhz_(clock_mhz), is_npy_(extension_of(path) == ".npy") {
  if (!is_npy_ && extension_of(path) != ".trs") {
    throw InputError("--out {}: the extension picks the format, and must be .npy or .trs", path);
  }
  stem_ = path.substr(0, path.rfind('.'));
  files_.emplace_back(path);
}

void TraceSetFiles::prepare(const Execution& first) {
  std::size_t attached_bytes = 0;
  for (const auto& [name, data] : first.attachments) {
    Attachment& attachment = attachments_.emplace_back(Attachment{name, data.size()});
    attached_bytes += data.size();
    if (is_npy_)
      attachment.file = &files_.emplace_back(stem_ + "." + file_name_part(name) + ".npy");
    if (!data.empty()) trs_.parameters.push_back({name, data.size()});
  }
  if (!is_npy_ && attached_bytes > traces::TrsLayout::kMostParameterBytes) {
    throw InputError("an execution has {} bytes of attachments, and TRS holds at most {}; use .npy",
                     attached_bytes, traces::TrsLayout::kMostParameterBytes);
  }
  const AcquisitionPlan& plan = acquisition_.plan();
  trs_.samples = first.trace.total.size();
  trs_.seconds_per_sample = static_cast<double>(plan.sampling.window) / clock_mhz_ / 1e6;
  trs_.scale_pj = acquisition_.scale_pj();

  const std::uint64_t bytes = plan.count * (sizeof(std::int16_t) * trs_.samples + attached_bytes);
  check_room(bytes);
  trs_.description = on_start(bytes);
  write_headers(plan.count);
}

void TraceSetFiles::check_room(std::uint64_t bytes) const {
  const OutputFile& file = files_.front();
  if (file.draft_path() == file.path()) return;  // a pipe or a device
  std::error_code error;
  const std::uint64_t room = std::filesystem::space(file.draft_path(), error).available;
  if (error || bytes <= room) return;
  throw InputError(
      "{} traces of {} samples need {}, but the disk of {} has only {} free; use a lower --count, "
      "a --cycle-range or a --window",
      acquisition_.plan().count, trs_.samples, size_text(bytes), file.path(), size_text(room));
}

void TraceSetFiles::write_headers(std::uint64_t traces) {
  if (!is_npy_) return files_.front().write(trs_.header(traces));
  files_.front().write(traces::npy_header(traces::kNpySamples, traces, trs_.samples));
  for (const Attachment& attachment : attachments_) {
    attachment.file->write(traces::npy_header(traces::kNpyBytes, traces, attachment.bytes));
  }
}

std::optional<std::string> TraceSetFiles::objection(const Execution& next) const {
  for (const Attachment& attachment : attachments_) {
    const auto found = next.attachments.find(attachment.name);
    if (found == next.attachments.end()) {
      return fmt::format("lacks the attachment '{}' that the first has", attachment.name);
    }
    if (found->second.size() != attachment.bytes) {
      return fmt::format("attaches {} bytes as '{}', but the first {}", found->second.size(),
                         attachment.name, attachment.bytes);
    }
  }
  if (next.attachments.size() != attachments_.size()) return "has more attachments than the first";
  return std::nullopt;
}

void TraceSetFiles::take(const Execution& execution) {
  for (const Attachment& attachment : attachments_) {
    write_row(is_npy_ ? *attachment.file : files_.front(),
              execution.attachments.at(attachment.name));
  }
  write_row(files_.front(), execution.trace.total);
}

void TraceSetFiles::finish() {
  for (OutputFile& file : files_) file.flush();
  if (acquisition_.tally().count == acquisition_.plan().count) return;
  for (const OutputFile& file : files_) {
    if (std::fseek(file.stream(), 0, SEEK_SET) == 0) continue;
    throw InputError("the set ended early, and the header of {} cannot be mended: {}", file.path(),
                     std::strerror(errno));
  }
  write_headers(acquisition_.tally().count);
  for (OutputFile& file : files_) file.flush();
}

bool TraceSetFiles::step_aside() {
  if (!files_.front().replaces_a_file()) return false;
  const std::string stem = stem_ + "-partial";
  for (OutputFile& file : files_) file.divert(stem + file.path().substr(stem_.size()));
  stem_ = stem;
  return true;
}

void TraceSetFiles::commit() {
  for (OutputFile& file : files_) file.commit();
}

std::vector<std::string> TraceSetFiles::leftovers() const {
  namespace fs = std::filesystem;
  std::vector<std::string> found;
  if (!is_npy_) return found;
  const fs::path own(path());
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(fs::absolute(own).parent_path(), unreadable)) {
    const fs::path& other = entry.path();
    const auto is_it = [&](const OutputFile& file) {
      return fs::path(file.path()).filename() == other.filename();
    };
    if (other.extension() != ".npy" || other.stem().stem() != own.stem() ||
        std::ranges::any_of(files_, is_it) ||
        fs::exists(fs::path(other).replace_extension(".json"), unreadable)) {
      continue;
    }
    found.push_back(own.parent_path() / other.filename());
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace ringvp::platform
