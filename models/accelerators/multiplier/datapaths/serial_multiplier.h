#pragma once

#include "models/accelerators/multiplier/datapaths/kernels.h"
#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"

namespace ringvp::models {

// A pipeline that works through rows of n steps, one step a cycle.
class SerialMultiplier : public MultiplierDatapath {
 protected:
  SerialMultiplier(Declaration declaration, Ring ring, unsigned rows, Kernels kernels)
      : MultiplierDatapath(std::move(declaration)),
        ring_(ring),
        steps_(rows * ring.n),
        kernels_(kernels),
        counting_up_(std::bit_width(ring.n - 1), ring.n),
        d_(ring.bits(), ring.n),
        d_seen_(ring.n) {
    for (unsigned i = 0; i < ring.n; ++i) counting_up_.set(i, i);
  }

  // Cycles of the chunk in which a stage is idle, or works on consecutive steps of one row.
  struct Run {
    std::size_t at, cycles;
    bool active;
    unsigned row, step;
  };

  // Stage s works on a step s cycles after stage 0.
  template <typename Visit>
  void for_each_run(unsigned stage, std::size_t cycles, Visit visit) const {
    for (std::size_t at = 0; at < cycles;) {
      const unsigned now = cycle_ + at;
      Run run{at, cycles - at, now >= stage && now - stage < steps_};
      if (run.active) {
        run.row = (now - stage) / ring_.n;
        run.step = (now - stage) % ring_.n;
        run.cycles = std::min<std::size_t>(run.cycles, ring_.n - run.step);
      } else if (now < stage) {
        run.cycles = std::min<std::size_t>(run.cycles, stage - now);
      }
      visit(run);
      at += run.cycles;
    }
  }
  [[nodiscard]] bool ends_row(const Run& run) const {
    return run.active && run.step + run.cycles == ring_.n;
  }

  traces::Column column(std::size_t net) { return probe().values(net); }
  void count_accesses(std::size_t net, std::size_t at, unsigned words) {
    probe().column(net)[at] += words;
  }

  // Brings `d_` up to date. Firmware may have changed D since the last chunk.
  void refresh_d() {
    if (std::equal(d_seen_.begin(), d_seen_.end(), operation_.d.begin())) return;
    std::ranges::copy(operation_.d, d_seen_.begin());
    for (unsigned i = 0; i < ring_.n; ++i) d_.set(i, d_seen_[i]);
  }

  void hold(std::initializer_list<std::size_t> nets, std::size_t at, std::size_t cycles) {
    for (const std::size_t net : nets) {
      const std::size_t copies = probe().signals()[net].copies;
      kernels_.hold(column(net) + at * copies, cycles * copies, copies);
    }
  }
  void fill(std::size_t net, const Run& run, unsigned value) {
    kernels_.fill(column(net) + run.at, run.cycles, value);
  }

  Ring ring_;
  unsigned steps_;
  Kernels kernels_;
  traces::ColumnBuffer counting_up_;
  traces::ColumnBuffer d_;  // This is D in planes, so that it is copied as fast as any column.
  std::vector<Coefficient> d_seen_;
  Multiplication operation_;
  unsigned cycle_ = 0;
};

}  // namespace ringvp::models
