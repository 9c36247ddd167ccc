#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "models/cpu/block_cache.h"

// A trail tells in bulk what cached blocks have done, to those who would else watch each step.
namespace ringvp::models {

// The instructions of a run. The step after the last is there too, and sums them up.
struct RunSteps {
  std::span<const BlockStep> steps;
  bool ends_taken;  // The last is a branch, which is taken, and issues the next as it drops it.

  [[nodiscard]] const BlockStep& after() const { return *std::to_address(steps.end()); }
  [[nodiscard]] Cycles cycles() const {
    return after().cycles + (ends_taken ? steps.back().taken_cycles : 0);
  }
  [[nodiscard]] Fetch last_fetch() const {
    Fetch fetch = after().fetched;
    if (ends_taken) fetch.decoded = after().issue.decoded;
    return fetch;
  }
  // Gives where execution went on after one of the steps, unless that is a `jalr`.
  [[nodiscard]] std::optional<std::uint32_t> next_pc(std::size_t index) const {
    const BlockStep& step = steps[index];
    if (step.instruction.op == Op::jalr) return std::nullopt;
    const bool is_taken = ends_taken && index + 1 == steps.size();
    return is_taken ? step.pc() + step.instruction.immediate : (&step)[1].pc();
  }
};

// At most `WireLog::kCycles` of execution, without a gap, a trap or a device.
struct Trail {
  const BlockCache& blocks;
  const WireLog& log;
  std::size_t issues, accesses;
  Cycles first, cycles;
  Fetch fetched;  // before it
  bool in_interrupt;
  CpuVariant variant;

  // Calls `visit(run, index)` in order, with the index of the run's first entry in the log.
  template <typename Visit>
  [[gnu::always_inline]] void for_each_run(Visit visit) const {
    const WireLog::Note* notes = log.notes();
    for (std::size_t index = 0, end = issues; index != end;) {
      const WireLog::Run run = notes[index].run;
      visit(run, index);
      index += run.issues;
    }
  }
  [[nodiscard]] RunSteps steps_of(WireLog::Run run) const {
    const bool ends_taken = run.number % 2 != 0;
    return {{blocks.block_of(run).steps.data(), run.issues - (ends_taken ? 1U : 0U)}, ends_taken};
  }
};

// Keeps what a reader of trails has worked out about each run, and what it has counted there. The
// blocks may be gone by the time that a record is retired, so it must not point to them.
template <typename Record>
class RunRecords {
 public:
  RunRecords(std::function<Record(const RunSteps&)> make, std::function<void(const Record&)> retire)
      : make_(std::move(make)), retire_(std::move(retire)) {}

  // Calls `visit(record, index)` as `Trail::for_each_run` does.
  template <typename Visit>
  [[gnu::always_inline]] void read(const Trail& trail, Visit visit) {
    if (trail.blocks.generation() != generation_ || records_.size() > kMostRecords) retire_all();
    generation_ = trail.blocks.generation();
    Record** const by_number = table();
    trail.for_each_run([&](WireLog::Run run, std::size_t index) {
      Record* const record = by_number[run.number];
      visit(record != nullptr ? *record : add(trail, run), index);
    });
  }
  void retire_all() {
    for (const auto& [number, record] : records_) {
      table()[number] = nullptr;
      if (retire_) retire_(*record);
    }
    records_.clear();
  }

 private:
  static constexpr std::size_t kMostRecords = 1 << 16;

  [[nodiscard]] Record** table() const { return reinterpret_cast<Record**>(by_number_.data()); }
  [[gnu::noinline]] Record& add(const Trail& trail, WireLog::Run run) {
    records_.emplace_back(+run.number, std::make_unique<Record>(make_(trail.steps_of(run))));
    return *(table()[run.number] = records_.back().second.get());
  }

  std::function<Record(const RunSteps&)> make_;
  std::function<void(const Record&)> retire_;
  ZeroedPages by_number_{sizeof(void*) * BlockCache::kMostRuns};
  std::vector<std::pair<std::uint32_t, std::unique_ptr<Record>>> records_;
  std::uint64_t generation_ = 0;
};

}  // namespace ringvp::models
