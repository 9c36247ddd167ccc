#include "models/block/trial.h"

#include "traces/toggles.h"

namespace ringvp::models {

Bits bits_of(std::uint64_t value) {
  Bits bits;
  for (; value != 0; value >>= 1) bits.push_back((value & 1) != 0);
  return bits;
}

TrialRecorder::TrialRecorder(Datapath& datapath, Operands operands, std::string name,
                             unsigned instance)
    : datapath_(datapath), instance_(instance), trial_{operands, std::move(name)} {
  trial_.frames.resize(2);
  trial_.frames[0].nets["reset"] = bits_of(1);
  datapath.probe().set_listener(this);
}

void TrialRecorder::run(Cycles cycles, bool measured, const std::function<void(Frame&)>& drive) {
  first_of_run_ = trial_.frames.size();
  datapath_.advance(cycles);
  for (std::size_t i = first_of_run_; i < trial_.frames.size(); ++i) {
    if (!measured) trial_.frames[i].toggles.clear();
    if (drive) drive(trial_.frames[i]);
  }
}

void TrialRecorder::end_with(const std::string& output) {
  for (std::size_t i = first_of_run_; i < trial_.frames.size(); ++i)
    trial_.frames[i].nets[output] = {i + 1 == trial_.frames.size()};
}

void TrialRecorder::chunk(const traces::Probe& probe, Cycles /*first*/, std::size_t count) {
  const unsigned instances = datapath_.declaration().instances;
  for (std::size_t cycle = 0; cycle < count; ++cycle) {
    Frame& frame = trial_.frames.emplace_back();
    for (std::size_t index = 0; index < probe.signals().size(); ++index) {
      const traces::Signal& signal = probe.signals()[index];
      double& toggles = frame.toggles.emplace_back();
      if (!signal.is_wire()) continue;
      const std::size_t copies = signal.copies / instances;
      const std::size_t at = cycle * signal.copies + instance_ * copies;
      if (signal.kind == traces::SignalKind::products) {
        probe.for_each_pair_of_factors(index, [&](const std::uint16_t* left,
                                                  const std::uint16_t* right) {
          toggles += traces::count_product_toggles(left + at, right + at, copies, signal.copies);
        });
      }
      for (unsigned plane = 0; plane < signal.planes(); ++plane) {
        toggles += traces::count_toggles(probe.column(index, plane) + at, copies, signal.copies);
      }
      if (signal.planes() == 0) continue;
      Bits& bits = frame.nets[signal.name];
      for (std::size_t copy = at; copy < at + copies; ++copy) {
        for (unsigned bit = 0; bit < signal.width; ++bit) {
          bits.push_back((probe.column(index, bit / 16)[copy] >> bit % 16 & 1) != 0);
        }
      }
    }
  }
}

}  // namespace ringvp::models
