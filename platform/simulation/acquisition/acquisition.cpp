#include "platform/simulation/acquisition/acquisition.h"

#include <algorithm>

#include "models/cpu/core.h"
#include "platform/base/input_error.h"
#include "platform/simulation/acquisition/selection.h"

namespace ringvp::platform {
namespace {

constexpr Cycles kAcquisitionQuantum = 8192;
constexpr std::size_t kMostPilotBytes = 1 << 26;
constexpr std::size_t kMostWaitingBytes = 1 << 28;
constexpr Cycles kLongestWaitForAttachments = 200'000'000;
constexpr std::size_t kMostAttachments = 64;
constexpr std::size_t kSamplesWorthAThread = 1 << 15;
constexpr int kRefusedStatus = 2;

// A campaign never ends, so without --max-cycles the wait for a region has to. A sleep costs the
// host nothing, and does not count.
constexpr Cycles kPatience = 1'000'000'000;
constexpr std::uint64_t kOthersInBundledFirmware = 100;

}  // namespace

Acquisition::Acquisition(Simulation& simulation, AcquisitionPlan plan)
    : simulation_(simulation),
      plan_(std::move(plan)),
      meter_(simulation.costs().tariff, plan_.components, plan_.split),
      digitiser_(meter_, plan_.sampling),
      wires_(simulation.core(), plan_.sampling.from, plan_.sampling.to),
      recording_(simulation, plan_.region, kAcquisitionQuantum) {
  if (plan_.sampling.to != kNever) check_length(kNever);
  // No totals are reported, and for a datapath they cost almost as much as its samples.
  for (const traces::Tariff::OfProbe& priced : simulation.costs().tariff.probes) {
    if (priced.is_datapath) priced.probe->set_counting(false);
  }
  meter_.connect(digitiser_);
  meter_.focus(plan_.sampling.from, plan_.sampling.to);
  digitiser_.limit(plan_.most_samples);
  if (measures()) recording_.add(meter_);
  if (plan_.records_wires) recording_.add(wires_);
  if (!simulation.program().holds_whole_text(plan_.region))
    enclosing_.emplace([this](Execution& execution) { accept(execution); });
  recording_.start();
  simulation.add(*this);
}

Outcome Acquisition::run(ExecutionSink& sink) {
  sink_ = &sink;
  try {
    Outcome outcome = simulation_.run();
    if (finished_ == 0) refuse_missing_region(plan_.region, outcome, simulation_.debug_info());
    if (enclosing_) enclosing_->stop_waiting();
    if (piloting_) end_pilot();
    if (taking_.valid()) taking_.get();
    if (refusal_) outcome.exit = *refusal_;
    return outcome;
  } catch (...) {
    if (taking_.valid()) taking_.wait();
    throw;
  }
}

void Acquisition::check_length(Cycles cycles) const {
  if (!measures() || plan_.sampling.samples_in(cycles) <= plan_.most_samples) return;
  throw InputError(
      "a trace would have more than {} samples; use a narrower --cycle-range or a "
      "wider --window",
      plan_.most_samples);
}

void Acquisition::region_began(const std::string& name) {
  if (name != plan_.region) {
    if (enclosing_) enclosing_->began(name, recording_.is_open());
    return;
  }
  has_begun_ = true;
  current_.attachments.clear();
}

void Acquisition::attached(const std::string& region, const std::string& name,
                           std::span<const std::uint8_t> data) {
  Attachments* attachments = region == plan_.region ? &current_.attachments
                             : enclosing_           ? enclosing_->attachments_of(region)
                                                    : nullptr;
  if (attachments == nullptr) return;
  (*attachments)[name].assign(data.begin(), data.end());
  if (attachments->size() > kMostAttachments) {
    throw InputError("an execution of '{}' has more than {} attachments", region, kMostAttachments);
  }
}

void Acquisition::region_ended(const std::string& name, const traces::Activity& spent) {
  if (name != plan_.region) {
    const bool bundled = simulation_.workload().firmware.empty();
    if (!has_begun_ && bundled && ++others_ == kOthersInBundledFirmware) {
      give_up(fmt::format("{} executions of others; `-- campaign OPERATION` chooses what runs",
                          others_));
    }
    return region_dropped(name);
  }
  if (finished_ == plan_.count) return;
  if (piloting_) check_length(spent.cycles);
  current_.cycles = spent.cycles;
  current_.interrupt_cycles = spent.interrupt_cycles;
  std::swap(current_.trace, digitiser_.trace());
  current_.wires = wires_.take();
  if (wires_.has_enough()) recording_.remove(wires_);
  last_finished_at_ = simulation_.now();
  if (++finished_ == plan_.count) recording_.finish();
  if (!enclosing_) return accept(current_);
  enclosing_->add(current_);
  if (enclosing_->waiting_bytes() > kMostWaitingBytes) stop_waiting("they fill 256 MiB");
}

void Acquisition::region_dropped(const std::string& name) {
  if (enclosing_) enclosing_->ended(name);
}

void Acquisition::stop_waiting(const std::string& why) {
  simulation_.warn("unattached",
                   fmt::format("executions of '{}' wait no longer for what region '{}' may attach "
                               "before its end, since {}",
                               plan_.region, enclosing_->awaited(), why));
  enclosing_->stop_waiting();
}

void Acquisition::accept(Execution& execution) {
  if (piloting_) {
    const std::size_t size = execution.trace_bytes();
    pilot_.push_back(std::exchange(execution, {}));
    const bool needless = plan_.sampling.to != kNever || !measures();
    if (needless || pilot_.size() == kPilotExecutions || pilot_.size() * size > kMostPilotBytes) {
      end_pilot();
    }
  } else {
    deliver(execution);
  }
  if (plan_.on_execution) plan_.on_execution();
  if (++accepted_ == plan_.count) simulation_.stop({Exit::Reason::until});
}

void Acquisition::tick() {
  if (piloting_ && recording_.is_open()) check_length(simulation_.now() - recording_.opened_at());
  if (finished_ == plan_.count && accepted_ != finished_ &&
      simulation_.now() - last_finished_at_ > kLongestWaitForAttachments) {
    stop_waiting(fmt::format("{} cycles have passed", kLongestWaitForAttachments));
  }
  if (has_begun_) return;
  models::Core& core = simulation_.core();
  core.count_clock(simulation_.now());
  if (core.probe().clocked_cycles() >= kPatience) {
    give_up(fmt::format("{} cycles awake; --max-cycles sets another limit", kPatience));
  }
}

void Acquisition::give_up(const std::string& after) {
  if (simulation_.workload().max_cycles != kNever) return;
  simulation_.stop({Exit::Reason::limit, kRefusedStatus, "it had not begun after " + after});
}

void Acquisition::end_pilot() {
  piloting_ = false;
  if (measures()) {
    Cycles longest = 0;
    for (const Execution& execution : pilot_) longest = std::max(longest, execution.cycles);
    tally_.samples = plan_.sampling.samples_in(plan_.sampling.to != kNever ? kNever : longest);
    if (longest <= plan_.sampling.from) {
      throw InputError("--cycle-range starts at {}, but region '{}' takes {} cycles",
                       plan_.sampling.from, plan_.region, longest);
    }
    digitiser_.limit(tally_.samples);
  }
  for (Execution& execution : pilot_) deliver(execution);
  pilot_.clear();
}

void Acquisition::deliver(Execution& execution) {
  if (refusal_) return;
  traces::Trace& trace = execution.trace;
  trace.total.resize(tally_.samples);
  for (traces::Samples& part : trace.parts) part.resize(tally_.samples);
  if (tally_.count == 0) sink_->prepare(execution);
  if (const std::optional<std::string> objection = sink_->objection(execution)) {
    const std::string why =
        fmt::format("execution {} of '{}' {}", tally_.count + 1, plan_.region, *objection);
    if (tally_.count == 0) throw InputError("{}", why);
    return simulation_.stop(refusal_.emplace(Exit{Exit::Reason::limit, kRefusedStatus, why}));
  }

  const std::uint64_t samples = measures() ? plan_.sampling.samples_in(execution.cycles) : 0;
  tally_.count += 1;
  tally_.padded += samples < tally_.samples ? 1 : 0;
  tally_.overruns += samples > tally_.samples ? 1 : 0;
  tally_.clipped += trace.clipped;
  tally_.min_cycles = std::min(tally_.min_cycles, execution.cycles);
  tally_.max_cycles = std::max(tally_.max_cycles, execution.cycles);

  if (!plan_.second_thread || tally_.samples < kSamplesWorthAThread) return sink_->take(execution);
  if (taking_.valid()) taking_.get();
  std::swap(handed_, execution);
  taking_ = std::async(std::launch::async, [this] { sink_->take(handed_); });
}

}  // namespace ringvp::platform
