#include "platform/workflows/study/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "platform/base/interruption.h"
#include "platform/base/quoting.h"
#include "platform/base/table.h"
#include "platform/results/html/html_report.h"
#include "platform/results/html/row_command.h"
#include "platform/results/trust.h"
#include "platform/workflows/study/front_table.h"
#include "platform/workflows/study/pareto.h"
#include "platform/workflows/study/study_folder.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kFrontRowsShown = 25;

Scores scores_of(const std::vector<Cell>& cells, const std::vector<Objective>& objectives) {
  Scores scores;
  for (const auto& [field, maximize] : objectives) {
    std::optional<double> value = log10_rate_in(cells, field);
    if (!value) value = number_in(cells, field);
    scores.push_back(!value ? INFINITY : maximize ? -*value : *value);
  }
  return scores;
}

const SchemeDescriptor& scheme_of(const std::vector<Cell>& cells) {
  return scheme_named(std::ranges::find(cells, "scheme.kind", &Cell::name)->value->as_string());
}

// A bound on a figure of signatures says nothing of a scheme that encrypts, nor the other way
// round.
bool concerns(const Study& study, const std::string& field, const SchemeDescriptor& scheme) {
  const std::string region = field.substr(0, field.find('.'));
  if (study.workload.firmware.empty() && std::ranges::count(operation_names(), region) != 0)
    return scheme.operation(region) != nullptr;
  if (field == "signature_bytes") return scheme.signs();
  const bool of_encryption = field == "message_bits" || field == "ciphertext_bytes" ||
                             field.find("failure_per_") != std::string::npos;
  return !of_encryption || !scheme.signs();
}

// The feasible points that do the same job, to sign or to encrypt, and agree in the fields of
// `front_per`.
class Contests {
 public:
  struct Contest {
    std::vector<std::size_t> points;
    std::vector<Scores> scores;
  };

  Contest& of(const Study& study, const std::vector<Cell>& cells) {
    json::array values;
    values.emplace_back(scheme_of(cells).signs());
    for (const std::string& field : study.front_per) {
      const auto cell = std::ranges::find(cells, field, &Cell::name);
      values.push_back(cell == cells.end() ? json::value() : *cell->value);
    }
    const auto [position, fresh] = positions_.try_emplace(json::serialize(values), all.size());
    return fresh ? all.emplace_back() : all[position->second];
  }

  [[nodiscard]] bool has_value_for(std::size_t objective) const {
    return std::ranges::any_of(all, [&](const Contest& contest) {
      return std::ranges::any_of(
          contest.scores, [&](const Scores& of_point) { return of_point[objective] != INFINITY; });
    });
  }

  std::vector<Contest> all;  // in the order of their first points, feasible or not

 private:
  std::map<std::string, std::size_t> positions_;
};

}  // namespace

Findings::Findings(const StudyRun& run)
    : run_(run),
      study_(run.study()),
      is_on_front_(study_.points()),
      never_called_(study_.workload.regions.begin(), study_.workload.regions.end()) {
  for (const Requirement& requirement : study_.requirements) {
    removals_.push_back({requirement.field, requirement.text()});
  }
  for (const std::string field : {"fmax_mhz", "clock_limit_mhz"}) {
    removals_.push_back({field, "clock.mhz <= " + field});
  }

  Contests contests;
  for (std::size_t index = 0; index < is_on_front_.size(); ++index) {
    const json::object row = full_row(index);
    const std::vector<Cell> cells = cells_of(row);
    csv_.survey(cells);
    if (row.at("status") != "ok") {
      Problem& problem = problems_[std::string(row.at("status").as_string())];
      if (problem.points++ == 0) problem.first_reason = row.at("reason").as_string();
      continue;
    }
    for (const auto& region : row.at("regions").as_object()) never_called_.erase(region.key());
    for (const std::size_t missed : missed_by(cells)) ++removals_[missed].points;
    Contests::Contest& contest = contests.of(study_, cells);
    if (!row.at("feasible").as_bool()) continue;
    ++feasible_;
    technologies_.emplace(row.at("design").at_pointer("/energy/technology").as_string());
    contest.points.push_back(index);
    contest.scores.push_back(scores_of(cells, study_.objectives));
    const bool has_blocks = number_of(row.at("area_ge")) > 0;
    without_top_clock_ += row.at(has_blocks ? "fmax_mhz" : "cpu_fmax_mhz").is_null() ? 1 : 0;
  }
  for (std::size_t i = 0; i < study_.objectives.size(); ++i) {
    if (!contests.has_value_for(i)) unmeasured_.push_back(study_.objectives[i].field);
  }
  for (auto& [points, scores] : contests.all) {
    const auto is_unmeasured = [](const Scores& of_point) {
      return !of_point.empty() && std::ranges::min(of_point) == INFINITY;
    };
    // Such a group has no winner, as when no chip keeps up with its period.
    const bool has_groups = !study_.front_per.empty() || contests.all.size() > 1;
    if (has_groups && std::ranges::all_of(scores, is_unmeasured)) continue;
    for (const std::size_t position : pareto_front(std::move(scores)))
      is_on_front_[front_.emplace_back(points[position])] = true;
  }
}

