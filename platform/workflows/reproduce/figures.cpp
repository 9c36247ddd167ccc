#include "platform/workflows/reproduce/figures.h"

#include <cmath>

#include "platform/base/input_error.h"
#include "platform/base/toml_file.h"

namespace ringvp::platform {
namespace {

// An entry is a case, together with the group that backs it.
struct Entry {
  const toml::table& own;
  const toml::table& group;

  template <typename Type>
  [[nodiscard]] std::optional<Type> optional(std::string_view key) const {
    return (own.contains(key) ? own : group)[key].template value<Type>();
  }
  template <typename Type>
  [[nodiscard]] Type required(std::string_view key) const {
    if (const auto value = optional<Type>(key)) return *value;
    throw InputError("{}: this figure needs a {}", location_of(own), key);
  }
  template <typename Type>
  [[nodiscard]] std::vector<Type> list(std::string_view key) const {
    std::vector<Type> values;
    for (const toml::table* table : {&group, &own}) {
      const toml::array* items = (*table)[key].as_array();
      if (items == nullptr) continue;
      for (const toml::node& item : *items) values.push_back(item.value_or(Type{}));
    }
    return values;
  }
};

PublishedFigure figure_from(const Entry& entry) {
  PublishedFigure figure{.source = entry.required<std::string>("source"),
                         .title = entry.required<std::string>("figure"),
                         .which = entry.required<std::string>("case"),
                         .value = entry.required<double>("published"),
                         .corrected = entry.optional<double>("corrected"),
                         .tolerance = entry.optional<double>("tolerance").value_or(0),
                         .margin = entry.optional<double>("margin").value_or(0),
                         .expected = entry.optional<std::string>("verdict").value_or("matches"),
                         .note = entry.optional<std::string>("note").value_or(""),
                         .design = entry.required<std::string>("design"),
                         .over = entry.optional<std::string>("over").value_or(""),
                         .measure = entry.required<std::string>("measure"),
                         .inputs = entry.list<double>("inputs"),
                         .times = entry.optional<double>("times").value_or(1),
                         .without = entry.list<std::string>("without")};
  for (const std::string& text : entry.list<std::string>("set")) {
    figure.settings.push_back(parse_setting(text));
  }
  if (figure.expected != "matches") figure.note = entry.required<std::string>("note");
  return figure;
}

std::vector<const toml::table*> tables_in(const toml::table& parent, std::string_view key) {
  const toml::array* items = parent[key].as_array();
  if (items == nullptr || !items->is_array_of_tables()) {
    throw InputError("{}: {} must be a list of tables", location_of(parent), key);
  }
  std::vector<const toml::table*> tables;
  for (const toml::node& item : *items) tables.push_back(item.as_table());
  return tables;
}

}  // namespace

std::string PublishedFigure::verdict_on(double ours) const {
  const auto is_near = [&](double target) {
    return std::abs(ours - target) <= margin + tolerance * std::abs(target);
  };
  if (is_near(value)) return "matches";
  return corrected && is_near(*corrected) ? "erratum" : "differs";
}

std::vector<PublishedFigure> read_figures(const std::string& path) {
  const toml::table file = read_toml(path);
  std::vector<PublishedFigure> figures;
  for (const toml::table* group : tables_in(file, "group")) {
    for (const toml::table* own : tables_in(*group, "cases")) {
      figures.push_back(figure_from({*own, *group}));
    }
  }
  return figures;
}

json::object figure_record(const PublishedFigure& published, double ours) {
  return {{"source", published.source},
          {"figure", published.name()},
          {"published", published.value},
          {"ours", ours},
          {"verdict", published.verdict_on(ours)},
          {"note", published.note_on(ours)},
          {"corrected", or_null(published.corrected)}};
}

}  // namespace ringvp::platform
