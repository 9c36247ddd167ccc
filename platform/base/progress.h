#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace ringvp::platform {

// A line on standard error, if that is a terminal: how much is done, and the time left.
class Progress {
 public:
  Progress(std::string what, std::uint64_t total, bool quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::uint64_t more = 1);

 private:
  using Clock = std::chrono::steady_clock;

  std::string what_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  bool visible_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_ = started_;
};

}  // namespace ringvp::platform
