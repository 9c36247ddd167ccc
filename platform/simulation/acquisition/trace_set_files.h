#pragma once

#include <list>

#include "platform/base/output_file.h"
#include "platform/simulation/acquisition/acquisition.h"
#include "traces/formats/trace_set.h"

namespace ringvp::platform {

// A trace set on disk: one .trs file, or STEM.npy with STEM.NAME.npy for each attachment.
class TraceSetFiles : public ExecutionSink {
 public:
  struct Attachment {
    std::string name;
    std::size_t bytes;
    OutputFile* file = nullptr;  // for NPY
  };

  // Throws InputError at once if the file cannot be written.
  TraceSetFiles(const std::string& path, const Acquisition& acquisition, double clock_mhz);

  [[nodiscard]] bool is_npy() const { return is_npy_; }
  [[nodiscard]] const std::string& path() const { return files_.front().path(); }
  [[nodiscard]] const std::string& stem() const { return stem_; }
  [[nodiscard]] const std::vector<Attachment>& attachments() const { return attachments_; }
  // Hears the size of the whole set, before anything is written. Returns a TRS file's description.
  std::function<std::string(std::uint64_t bytes)> on_start;

  void prepare(const Execution& first) override;
  [[nodiscard]] std::optional<std::string> objection(const Execution& next) const override;
  void take(const Execution& execution) override;
  // Makes the headers say how many traces there are, and leaves only the renaming to `commit`.
  void finish();
  // If an earlier set is in the way, this one becomes STEM-partial. Says whether it did.
  bool step_aside();
  void commit();
  // Files named like this set's attachments that are none of them, nor sets of their own.
  [[nodiscard]] std::vector<std::string> leftovers() const;

 private:
  void check_room(std::uint64_t bytes) const;
  void write_headers(std::uint64_t traces);

  const Acquisition& acquisition_;
  double clock_mhz_;
  bool is_npy_;
  std::string stem_;
  std::list<OutputFile> files_;  // the samples' first
  std::vector<Attachment> attachments_;
  traces::TrsLayout trs_{};
};

// "1.32 GB".
std::string size_text(std::uint64_t bytes);

}  // namespace ringvp::platform
