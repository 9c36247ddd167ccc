#include "platform/base/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

namespace ringvp::platform {

Progress::Progress(std::string what, std::uint64_t total, bool quiet)
    : what_(std::move(what)), total_(total), visible_(!quiet && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (shown_ != started_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance(std::uint64_t more) {
  done_ += more;
  if (!visible_ || done_ == 0 || done_ > total_) return;
  const Clock::time_point now = Clock::now();
  if (now - shown_ < std::chrono::milliseconds(200)) return;
  shown_ = now;
  const std::chrono::duration<double> spent = now - started_;
  const auto left = std::llround(spent.count() * static_cast<double>(total_ - done_) /
                                 static_cast<double>(done_));
  std::fputs(
      fmt::format("\r{} of {} {}, {}:{:02} left\x1b[K", done_, total_, what_, left / 60, left % 60)
          .c_str(),
      stderr);
}

}  // namespace ringvp::platform
