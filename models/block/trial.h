#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "models/block/datapath.h"

namespace ringvp::models {

using Bits = std::vector<bool>;  // bit 0 first
Bits bits_of(std::uint64_t value);

template <typename Words>
Bits bits_of_words(const Words& words) {
  Bits bits;
  for (const auto word : words) {
    for (unsigned bit = 0; bit < 8 * sizeof word; ++bit) bits.push_back((word >> bit & 1) != 0);
  }
  return bits;
}

// One clock cycle of a twin.
struct Frame {
  // The model's wires, and any other input. An input that is not here is 0.
  std::map<std::string, Bits> nets;
  std::vector<double> toggles;  // of each signal; empty in a cycle that is not to be measured
};

enum class Operands { training, realistic, degenerate };

// Cycles from a reset on, with operands of one distribution.
struct Trial {
  Operands operands;
  std::string name;  // trials of one name are judged together
  std::vector<Frame> frames;
};

// Records a datapath, fresh from its constructor, as a trial.
class TrialRecorder final : private traces::ProbeListener {
 public:
  // In an array of twins, it follows the one numbered `instance`.
  TrialRecorder(Datapath& datapath, Operands operands, std::string name, unsigned instance = 0);
  ~TrialRecorder() override { datapath_.probe().set_listener(nullptr); }

  // The cycle between the reset and the model's first.
  Frame& lead_in() { return trial_.frames[1]; }
  // Advances the datapath. `drive` adds the inputs that are not among its wires.
  void run(Cycles cycles, bool measured, const std::function<void(Frame&)>& drive = {});
  // The twin must have raised this output in the last cycle so far, and in no other of that run.
  void end_with(const std::string& output);
  Trial finish() { return std::move(trial_); }

 private:
  void chunk(const traces::Probe& probe, Cycles first, std::size_t count) override;
  void change(const traces::Probe&, std::size_t, Cycles, std::uint32_t, unsigned) override {}
  void clocked(const traces::Probe&, Cycles, Cycles) override {}

  Datapath& datapath_;
  unsigned instance_;
  Trial trial_;
  std::size_t first_of_run_ = 0;
};

}  // namespace ringvp::models
