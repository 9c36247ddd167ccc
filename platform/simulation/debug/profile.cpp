#include "platform/simulation/debug/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/cpu/core.h"
#include "platform/base/quoting.h"
#include "platform/base/table.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kDeepestStack = 1024;

// The ISA names ra and t0 as link registers.
bool is_link(unsigned index) { return index == 1 || index == 5; }

}  // namespace

void Profile::Cost::add_difference(const Cost& end, const Cost& start) {
  cycles += end.cycles - start.cycles;
  instructions += end.instructions - start.instructions;
  picojoules += end.picojoules - start.picojoules;
}

Profile::Cost Profile::Account::own() const {
  Cost sum;
  for (const auto& [line, cost] : lines) sum.add_difference(cost, {});
  return sum;
}

Profile::Profile(Simulation& simulation) : simulation_(simulation) {
  simulation.add(*this);
  simulation.observe_instructions(true);
}

void Profile::retired(const models::Retired& retired) {
  const models::Instruction& instruction = retired.instruction;
  const std::uint32_t following = retired.pc + models::length_of(retired.bits);
  const Function function = stack_.back().function;
  if (models::effect_of(instruction.op) == models::Effect::jump && is_link(instruction.rd)) {
    move_ = {.link = following};
  } else if (instruction.op == models::Op::mret ||
             (instruction.op == models::Op::jalr && is_link(instruction.rs1))) {
    move_ = {.returns = true};
  } else if (function == nullptr || retired.next_pc - function->address >= function->size) {
    move_ = Move{};
  }
}

void Profile::trapped(const models::Trap& trap) {
  if (move_) reached(trap.pc);
  move_ = {.link = trap.pc};
}

void Profile::reached(std::uint32_t pc) {
  if (move_) follow(*std::exchange(move_, std::nullopt), pc);
  const unsigned line = line_at(pc);
  if (line == stack_.back().line) return;
  book();
  stack_.back().line = line;
}

SourcePlace Profile::place_of(Function function) const {
  SourcePlace place;
  if (function != nullptr) place = simulation_.debug_info().places_of(function->address).back();
  if (place.file.empty()) place.file = "???";
  return place;
}

// Code that is inlined from another file counts for the line that calls it.
unsigned Profile::line_at(std::uint32_t pc) {
  const auto [known, fresh] = lines_.try_emplace(pc);
  if (!fresh) return known->second;
  const std::vector<SourcePlace> places = simulation_.debug_info().places_of(pc);
  const SourcePlace function = place_of(simulation_.program().function_at(pc));
  const auto own = std::ranges::find(places, function.file, &SourcePlace::file);
  return known->second = (own == places.end() ? function : *own).line;
}

void Profile::follow(const Move& move, std::uint32_t pc) {
  const Function function = simulation_.program().function_at(pc);
  if (stack_.empty()) return stack_.push_back({function});
  if (!move.link && !move.returns && function == stack_.back().function) return;
  book();
  if (move.link) return enter(function, move.link);
  for (std::size_t depth = stack_.size() - 1; depth != 0; --depth) {
    const Frame& frame = stack_[depth];
    if (move.returns) {
      // A handler may go on just after the instruction that trapped.
      if (frame.return_address && pc - *frame.return_address <= 4) return leave_to(depth);
    } else if (frame.return_address) {
      break;
    } else if (stack_[depth - 1].function == function) {
      return leave_to(depth);  // tail calls in a circle
    }
  }
  // A tail call, or a return to another task's stack.
  if (function != stack_.back().function) enter(function, std::nullopt);
}

void Profile::book() {
  const traces::Activity activity = simulation_.activity();
  const double nanojoules = traces::price(simulation_.costs().tariff, activity).total.energy_nj();
  const Cost now{activity.cycles, activity.instructions,
                 static_cast<std::uint64_t>(std::llround(nanojoules * 1000))};
  accounts_[stack_.back().function].lines[stack_.back().line].add_difference(now, total_);
  total_ = now;
}

