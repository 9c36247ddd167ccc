#pragma once

#include "traces/probe.h"

namespace ringvp::traces {

// Records stretches of a run. Activity reaches it out of time order, and waits until it is settled.
class Instrument : public ProbeListener {
 public:
  // Listening has a price: the CPU takes single steps for a listener that takes no sums.
  [[nodiscard]] virtual bool wants(const Probe& probe) const = 0;

  // A stretch starts. The probes hold the values of the cycle before.
  virtual void open(Cycles first) = 0;
  // Nothing more will be reported of the cycles before this one.
  virtual void settle(Cycles before) = 0;
  // All activity of the stretch has been reported.
  virtual void close(Cycles end) = 0;
};

}  // namespace ringvp::traces
