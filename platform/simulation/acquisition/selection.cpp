#include "platform/simulation/acquisition/selection.h"

#include <algorithm>
#include <filesystem>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/simulation/host/function_names.h"

namespace ringvp::platform {

std::vector<std::string> words_of(const std::string& list) {
  std::vector<std::string> words;
  for (std::size_t first = 0; first < list.size();) {
    const std::size_t end = std::min(list.find_first_of(", \t", first), list.size());
    if (end != first) words.push_back(lower_case(list.substr(first, end - first)));
    first = end + 1;
  }
  return words;
}

traces::ComponentSet select_components(const traces::Tariff& tariff, const std::string& list) {
  traces::ComponentSet all;
  for (std::size_t i = 0; i < tariff.components.size(); ++i) all.insert(i);
  if (list.empty()) return all;
  const auto refusal = [&](const std::string& word) {
    return InputError("--components cannot have '{}'; with this design it takes any of {}", word,
                      alternatives(names_of(tariff, all)));
  };
  traces::ComponentSet chosen;
  for (const std::string& word : words_of(list)) {
    const std::optional<std::size_t> index = tariff.find(word);
    if (!index) throw refusal(word);
    chosen.insert(*index);
  }
  if (chosen.empty()) throw refusal(list);
  return chosen;
}

std::vector<std::string> names_of(const traces::Tariff& tariff,
                                  const traces::ComponentSet& components) {
  std::vector<std::string> names;
  names.reserve(components.size());
  for (const std::size_t index : components) names.push_back(tariff.components[index].name);
  return names;
}

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

void refuse_missing_region(const std::string& region, const Outcome& outcome,
                           DebugInfo& debug_info) {
  constexpr std::size_t kMostListed = 20;
  std::vector<std::string> names;
  for (const RegionTotals& other : outcome.regions) {
    if (names.size() < kMostListed) names.push_back(other.name);
  }
  if (outcome.regions.size() > names.size()) {
    names.push_back(fmt::format("{} more", outcome.regions.size() - names.size()));
  }
  const Exit& exit = outcome.exit;
  std::string why = exit.code == 0 ? "" : " (" + exit.failure() + ")";
  if (exit.reason == Exit::Reason::trap && !exit.backtrace.empty()) {
    why.insert(why.size() - 1, ", in " + exit.backtrace[0].text());
  }
  std::string advice = names.empty() ? "no region did" : "the firmware has " + alternatives(names);
  if (const std::string ambiguity = find_function(debug_info, region).ambiguity; !ambiguity.empty())
    advice += "; " + ambiguity;
  throw InputError("region '{}' never finished{}; {}", printable(region), why, advice);
}

}  // namespace ringvp::platform
