#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <utility>

#include "traces/formats/fst_library.h"
#include "traces/formats/waves.h"

namespace ringvp::traces {
namespace {

class FstWriter final : public WaveWriter {
 public:
  FstWriter(const WaveLayout& layout, const std::string& path, std::string shown_path)
      : layout_(layout),
        shown_path_(std::move(shown_path)),
        file_(std::make_unique<FstFile>(path, layout.exponent)) {
    if (!file_->is_open()) fail();
    layout.walk([&](const std::string& name) { file_->enter_scope(name); },
                [&](std::size_t index) {
                  const auto& [scope, name, width, probe] = layout.variables[index];
                  const std::string full =
                      width == 1 ? name : fmt::format("{} [{}:0]", name, width - 1);
                  handles_.push_back(file_->add_wire(full, width));
                  unknown_.resize(std::max(unknown_.size(), width), 'x');
                },
                [&] { file_->leave_scope(); });
  }

  void open(std::uint64_t time, std::span<const WaveValue> values) override {
    if (FstFile::kWritesUnknowns && closed_ && *closed_ < time) {
      for (const WaveValue& value : values) change(*closed_, {{{value.variable, unknown_.data()}}});
    }
    change(time, values);
  }
  void change(std::uint64_t time, std::span<const WaveValue> values) override {
    stamp(time);
    for (const auto [variable, digits] : values) {
      file_->set(handles_[variable], digits);
      held_bytes_ += layout_.variables[variable].width + kBytesPerChange;
    }
  }
  void close(std::uint64_t time) override { closed_ = time; }
  void finish() override {
    stamp(*closed_);
    checked([this] { file_.reset(); });
  }

 private:
  // By itself the library would hold 128 MiB of changes.
  static constexpr std::size_t kBlockBytes = 8 << 20;
  static constexpr std::size_t kBytesPerChange = 6;

  void stamp(std::uint64_t time) {
    if (std::exchange(time_, time) == time) return;
    if (held_bytes_ >= kBlockBytes) {
      held_bytes_ = 0;
      file_->flush();
    }
    checked([&] { file_->set_time(time); });
  }

  // The library ignores a failed write, but leaves its errno.
  template <typename Call>
  void checked(Call call) {
    errno = 0;
    call();
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) fail();
  }

  [[noreturn]] void fail() const {
    throw std::runtime_error(fmt::format("cannot write {}: {}", shown_path_, std::strerror(errno)));
  }

  const WaveLayout& layout_;
  std::string shown_path_;
  std::unique_ptr<FstFile> file_;
  std::vector<std::uint32_t> handles_;
  std::string unknown_;
  std::size_t held_bytes_ = 0;
  std::optional<std::uint64_t> time_, closed_;
};

}  // namespace

std::unique_ptr<WaveWriter> make_fst_writer(const WaveLayout& layout, const std::string& path,
                                            const std::string& shown_path) {
  return std::make_unique<FstWriter>(layout, path, shown_path);
}

}  // namespace ringvp::traces
