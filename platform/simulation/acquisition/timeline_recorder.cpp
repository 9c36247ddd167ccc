#include "platform/simulation/acquisition/timeline_recorder.h"

#include <fmt/core.h>
#include "platform/chip/chip.h"
#include "platform/chip/components.h"

namespace ringvp::platform {

TimelineRecorder::TimelineRecorder(Simulation& simulation, const traces::ComponentSet& components,
                                   traces::Write write)
    : simulation_(simulation),
      components_(components),
      timeline_(simulation.design().name, simulation.design().clock_mhz, std::move(write)) {
  if (records(component::kBus)) lines_ = &simulation.chip().interrupt_wires().probe();
}

bool TimelineRecorder::records(std::string_view component) const {
  const std::optional<std::size_t> index = simulation_.costs().tariff.find(component);
  return index && components_.contains(*index);
}

void TimelineRecorder::region_ended(const std::string& name, const traces::Activity& spent) {
  if (!open_) return;
  const double energy_nj = traces::price(simulation_.costs().tariff, spent).total.energy_nj();
  timeline_.slice(
      "region", name, name, simulation_.now() - spent.cycles, spent.cycles,
      fmt::format(R"("instructions":{},"energy_nj":{:.7g})", spent.instructions, energy_nj));
}

void TimelineRecorder::completed(const models::Operation& operation) {
  if (!open_ || !records(operation.block)) return;
  timeline_.slice("operation", operation.block, operation.name, operation.first, operation.cycles);
}

void TimelineRecorder::transferred(std::string_view initiator, const models::Transfer& transfer,
                                   Cycles cycles, bool succeeded) {
  if (!open_ || lines_ == nullptr) return;
  timeline_.slice("bus", initiator, transfer.write ? "write" : "read", transfer.first_cycle, cycles,
                  fmt::format(R"("address":"{:#010x}","bytes":{}{})", transfer.address,
                              transfer.bytes.size(), succeeded ? "" : R"(,"fault":true)"));
}

bool TimelineRecorder::wants(const traces::Probe& probe) const { return &probe == lines_; }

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

void TimelineRecorder::change(const traces::Probe& /*probe*/, std::size_t signal, Cycles at,
                              std::uint32_t value, unsigned /*amount*/) {
  if (value == 0) return end_request(signal, at);
  raised_[signal] = at;
}

void TimelineRecorder::end_request(std::size_t line, Cycles at) {
  const Cycles first = raised_.extract(line).mapped();
  const std::string name =
      lines_->signals()[line].name.substr(models::InterruptWires::kPrefix.size());
  timeline_.slice("interrupt", name, name, first, at - std::min(at, first));
}

}  // namespace ringvp::platform
