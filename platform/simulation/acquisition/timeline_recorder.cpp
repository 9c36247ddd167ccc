#include "platform/simulation/acquisition/timeline_recorder.h"

#include <fmt/core.h>

namespace ringvp {
namespace {

constexpr std::string_view kLinePrefix = "irq_";

}  // namespace

TimelineRecorder::TimelineRecorder(Simulation& simulation, Components components, Write write)
    : simulation_(simulation),
      components_(components),
      timeline_(simulation.design().name, simulation.design().clock_mhz, std::move(write)) {
  if (!components[index_of(Component::bus)]) return;
  for (const Tariff::OfProbe& priced : simulation.costs().tariff.probes) {
    if (priced.probe->signals()[0].name.starts_with(kLinePrefix)) lines_ = priced.probe;
  }
}

void TimelineRecorder::region_ended(const std::string& name, const Activity& spent) {
  if (!open_) return;
  const double energy_nj = price(simulation_.costs().tariff, spent).total.energy_nj();
  timeline_.slice(
      "region", name, name, simulation_.now() - spent.cycles, spent.cycles,
      fmt::format(R"("instructions":{},"energy_nj":{:.7g})", spent.instructions, energy_nj));
}

void TimelineRecorder::completed(const Operation& operation) {
  const std::size_t component = index_of(operation.component);
  if (!open_ || !components_[component]) return;
  timeline_.slice("operation", kComponentNames[component], operation.name, operation.first,
                  operation.cycles);
}

void TimelineRecorder::transferred(Component initiator, const Transfer& transfer, Cycles cycles,
                                   bool succeeded) {
  if (!open_ || !components_[index_of(Component::bus)]) return;
  timeline_.slice("bus", kComponentNames[index_of(initiator)], transfer.write ? "write" : "read",
                  transfer.first_cycle, cycles,
                  fmt::format(R"("address":"{:#010x}","bytes":{}{})", transfer.address,
                              transfer.bytes.size(), succeeded ? "" : R"(,"fault":true)"));
}

bool TimelineRecorder::wants(const Probe& probe) const { return &probe == lines_; }

void TimelineRecorder::open(Cycles first) {
  open_ = true;
  for (std::size_t line = 0; lines_ != nullptr && line < lines_->signals().size(); ++line) {
    if (lines_->value(line) != 0) raised_[line] = first;
  }
}

void TimelineRecorder::close(Cycles end) {
  open_ = false;
  while (!raised_.empty()) end_request(raised_.begin()->first, end);
}

void TimelineRecorder::change(const Probe& /*probe*/, std::size_t signal, Cycles at,
                              std::uint32_t value, unsigned /*amount*/) {
  if (value == 0) return end_request(signal, at);
  raised_[signal] = at;
}

void TimelineRecorder::end_request(std::size_t line, Cycles at) {
  const Cycles first = raised_.extract(line).mapped();
  const std::string name = lines_->signals()[line].name.substr(kLinePrefix.size());
  timeline_.slice("interrupt", name, name, first, at - std::min(at, first));
}

}  // namespace ringvp
