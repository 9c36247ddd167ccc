#include "platform/results/records.h"

#include <ctime>

#include "platform/base/quoting.h"
#include "traces/toggles.h"

namespace ringvp::platform {
namespace {

json::value json_of(const models::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return json::string(printable(*text));
  return std::visit([](const auto& held) { return json::value_from(held); }, value);
}

// Turns totals over `count` executions into means.
class Figures {
 public:
  Figures(const Simulation& simulation, const traces::Activity& activity, std::uint64_t count)
      : energy(traces::price(simulation.costs().tariff, activity)),
        costs_(simulation.costs()),
        count_(count),
        counted_(simulation.workload().activity) {}

  [[nodiscard]] json::value mean(std::uint64_t total) const {
    if (total % count_ == 0) return total / count_;
    return static_cast<double>(total) / static_cast<double>(count_);
  }
  [[nodiscard]] json::value toggles(const traces::Energy::Part& part) const {
    return counted_ ? mean(part.toggles) : nullptr;
  }
  [[nodiscard]] json::value nanojoules(double total) const {
    return counted_ ? json::value(total / static_cast<double>(count_)) : nullptr;
  }
  [[nodiscard]] json::value estimated_share() const {
    return counted_ ? json::value(costs_.estimated_share(energy)) : nullptr;
  }
  void add_energy(json::object& record, const traces::Energy::Part& part) const {
    record["toggles"] = toggles(part);
    record["dynamic_nj"] = nanojoules(part.dynamic_nj);
    record["static_nj"] = nanojoules(part.static_nj);
    record["energy_nj"] = nanojoules(part.energy_nj());
  }
  [[nodiscard]] json::object components() const {
    json::object all;
    for (std::size_t i = 0; i < energy.components.size(); ++i) {
      json::object record{{"busy_cycles", mean(energy.components[i].busy_cycles)}};
      add_energy(record, energy.components[i]);
      record["area_ge"] = costs_.area_ge[i];
      record["basis"] = name_of(costs_.basis[i]);
      record["error_bound"] = or_null(error_bound(costs_.basis[i]));
      all[costs_.tariff.components[i].name] = std::move(record);
    }
    return all;
  }

  traces::Energy energy;