void Profile::enter(Function function, std::optional<std::uint32_t> return_address) {
  if (stack_.size() == kDeepestStack) leave_to(kDeepestStack - 1);
  stack_.push_back({function, return_address, total_});
}

void Profile::leave_to(std::size_t depth) {
  for (; stack_.size() > depth; stack_.pop_back()) {
    const Frame& caller = stack_[stack_.size() - 2];
    Calls& calls = accounts_[caller.function].calls[{caller.line, stack_.back().function}];
    calls.count += 1;
    calls.cost.add_difference(total_, stack_.back().at_entry);
  }
}

void Profile::was_reset() {
  if (!stack_.empty()) book();
  leave_to(1);
  stack_ = {{simulation_.program().function_at(simulation_.core().pc())}};
  move_.reset();
}

void Profile::finished(const Outcome& /*outcome*/) {
  if (!stack_.empty()) book();
  leave_to(1);
}

std::map<Profile::Function, std::string> Profile::names() const {
  std::map<std::string_view, unsigned> uses;
  for (const auto& [function, account] : accounts_) {
    if (function != nullptr) ++uses[function->name];
  }
  std::map<Function, std::string> names = {{nullptr, "???"}};
  for (const auto& [function, account] : accounts_) {
    if (function == nullptr) continue;
    const std::string& file = simulation_.program().file_of(*function);
    const bool shared = uses[function->name] > 1 && !file.empty();
    names[function] = shared ? file + ':' + function->name : function->name;
  }
  return names;
}

std::string Profile::cost_text(const Cost& cost) const {
  const std::string counted = fmt::format("{} {}", cost.cycles, cost.instructions);
  return simulation_.workload().activity ? fmt::format("{} {}", counted, cost.picojoules) : counted;
}

std::string Profile::callgrind_text() const {
  std::string text = fmt::format(
      "# callgrind format\nversion: 1\ncreator: ringvp\ncmd: {}\npositions: line\n"
      "events: Cycles Instructions{}\nsummary: {}\n",
      printable(simulation_.program().path()), simulation_.workload().activity ? " Energy_pJ" : "",
      cost_text(total_));
  const std::map<Function, std::string> name_of = names();
  for (const auto& [function, account] : accounts_) {
    text += fmt::format("\nfl={}\nfn={}\n", place_of(function).file, name_of.at(function));
    for (const auto& [line, cost] : account.lines) {
      if (cost.cycles != 0 || cost.picojoules != 0)
        text += fmt::format("{} {}\n", line, cost_text(cost));
    }
    for (const auto& [site, calls] : account.calls) {
      const auto [line, callee] = site;
      const SourcePlace target = place_of(callee);
      text += fmt::format("cfl={}\ncfn={}\ncalls={} {}\n{} {}\n", target.file, name_of.at(callee),
                          calls.count, target.line, line, cost_text(calls.cost));
    }
  }
  return text;
}

std::string Profile::top_functions() const {
  constexpr std::size_t kShown = 10;
  std::vector<std::pair<Function, Cost>> costs;
  costs.reserve(accounts_.size());
  for (const auto& [function, account] : accounts_) costs.emplace_back(function, account.own());
  std::ranges::stable_sort(costs, std::greater(),
                           [](const auto& entry) { return entry.second.cycles; });
  costs.resize(std::min(costs.size(), kShown));
  const std::map<Function, std::string> name_of = names();
  Table table({"<function", "own cycles", "share", "instructions", "energy nJ"});
  for (const auto& [function, cost] : costs) {
    const auto cycles = static_cast<double>(cost.cycles);
    table.add({name_of.at(function), figure(cycles),
               fmt::format("{:.1f}%", 100 * cycles / static_cast<double>(total_.cycles)),
               figure(cost.instructions),
               simulation_.workload().activity ? figure(static_cast<double>(cost.picojoules) / 1000)
                                               : "-"});
  }
  return table.text();
}

}  // namespace ringvp::platform
