#include "platform/simulation/acquisition/timeline_recorder.h"

#include <fmt/core.h>
#include "platform/chip/chip.h"
#include "platform/design/components.h"

namespace ringvp::platform {

TimelineRecorder::TimelineRecorder(Simulation& simulation, const traces::ComponentSet& components,
                                   traces::Write write)
    : simulation_(simulation),
      components_(components),
      timeline_(simulation.design().name, simulation.design().clock_mhz, std::move(write)) {
  if (records(component::kBus)) lines_ = &simulation.chip().interrupt_wires().probe();
  if (auto& power = simulation.chip().power()) supplies_ = &power->probe();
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

bool TimelineRecorder::wants(const traces::Probe& probe) const {
  return &probe == lines_ || &probe == supplies_;
}

void TimelineRecorder::open(Cycles first) {
  open_ = true;
  for (const traces::Probe* probe : {lines_, supplies_}) {
    for (std::size_t signal = 0; probe != nullptr && signal < probe->signals().size(); ++signal) {
      if (probe->value(signal) != 0) raised_[{probe, signal}] = first;
    }
  }
}

void TimelineRecorder::close(Cycles end) {
  open_ = false;
  while (!raised_.empty()) end_level(raised_.begin()->first, end);
}

void TimelineRecorder::change(const traces::Probe& probe, std::size_t signal, Cycles at,
                              std::uint32_t value, unsigned /*amount*/) {
  if (!probe.signals()[signal].is_wire()) return;
  if (value == 0) return end_level({&probe, signal}, at);
  raised_[{&probe, signal}] = at;
}

void TimelineRecorder::end_level(Wire wire, Cycles at) {
  const Cycles first = raised_.extract(wire).mapped();
  const auto [probe, signal] = wire;
  const bool is_request = probe == lines_;
  const std::string name =
      probe->signals()[signal].name.substr(is_request ? models::InterruptWires::kPrefix.size() : 0);
  timeline_.slice(is_request ? "interrupt" : "power", name, name, first, at - std::min(at, first));
  if (is_request || !open_) return;
  timeline_.slice("power", name, "waking", at, simulation_.costs().wake[signal].cycles);
}

}  // namespace ringvp::platform
