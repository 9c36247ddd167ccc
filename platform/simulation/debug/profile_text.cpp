#include "platform/simulation/debug/profile_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/base/quoting.h"
#include "platform/base/table.h"

namespace ringvp::platform {
namespace {

using Function = Profile::Function;

// Static functions that share a name get their file before it.
std::map<Function, std::string> names_in(const Profile& profile, const Program& program) {
  std::map<Function, std::string> names;
  for (const auto& [place, cost] : profile.lines()) names[place.function];
  for (const CallGraph::Calls& calls : profile.calls()) names[calls.callee];
  std::map<std::string_view, unsigned> uses;
  for (const auto& [function, name] : names) {
    if (function != nullptr) ++uses[function->name];
  }
  for (auto& [function, name] : names) {
    name = function == nullptr ? "???" : function->name;
    if (function != nullptr && uses[name] > 1 && !program.file_of(*function).empty())
      name = fmt::format("{}:{}", program.file_of(*function), name);
  }
  return names;
}

}  // namespace

std::string callgrind_text(const Profile& profile, const Simulation& simulation) {
  const bool has_energy = simulation.workload().activity;
  const auto text_of = [&](const ProfileCost& cost) {
    const std::string counted = fmt::format("{} {}", cost.cycles, cost.instructions);
    return has_energy ? fmt::format("{} {}", counted, std::llround(cost.picojoules)) : counted;
  };
  const std::map<Function, std::string> name_of = names_in(profile, simulation.program());
  std::map<Function, std::string> sections;
  // What rounding takes from a line goes to the next, so that the lines add up to the summary.
  ProfileCost sum;
  double owed_pj = 0;
  for (auto [place, cost] : profile.lines()) {
    owed_pj += cost.picojoules;
    cost.picojoules = std::max(std::round(owed_pj), 0.0);
    owed_pj -= cost.picojoules;
    sum.add(cost);
    if (cost.cycles != 0 || (has_energy && cost.picojoules != 0))
      sections[place.function] += fmt::format("{} {}\n", place.line, text_of(cost));
  }
  for (const auto& [site, callee, count, cost] : profile.calls()) {
    const SourcePlace& target = profile.definition_of(callee);
    sections[site.function] +=
        fmt::format("cfl={}\ncfn={}\ncalls={} {}\n{} {}\n", target.file, name_of.at(callee), count,
                    target.line, site.line, text_of(cost));
  }
  std::string text = fmt::format(
      "# callgrind format\nversion: 1\ncreator: ringvp\ncmd: {}\npositions: line\n"
      "events: Cycles Instructions{}\nsummary: {}\n",
      printable(simulation.program().path()), has_energy ? " Energy_pJ" : "", text_of(sum));
  for (const auto& [function, section] : sections) {
    text += fmt::format("\nfl={}\nfn={}\n{}", profile.definition_of(function).file,
                        name_of.at(function), section);
  }
  return text;
}

std::string top_functions(const Profile& profile, const Simulation& simulation) {
  constexpr std::size_t kShown = 10;
  std::map<Function, ProfileCost> own;
  for (const auto& [place, cost] : profile.lines()) own[place.function].add(cost);
  std::vector<std::pair<Function, ProfileCost>> costs(own.begin(), own.end());
  std::ranges::stable_sort(costs, std::greater(),
                           [](const auto& entry) { return entry.second.cycles; });
  costs.resize(std::min(costs.size(), kShown));
  const std::map<Function, std::string> name_of = names_in(profile, simulation.program());
  Table table({"<function", "own cycles", "share", "instructions", "energy nJ"});
  for (const auto& [function, cost] : costs) {
    const auto cycles = static_cast<double>(cost.cycles);
    table.add({name_of.at(function), figure(cycles),
               fmt::format("{:.1f}%", 100 * cycles / static_cast<double>(profile.total().cycles)),
               figure(cost.instructions),
               simulation.workload().activity ? figure(cost.picojoules / 1000) : "-"});
  }
  return table.text();
}

}  // namespace ringvp::platform