 private:
  const Costs& costs_;
  std::uint64_t count_;
  bool counted_;
};

// What it takes to get from the deepest sleep to the region's start. The accelerators are woken for
// a region that finds them on and uses them.
void add_waking(json::object& record, const Simulation& simulation,
                const traces::Activity& activity) {
  const Costs& costs = simulation.costs();
  constexpr std::size_t kAccelerators = index_of(traces::PowerDomain::accelerators);
  const bool needs_accelerators =
      activity.core_cycles != 0 && activity.off_cycles[kAccelerators] == 0;
  double nj = 0;
  double us = 0;
  for (std::size_t domain = 0; domain < costs.wake.size(); ++domain) {
    if (domain == kAccelerators && !needs_accelerators) continue;
    const auto cycles = static_cast<double>(costs.wake[domain].cycles);
    const double idle_uw =
        costs.tariff.idle_uw(traces::DomainsOff().set(kAccelerators, domain != kAccelerators));
    us += cycles / costs.tariff.clock_mhz;
    nj += cycles * (costs.wake[domain].pj_per_cycle + idle_uw / costs.tariff.clock_mhz) / 1000;
  }
  record["wake_us"] = us;
  record["wake_nj"] = simulation.workload().activity ? json::value(nj) : nullptr;
}

json::object region_record(const Simulation& simulation, const RegionTotals& region) {
  const Design& design = simulation.design();
  const traces::Activity& activity = region.activity;
  const Figures figures(simulation, activity, region.count);
  // Unless the blocks serve every operation, a region that leaves them idle runs in software.
  const bool accelerated =
      design.keys.word("scheme.accelerate") == "all" || activity.core_cycles != 0;
  const double latency_us =
      static_cast<double>(activity.cycles) / static_cast<double>(region.count) / design.clock_mhz;
  const SchemeDescriptor::Operation* operation = design.scheme->operation(region.name);
  const bool carries_message = operation != nullptr && operation->carries_message;
  json::object record{
      {"count", region.count},
      {"cycles", figures.mean(activity.cycles)},
      {"min_cycles", region.min_cycles},
      {"max_cycles", region.max_cycles},
      {"interrupt_cycles", figures.mean(activity.interrupt_cycles)},
      {"core_cycles", accelerated ? figures.mean(activity.core_cycles) : nullptr},
      {"instructions", figures.mean(activity.instructions)},
      {"stack_bytes", region.stack_bytes},
      {"latency_us", latency_us},
      {"ops_per_s", 1e6 / latency_us},
      {"kbit_per_s",
       carries_message ? json::value(*design.scheme->sizes(design).message_bits * 1e3 / latency_us)
                       : nullptr}};
  figures.add_energy(record, figures.energy.total);
  record["core_energy_nj"] = accelerated ? figures.nanojoules(figures.energy.core_nj) : nullptr;
  record["estimated_share"] = figures.estimated_share();
  add_waking(record, simulation, activity);
  record["components"] = figures.components();
  return record;
}

json::object warning_record(const Warning& warning) {
  json::object record{
      {"message", warning.message},
      {"cycle", or_null(warning.cycle)},
      {"pc", warning.backtrace.empty() ? nullptr : json::value(warning.backtrace[0].pc)},
      {"count", warning.count}};
  json::array& backtrace = record["backtrace"].emplace_array();
  for (const SourcePlace& place : warning.backtrace) backtrace.emplace_back(place.text());
  return record;
}

}  // namespace

json::object design_record(const Design& design) {
  json::object record;
  for (const Setting& setting : design.values) {
    json::object* table = &record;
    std::string_view key = setting.key;
    for (std::size_t dot = 0; (dot = key.find('.')) != key.npos; key.remove_prefix(dot + 1))
      table = &table->emplace(key.substr(0, dot), json::object()).first->value().get_object();
    (*table)[key] = json_of(setting.value);
  }
  return record;
}

json::object corner_record(const Corner& corner) {
  return {{"volts", or_null(corner.volts)}, {"celsius", or_null(corner.celsius)}};
}

json::object settings_record(const Settings& settings) {
  json::object record;
  for (const Setting& setting : settings) record[setting.key] = json_of(setting.value);
  return record;
}

json::object analysis_record(const Analysis& analysis) {
  json::object attacks;
  for (const auto& [name, bits] : analysis.attacks) attacks[name] = or_null(bits);
  return {{"sigma", or_null(analysis.sigma)},
          {"message_bits", or_null(analysis.message_bits)},
          {"public_key_bytes", analysis.public_key_bytes},
          {"secret_key_bytes", analysis.secret_key_bytes},
          {"ciphertext_bytes", or_null(analysis.ciphertext_bytes)},
          {"failure_per_bit", or_null(analysis.failure_per_bit)},
          {"log2_failure_per_bit", or_null(analysis.log2_failure_per_bit)},
          {"failure_per_message", or_null(analysis.failure_per_message)},
          {"security_notion", analysis.security_notion},
          {"bkz_block_size", or_null(analysis.bkz_block_size)},
          {"classical_security_bits", or_null(analysis.classical_security_bits)},
          {"quantum_security_bits", or_null(analysis.quantum_security_bits)},
          {"quantum_sieve_bits", or_null(analysis.quantum_sieve_bits)},
          {"signature_bytes", or_null(analysis.signature_bytes)},
          {"security_category", or_null(analysis.security_category)},
          {"log2_failure_per_message", or_null(analysis.log2_failure_per_message)},
          {"security_bits", or_null(analysis.security_bits)},
          {"attacks", std::move(attacks)}};
}

json::object analyze_record(const Design& design, const Analysis& analysis) {
  json::object record{
      {"name", design.name},
      {"design", design_record(design)},
      {"warnings", json::array(analysis.warnings.begin(), analysis.warnings.end())}};
  for (const auto& field : analysis_record(analysis)) record[field.key()] = field.value();
  return record;
}

json::array bundled_designs_record() {
  json::array rows;
  for (const std::string& name : bundled_designs()) {
    const DesignSource source = read_design(name);
    rows.push_back(json::object{{"name", name},
                                {"description", source.description},
                                {"design", design_record(resolve(source))}});
  }
  return rows;
}

json::object regions_record(const Simulation& simulation, const Outcome& outcome) {
  json::object record;
  for (const RegionTotals& region : outcome.regions) {
    record[region.name] = region_record(simulation, region);
  }
  return record;
}

json::object memory_record(const Program& program, const Outcome& outcome) {
  std::uint64_t code_bytes = 0, data_bytes = 0;
  for (const MemoryLayout& layout : program.layouts()) {
    code_bytes += layout.code_bytes();
    data_bytes += layout.data_bytes();
  }
  return {
      {"code_bytes", code_bytes}, {"data_bytes", data_bytes}, {"stack_bytes", outcome.stack_bytes}};
}

json::object run_record(const Simulation& simulation, const Outcome& outcome) {
  const Figures figures(simulation, outcome.activity, 1);
  json::array warnings;
  for (const Warning& warning : outcome.warnings) warnings.push_back(warning_record(warning));
  return {{"name", simulation.design().name},
          {"design", design_record(simulation.design())},
          {"seed", simulation.workload().seed},
          {"exit",
           {{"reason", Exit::kReasonNames[static_cast<std::size_t>(outcome.exit.reason)]},
            {"code", outcome.exit.code}}},
          {"cycles", outcome.activity.cycles},
          {"instructions", outcome.activity.instructions},
          {"toggles", figures.toggles(figures.energy.total)},
          {"energy_nj", figures.nanojoules(figures.energy.total.energy_nj())},
          {"estimated_share", figures.estimated_share()},
          {"sleep_uw", simulation.costs().sleep_uw()},
          {"sleep_estimated_share", simulation.workload().activity
                                        ? json::value(simulation.costs().sleep_estimated_share())
                                        : nullptr},
          {"corner", corner_record(simulation.costs().corner)},
          {"memory", memory_record(simulation.program(), outcome)},
          {"components", figures.components()},
          {"regions", regions_record(simulation, outcome)},
          {"warnings", std::move(warnings)},
          {"host",
           {{"cpu_seconds", static_cast<double>(std::clock()) / CLOCKS_PER_SEC},
            {"vector_target", traces::vector_target()},
            {"engine", outcome.translated ? "translator" : "interpreter"}}}};
}

}  // namespace ringvp::platform
