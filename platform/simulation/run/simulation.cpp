#include "platform/simulation/run/simulation.h"

#include <algorithm>
#include <map>
#include <set>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/quoting.h"
#include "platform/base/suggestions.h"
#include "platform/chip/chip.h"
#include "platform/simulation/host/function_names.h"
#include "platform/simulation/run/diagnosis.h"
#include "platform/simulation/run/function_regions.h"
#include "platform/simulation/run/host_services.h"
#include "platform/simulation/run/loader.h"
#include "platform/simulation/run/operand_guard.h"
#include "platform/simulation/run/warnings.h"

namespace ringvp::platform {

// Passes on to the observers what the CPU and the devices report.
class Simulation::State : public models::CpuEnvironment, public models::DeviceListener {
 public:
  State(Simulation& simulation, const Design& design, const Workload& workload, Console& console)
      : simulation(simulation),
        design(design),
        workload(workload),
        console(console),
        program(workload.first_image(design.flash.size != 0, design.cpu.isa),
                workload.further_images),
        debug_info(program),
        services(simulation, workload, console),
        chip("ringvp", design, workload.seed,
             {.counting = workload.activity,
              .translating = workload.translate,
              .variant = design.cpu},
             {*this, *this, services.serial, [this](std::uint32_t code) { services.exit(code); }}),
        costs(costs_of(chip, design)),
        stacks(simulation),
        regions(simulation, stacks, observers),
        functions(simulation, stacks, regions),
        guard(simulation),
        warnings(debug_info, observers) {}

  template <typename... Parameters, typename... Arguments>
  void tell(void (RunObserver::*event)(Parameters...), const Arguments&... arguments) {
    for (RunObserver* observer : observers) (observer->*event)(arguments...);
  }

  void reached(std::uint32_t pc) override { tell(&RunObserver::reached, pc); }
  // The host may take long over these two, so an interruption cannot wait for the next tick.
  void marker(models::Marker marker, std::uint32_t address) override {
    marker == models::Marker::stack ? stacks.declare(address) : regions.marker(marker, address);
    simulation.stop_if_interrupted();
  }
  Cycles semihost() override {
    const Cycles cycles = services.semihost();
    simulation.stop_if_interrupted();
    return cycles;
  }
  void accessed(const models::MemoryAccess& access) override {
    tell(&RunObserver::accessed, access);
  }
  void retired(const models::Retired& retired) override { tell(&RunObserver::retired, retired); }
  bool allows_blocks(std::uint32_t pc) override {
    return std::ranges::all_of(observers,
                               [pc](RunObserver* one) { return one->allows_blocks(pc); });
  }
  void ran(const models::Trail& trail) override { tell(&RunObserver::ran, trail); }
  void trapped(const models::Trap& trap) override {
    // This is no warning, since firmware may probe for an extension, or emulate it.
    if (const auto lack = explained_a_lack ? std::nullopt : explain_lack(design, trap)) {
      explained_a_lack = true;
      console.hint(fmt::format("the firmware's trap handler is called, in {}: {}",
                               debug_info.place_of(trap.pc).text(), *lack));
    }
    tell(&RunObserver::trapped, trap);
  }
  void moves_stack(const models::Retired& retiring, std::uint32_t to) override {
    stacks.move(retiring, to);
  }
  void unhandled(const models::Trap& trap) override {
    give_up(Exit::Reason::trap, explain_trap(simulation, trap), trap.cause);
  }
  void nothing_to_wake() override { give_up(Exit::Reason::deadlock, explain_sleep(simulation)); }
  void tick() override {
    simulation.stop_if_interrupted();
    tell(&RunObserver::tick);
  }

  void marks(bool as_secret, models::AddressRange bytes) override {
    tell(&RunObserver::marks, as_secret, bytes);
  }
  void used_secret(models::SecretUse use) override { steered_by_secret(use, {}); }
  void steered_by_secret(models::SecretUse use, const std::string& part) override {
    blame([&](const CallSite& site) { tell(&RunObserver::used_secret, use, part, site); });
  }

