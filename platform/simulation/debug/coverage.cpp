#include "platform/simulation/debug/coverage.h"

#include <fmt/core.h>

#include <filesystem>

#include "models/cpu/core.h"
#include "platform/base/input_error.h"

namespace ringvp::platform {

Coverage::Coverage(Simulation& simulation)
    : simulation_(simulation),
      files_(source_map_of(simulation.program())),
      runs_([this](const models::RunSteps& steps) { return run_of(steps); },
            [this](const Run& run) { add(run); }) {
  if (files_.empty()) {
    throw InputError("--coverage needs line numbers, and {} has none: build it with -g",
                     simulation.program().path());
  }
  // genhtml stops at a source that it cannot read, such as the C library's. Firmware that has only
  // headers here was built elsewhere, and its coverage will be read there.
  const auto is_absent = [](const auto& file) {
    std::error_code unreadable;
    return !std::filesystem::is_regular_file(file.first, unreadable);
  };
  const auto is_own = [&](const auto& file) {
    return !is_absent(file) && !file.first.ends_with(".h");
  };
  if (std::ranges::any_of(files_, is_own)) absent_files_ = std::erase_if(files_, is_absent);
  simulation.add(*this);
  simulation.observe_trails(true);
}

bool Coverage::loops_to_entry(std::uint32_t pc, const models::Instruction& instruction,
                              std::uint32_t next_pc) const {
  if (next_pc > pc || instruction.rd != 0 || instruction.op == models::Op::jalr) return false;
  const Program::Function* function = simulation_.program().function_at(pc);
  return function != nullptr && function->address == next_pc;
}

void Coverage::retired(const models::Retired& retired) {
  ++visits_[retired.pc].all;
  if (loops_to_entry(retired.pc, retired.instruction, retired.next_pc))
    ++visits_[retired.next_pc].by_loops;
}

Coverage::Run Coverage::run_of(const models::RunSteps& steps) const {
  Run run;
  for (std::size_t i = 0; i < steps.steps.size(); ++i) {
    const models::BlockStep& step = steps.steps[i];
    run.instructions.push_back(step.pc());
    const std::optional<std::uint32_t> next = steps.next_pc(i);
    if (next && loops_to_entry(step.pc(), step.instruction, *next)) run.loops.push_back(*next);
  }
  return run;
}

void Coverage::ran(const models::Trail& trail) {
  runs_.read(trail, [](Run& run, std::size_t /*index*/) { ++run.count; });
}

void Coverage::add(const Run& run) {
  for (const std::uint32_t pc : run.instructions) visits_[pc].all += run.count;
  for (const std::uint32_t entry : run.loops) visits_[entry].by_loops += run.count;
}

void Coverage::finished(const Outcome& /*outcome*/) { runs_.retire_all(); }

// An instruction that traps does not retire, but its line has been reached.
void Coverage::trapped(const models::Trap& trap) {
  if ((trap.cause & models::Trap::kInterruptBit) == 0) ++visits_[trap.pc].all;
}

bool Coverage::rescues(const Exit& exit) {
  if (exit.reason == Exit::Reason::trap) trapped({exit.cause, simulation_.core().pc(), 0});
  return false;
}

Coverage::Visits Coverage::visits_at(std::uint32_t address) const {
  const auto found = visits_.find(address);
  return found == visits_.end() ? Visits{} : found->second;
}

// A line has several statements in one function, and may have been inlined into several.
std::uint64_t Coverage::runs_of(const std::vector<std::uint32_t>& line) const {
  std::map<const Program::Function*, std::uint64_t> by_function;
  for (const std::uint32_t address : line) {
    std::uint64_t& most = by_function[simulation_.program().function_at(address)];
    most = std::max(most, visits_at(address).all);
  }
  std::uint64_t sum = 0;
  for (const auto& [function, runs] : by_function) sum += runs;
  return sum;
}

std::uint64_t Coverage::calls_of(const SourceFileMap::Function& function) const {
  std::uint64_t sum = 0;
  for (const std::uint32_t entry : function.entries) {
    const auto [all, by_loops] = visits_at(entry);
    sum += all - std::min(all, by_loops);
  }
  return sum;
}

std::string Coverage::lcov_text() const {
  std::string text;
  for (const auto& [path, file] : files_) {
    text += fmt::format("TN:\nSF:{}\n", path);
    std::string calls_text;
    std::size_t called = 0, reached = 0;
    for (const auto& [symbol, function] : file.functions) {
      const std::uint64_t calls = calls_of(function);
      called += calls != 0 ? 1 : 0;
      text += fmt::format("FN:{},{}\n", function.line, symbol);
      calls_text += fmt::format("FNDA:{},{}\n", calls, symbol);
    }
    text += fmt::format("{}FNF:{}\nFNH:{}\n", calls_text, file.functions.size(), called);
    for (const auto& [line, addresses] : file.lines) {
      const std::uint64_t runs = runs_of(addresses);
      reached += runs != 0 ? 1 : 0;
      text += fmt::format("DA:{},{}\n", line, runs);
    }
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", file.lines.size(), reached);
  }
  return text;
}

std::string Coverage::summary() const {
  std::size_t lines = 0, reached = 0;
  for (const auto& [path, file] : files_) {
    lines += file.lines.size();
    for (const auto& [line, addresses] : file.lines) reached += runs_of(addresses) != 0 ? 1 : 0;
  }
  return fmt::format(
      "coverage: {} of {} lines in {} files{}\n", reached, lines, files_.size(),
      absent_files_ == 0
          ? ""
          : fmt::format("; {} more are left out, whose sources are not here", absent_files_));
}

}  // namespace ringvp::platform