std::vector<std::size_t> Findings::missed_by(const std::vector<Cell>& cells) const {
  std::vector<std::size_t> missed;
  const std::size_t count = study_.requirements.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Requirement& requirement = study_.requirements[i];
    if (!requirement.met_by(number_in(cells, requirement.field)) &&
        concerns(study_, requirement.field, scheme_of(cells)))
      missed.push_back(i);
  }
  // The limit is never above the datapaths' top clock, so only the first to be missed is named.
  for (const std::size_t clock : {count, count + 1}) {
    if (*number_in(cells, "clock.mhz") <=
        number_in(cells, removals_[clock].field).value_or(INFINITY))
      continue;
    missed.push_back(clock);
    break;
  }
  return missed;
}

// The clock's are listed only if they removed something.
std::vector<Findings::Removal> Findings::listed_removals() const {
  std::vector<Removal> listed;
  for (std::size_t i = 0; i < removals_.size(); ++i) {
    if (i < study_.requirements.size() || removals_[i].points != 0) listed.push_back(removals_[i]);
  }
  return listed;
}

json::object Findings::full_row(std::size_t index) const {
  stop_if_interrupted();
  json::object row = run_.row(index);
  if (const std::optional<Duty> duty = study_.duty_of(index)) add_average_power(row, *duty);
  const bool simulated = row.at("status") == "ok";
  json::array unmet;
  if (simulated) {
    for (const std::size_t missed : missed_by(cells_of(row))) {
      unmet.emplace_back(removals_[missed].text);
    }
  }
  row["feasible"] = simulated && unmet.empty();
  row["pareto"] = static_cast<bool>(is_on_front_[index]);
  row["unmet"] = std::move(unmet);
  return row;
}

json::object Findings::heading() const {
  json::array swept;
  json::array objectives;
  json::array requirements;
  for (const Settings& values : study_.sweep) {
    if (values.size() > 1) swept.emplace_back(values[0].key);
  }
  if (study_.periods_s.size() > 1) swept.emplace_back("period_s");
  for (const auto& [field, maximize] : study_.objectives) {
    objectives.push_back({{"field", field}, {"maximize", maximize}});
  }
  for (const auto& [field, text, points] : listed_removals()) {
    requirements.push_back({{"field", field}, {"text", text}, {"removed", points}});
  }
  return {{"title", "Study: " + study_.name},
          {"swept", swept},
          {"front_per", json::array(study_.front_per.begin(), study_.front_per.end())},
          {"objectives", objectives},
          {"requirements", requirements}};
}

void Findings::write(const std::filesystem::path& folder) {
  OutputFile results(folder / StudyFolder::kResults[0]);
  OutputFile table(folder / StudyFolder::kResults[1]);
  OutputFile page(folder / StudyFolder::kResults[2]);
  HtmlReport report(page, heading());
  results.write(R"({"schema": 1, "rows": [)");
  table.write(csv_.header());
  for (std::size_t index = 0; index < is_on_front_.size(); ++index) {
    const json::object row = full_row(index);
    results.write((index == 0 ? "\n" : ",\n") + compact_json(row));
    table.write(csv_.line(row));
    report.add(row, row_command(study_.base_of(index).argument, study_.point(index).settings,
                                study_.workload, study_.duty_of(index)));
  }
  results.write("\n]}\n");
  report.finish();
  for (OutputFile* file : {&results, &table, &page}) file->commit();
}

std::string Findings::doubts() const {
  std::string text;
  for (const std::string& field : unmeasured_) {
    text += fmt::format("warning: no feasible point has a value for {}\n", field);
  }
  for (const std::string& function : never_called_) {
    const auto ambiguity = study_.ambiguities.find(function);
    text += printable(ambiguity != study_.ambiguities.end()
                          ? "warning: " + ambiguity->second
                          : "warning: no point finished a call of " + function) +
            '\n';
  }
  if (technologies_.size() > 1 && std::ranges::count(study_.front_per, "energy.technology") == 0) {
    text += printable(fmt::format("warning: the points compete across the technologies {}",
                                  fmt::join(technologies_, ", "))) +
            '\n';
  }
  if (without_top_clock_ != 0) {
    text += fmt::format("the top clock of {} is unknown, so only clock_limit_mhz bounds it\n",
                        counted(without_top_clock_, "feasible point"));
  }
  return text;
}

std::string Findings::summary() const {
  std::string text;
  for (const auto& [status, problem] : problems_) {
    text += fmt::format("{} {}, such as: {}\n", problem.points, status, problem.first_reason);
  }
  for (const Removal& removal : listed_removals()) {
    text += fmt::format("{} removes {}\n", removal.text, removal.points);
  }
  if (feasible_ == 0) return text + "No point is feasible.\n";
  text += doubts() + fmt::format("{} feasible", feasible_);
  if (!study_.objectives.empty()) text += fmt::format(", {} on the Pareto front", front_.size());
  if (!study_.objectives.empty() && !study_.front_per.empty())
    text += fmt::format("s, one for each {}", fmt::join(study_.front_per, ", "));
  const auto points = std::span(front_).first(std::min(front_.size(), kFrontRowsShown));
  json::array rows;
  for (const std::size_t point : points) rows.push_back(full_row(point));
  text += ":\n\n" + front_table(study_, points, rows);
  if (front_.size() > rows.size())
    text += fmt::format("and {} more\n", front_.size() - rows.size());
  return text + '\n' + trust_notes(rows) + front_warnings(study_, points, rows);
}

}  // namespace ringvp::platform