  void misuse(Cycles at, std::string_view kind, const std::string& message) override {
    blame([&](const CallSite& site) { warnings.misuse(at, kind, message, site); });
  }
  // What a block does is blamed on the line that gave it its command.
  template <typename Report>
  void blame(Report report) {
    for (const auto& block : chip.subsystem().blocks()) {
      if (!block->acting()) continue;
      const auto command = last_commands.find(block->device().name);
      if (command != last_commands.end()) return report(command->second);
    }
    report(CallSite(chip));
  }
  void printed(const std::string& text) override { console.write(text, true); }
  void broke_down(const std::string& message) override {
    simulation.stop({Exit::Reason::hardware, Exit::kStuckStatus,
                     fmt::format("{}; cycle {}", message, simulation.now()),
                     simulation.backtrace()});
  }
  void uses_buffers(std::string_view block, std::span<const models::DmaBuffer> buffers) override {
    guard.guard(block, buffers);
    if (!buffers.empty())
      last_commands.insert_or_assign(block, CallSite(chip)).first->second.keep_stack();
  }
  void completed(const models::Operation& operation) override {
    tell(&RunObserver::completed, operation);
  }
  void transferred(std::string_view initiator, const models::Transfer& transfer, Cycles cycles,
                   bool succeeded) override {
    tell(&RunObserver::transferred, initiator, transfer, cycles, succeeded);
  }

  void give_up(Exit::Reason reason, const std::string& explanation, std::uint32_t cause = 0) {
    const Exit stuck{reason, Exit::kStuckStatus, explanation, simulation.backtrace(), cause};
    if (std::ranges::none_of(observers,
                             [&](RunObserver* observer) { return observer->rescues(stuck); })) {
      simulation.stop(stuck);
    }
  }

  // False if there is no such function. A name that several have may still be a marker's.
  bool measure_function(const std::string& name) {
    const NamedFunction function = find_function(debug_info, name);
    if (!function.ambiguity.empty() && !program.holds_text(name)) {
      throw InputError("{}", function.ambiguity);
    }
    functions.add(name, function.entries);
    return function.exists();
  }

  [[nodiscard]] std::string advice_on_missing(const std::string& name,
                                              const std::vector<std::string>& finished) {
    const NamedFunction function = find_function(debug_info, name);
    if (!function.ambiguity.empty()) return function.ambiguity;
    if (function.exists() && !functions.watches(name)) {
      return "for the function, add --region " + name;
    }
    return finished.empty() ? "no region did" : "try " + alternatives(finished);
  }

  void warn_of_missing(const std::vector<RegionTotals>& found) {
    constexpr std::size_t kMostListed = 12;
    std::vector<std::string> names;
    for (const RegionTotals& region : found) {
      expected.erase(region.name);
      const std::optional<Until>& until = workload.until;
      if (until && until->region == region.name && region.count < until->count) {
        warnings.add({fmt::format("region '{}' finished only {} of {} times", region.name,
                                  region.count, until->count)});
      }
      if (names.size() < kMostListed) names.push_back(region.name);
    }
    for (const std::string& name : expected) {
      warnings.add({fmt::format("region '{}' never finished; {}", printable(name),
                                advice_on_missing(name, names))});
    }
    if (services.still_awaits_output()) {
      warnings.add(
          {fmt::format("the firmware never printed '{}'", printable(workload.until_output))});
    }
  }

