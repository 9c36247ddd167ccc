#pragma once

#include <deque>
#include <functional>

#include "platform/simulation/acquisition/execution.h"

namespace ringvp::platform {

// Gives a function's executions the attachments of the regions around them. Firmware may attach
// after the function has returned, so each waits until a region with attachments has ended.
class EnclosingRegions {
 public:
  explicit EnclosingRegions(std::function<void(Execution&)> pass_on)
      : pass_on_(std::move(pass_on)) {}

  // These three are of other regions. One that begins inside the function encloses only its later
  // executions.
  void began(const std::string& region, bool inside_the_function);
  Attachments* attachments_of(const std::string& region);
  void ended(const std::string& region);

  void add(Execution& execution);
  // Passes all on with what has been attached so far, and waits for no region that is now open.
  void stop_waiting();

  [[nodiscard]] std::size_t waiting_bytes() const { return waiting_bytes_; }
  // The innermost region that is open. It needs an execution that waits.
  [[nodiscard]] const std::string& awaited() const { return open_.back().name; }

 private:
  struct Region {
    std::string name;
    std::uint64_t first;  // of the executions that it encloses
    Attachments attachments;
    bool is_awaited = true;
  };

  [[nodiscard]] bool must_wait(std::uint64_t index) const;
  void pass_on_the_ready();

  std::function<void(Execution&)> pass_on_;
  std::vector<Region> open_;  // The innermost comes last.
  std::deque<Execution> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::uint64_t passed_ = 0;
};

}  // namespace ringvp::platform
