#pragma once

#include <algorithm>
#include <string>
#include <vector>
#include "traces/probe.h"

namespace ringvp::models {

// The activity of the interrupt lines. A level that does not last to the cycle's end is not seen.
class InterruptWires {
 public:
  static constexpr std::string_view kPrefix = "irq_";  // of each signal's name

  explicit InterruptWires(const std::vector<std::string>& sources)
      : probe_(signals_of(sources)), levels_(sources.size()) {}

  [[nodiscard]] std::size_t line_of(std::string_view source) const {
    const auto source_of = [](const traces::Signal& signal) {
      return signal.name.substr(kPrefix.size());
    };
    return std::ranges::find(probe_.signals(), source, source_of) - probe_.signals().begin();
  }

  void set(std::size_t line, Cycles at, bool level) {
    if (levels_[line] == level) return;
    catch_up(at);
    levels_[line] = level;
    cycle_ = at;
  }

  void catch_up(Cycles now) {
    if (now <= cycle_ || !probe_.counting()) return;
    for (std::size_t line = 0; line < levels_.size(); ++line) {
      probe_.set(line, cycle_, levels_[line] ? 1 : 0);
    }
  }

  [[nodiscard]] traces::Probe& probe() { return probe_; }

 private:
  static std::vector<traces::Signal> signals_of(const std::vector<std::string>& sources) {
    std::vector<traces::Signal> signals;
    signals.reserve(sources.size());
    for (const std::string& source : sources) signals.push_back({std::string(kPrefix) + source, 1});
    return signals;
  }

  traces::Probe probe_;
  std::vector<bool> levels_;
  Cycles cycle_ = 0;  // of the last change
};

}  // namespace ringvp::models