  Simulation& simulation;
  Design design;
  Workload workload;
  Console& console;
  Program program;
  DebugInfo debug_info;
  HostServices services;
  Chip chip;
  Costs costs;
  std::vector<RunObserver*> observers;
  Stacks stacks;
  Regions regions;
  FunctionRegions functions;
  OperandGuard guard;
  Warnings warnings;
  std::map<std::string_view, CallSite> last_commands;  // by block
  std::set<std::string> expected;
  std::map<const RunObserver*, models::AddressRange> watches;
  unsigned instruction_observers = 0, trail_observers = 0;
  bool explained_a_lack = false;
  std::optional<Exit> exit;
};

Simulation::Simulation(const Design& design, const Workload& workload, Console& console)
    : state_(std::make_unique<State>(*this, design, workload, console)) {
  load_program(program(), chip());
  chip().cpu().set_limit(workload.max_cycles);
  chip().cpu().set_quantum(workload.quantum);
  state_->services.htif.connect();
  add(state_->services);
  add(state_->services.htif);
  state_->stacks.start();
  add(state_->stacks);
  add(state_->functions);
  add(state_->guard);
  for (const std::string& name : workload.regions) {
    if (!state_->measure_function(name) && !program().holds_text(name)) {
      throw InputError("{}", explain_missing_region(program(), name));
    }
    if (!workload.regions_may_be_absent) state_->expected.insert(name);
  }
  if (workload.until) expect_region(workload.until->region);
}

Simulation::~Simulation() = default;

void Simulation::add(RunObserver& observer) { state_->observers.push_back(&observer); }

void Simulation::remove(const RunObserver& observer) {
  std::erase(state_->observers, &observer);
  watch(observer, 0, 0);
}

Outcome Simulation::run() {
  for (const std::string& warning : design().warnings) state_->warnings.add({warning});
  for (const std::string& warning : costs().warnings) state_->warnings.add({warning});
  for (const std::string& warning : doubts_about_images(program()))
    state_->warnings.add({printable(warning)});
  try {
    sc_core::sc_start();
  } catch (const sc_core::sc_report& report) {
    // The kernel wraps whatever a process throws.
    throw InputError("{}", report.get_msg());
  }
  stop({Exit::Reason::limit, Exit::kLimitStatus,
        fmt::format("stopped at the limit of {} cycles (--max-cycles)", now()), backtrace()});
  Outcome outcome{*state_->exit, activity(), state_->regions.finish()};
  state_->warn_of_missing(outcome.regions);
  outcome.warnings = state_->warnings.finish();
  outcome.stack_bytes = state_->stacks.deepest_bytes();
  outcome.translated = core().translating();
  state_->tell(&RunObserver::finished, outcome);
  state_->services.flush();
  return outcome;
}

const Design& Simulation::design() const { return state_->design; }
const Workload& Simulation::workload() const { return state_->workload; }
const Program& Simulation::program() const { return state_->program; }
const Costs& Simulation::costs() const { return state_->costs; }
DebugInfo& Simulation::debug_info() { return state_->debug_info; }
Chip& Simulation::chip() { return state_->chip; }
models::Core& Simulation::core() { return chip().cpu().core(); }
Cycles Simulation::now() const { return state_->chip.cpu().now(); }

traces::Activity Simulation::activity() {
  chip().catch_up();
  traces::Activity activity{now(), chip().subsystem().schedule().core_cycles(now()),
                            core().interrupt_cycles(), core().instructions()};
  if (const auto& power = chip().power()) {
    for (const auto domain : {traces::PowerDomain::accelerators, traces::PowerDomain::cpu})
      activity.off_cycles[index_of(domain)] = power->off_cycles(domain, now());
  }
  activity.read_counts(costs().tariff);
  return activity;
}

std::vector<SourcePlace> Simulation::backtrace() {
  return CallSite(chip()).backtrace(debug_info());
}

bool Simulation::peek(std::uint32_t address, std::span<std::uint8_t> bytes) {
  return chip().cpu().bus.debug(address, bytes, false);
}

bool Simulation::poke(std::uint32_t address, std::span<std::uint8_t> bytes) {
  models::Cpu& cpu = chip().cpu();
  return cpu.bus.debug(address, bytes, true) || cpu.write_register(address, bytes);
}

void Simulation::expect_region(const std::string& name) {
  if (!program().holds_whole_text(name)) state_->measure_function(name);
  state_->expected.insert(name);
}

void Simulation::observe_instructions(bool on) {
  state_->instruction_observers += on ? 1 : -1;
  core().set_observed(state_->instruction_observers != 0);
}

void Simulation::observe_trails(bool on) {
  state_->trail_observers += on ? 1 : -1;
  core().set_trails_observed(state_->trail_observers != 0);
}

void Simulation::watch(const RunObserver& observer, std::uint32_t first, std::uint32_t size) {
  state_->watches.erase(&observer);
  if (size != 0) state_->watches[&observer] = {first, size};
  models::AddressCover cover;
  for (const auto& [watcher, range] : state_->watches) cover.add(range);
  const models::AddressRange all = cover.range();
  core().watch(all.first, all.size);
}

void Simulation::tick_every(Cycles cycles) {
  state_->workload.quantum = std::min(state_->workload.quantum, cycles);
  chip().cpu().set_quantum(state_->workload.quantum);
}

void Simulation::warn(std::string_view kind, const std::string& message) {
  state_->misuse(now(), kind, message);
}

void Simulation::reset() {
  state_->regions.drop_all();
  chip().reset();
  reload_program(program(), chip());
  state_->tell(&RunObserver::was_reset);
}

void Simulation::stop(const Exit& exit) {
  if (!state_->exit) state_->exit = exit;
  core().stop();
}

void Simulation::stop_if_interrupted() {
  if (!interrupted()) return;
  stop({Exit::Reason::interrupted, kInterruptedStatus, "interrupted", backtrace()});
}

}  // namespace ringvp::platform
