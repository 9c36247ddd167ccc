#include "platform/results/html/html_report.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>

#include <algorithm>
#include "platform/base/assets.h"
#include "platform/base/text_file.h"

namespace ringvp::platform {
namespace {

namespace json = boost::json;
constexpr std::string_view kDataMark = "{{data}}";

// The page's text with each {{name}} replaced by that file.
std::string with_files(std::string_view text) {
  std::string result;
  for (std::size_t open = 0; (open = text.find("{{")) != std::string_view::npos;) {
    const std::size_t close = text.find("}}", open);
    result += text.substr(0, open);
    result +=
        read_file(asset_path(fmt::format("html/{}", text.substr(open + 2, close - open - 2))), 8);
    text.remove_prefix(close + 2);
  }
  return result += text;
}

// Without a "<", no text can end the script element that holds it.
std::string script_json(const json::value& value) {
  std::string safe;
  for (const char c : json::serialize(value)) {
    safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return safe;
}

std::string settings_text(const json::object& settings) {
  std::string text;
  for (const auto& entry : settings) {
    const json::value& value = entry.value();
    text += fmt::format("{}{}=", text.empty() ? "" : " ", std::string_view(entry.key()));
    text += value.is_string()   ? std::string(value.get_string())
            : value.is_double() ? fmt::to_string(value.get_double())
                                : json::serialize(value);
  }
  return text;
}

}  // namespace

HtmlReport::HtmlReport(OutputFile& file, json::object heading)
    : file_(file), heading_(std::move(heading)) {
  for (const char* list : {"swept", "front_per"}) heading_.emplace(list, json::array());
  for (const char* list : {"objectives", "requirements"}) {
    heading_.emplace(list, json::array());
    for (const json::value& criterion : heading_[list].as_array()) {
      criteria_.emplace(criterion.at("field").as_string());
    }
  }
  const std::string page = read_file(asset_path("html/page.html"), 1);
  const std::size_t mark = page.find(kDataMark);
  page_end_ = with_files(page.substr(mark + kDataMark.size()));
  file_.write(with_files(page.substr(0, mark)) + "{\"rows\":[");
}

// A component's other figures would double the page's size.
bool HtmlReport::is_shown(const Cell& cell) const {
  return cell.kind != Cell::Kind::component || cell.name.ends_with(".energy_nj") ||
         cell.name.ends_with(".area_ge") || cell.name.ends_with(".basis") ||
         cell.name.ends_with(".error_bound") || criteria_.contains(cell.name);
}

void HtmlReport::add(const json::object& row, const std::string& command) {
  std::vector<std::string> cells;
  for (const Cell& cell : cells_of(row)) {
    if (cell.value->is_null() || !is_shown(cell)) continue;
    const auto [column, fresh] = column_indices_.try_emplace(cell.name, columns_.size());
    if (fresh) {
      columns_.push_back(
          {{"name", cell.name},
           {"key", cell.kind == Cell::Kind::key},
           {"region", cell.region.empty() ? json::value() : json::value(cell.region)},
           {"component", cell.kind == Cell::Kind::component},
           {"text", cell.value->is_string() || cell.value->is_array()},
           {"flag", cell.value->is_bool()}});
    }
    if (column->second >= cells.size()) cells.resize(column->second + 1, "null");
    cells[column->second] = encoded(*cell.value, columns_[column->second].as_object());
  }
  note_components(row);
  const std::vector<std::size_t> warnings = text_indices(row.if_contains("warnings"));
  const std::vector<std::size_t> unmet = text_indices(row.if_contains("unmet"));
  file_.write(fmt::format(
      R"({}{{"cells":[{}],"warnings":[{}],"unmet":[{}],"settings":{},"command":)",
      rows_++ == 0 ? "" : ",\n", fmt::join(cells, ","), fmt::join(warnings, ","),
      fmt::join(unmet, ","), text_index(settings_text(row.at("settings").as_object()))));
  write_json(json::string(command));
  file_.write("}");
}

void HtmlReport::note_components(const json::object& row) {
  const json::object& regions = row.at("regions").as_object();
  if (regions.empty()) return;
  for (const auto& component : regions.begin()->value().at("components").as_object()) {
    if (std::ranges::count(components_, component.key()) == 0)
      components_.emplace_back(component.key());
  }
}

void HtmlReport::finish() {
  json::object fields = heading_;
  fields["version"] = RINGVP_VERSION;
  fields["columns"] = std::move(columns_);
  fields["texts"] = std::move(texts_);
  fields["components"] = json::array(components_.begin(), components_.end());
  file_.write("]");
  for (const auto& entry : fields) {
    file_.write(fmt::format(",\n\"{}\":", std::string_view(entry.key())));
    write_json(entry.value());
  }
  file_.write("}" + page_end_);
}

std::size_t HtmlReport::text_index(std::string_view text) {
  const auto [entry, fresh] = text_indices_.try_emplace(std::string(text), texts_.size());
  if (fresh) texts_.emplace_back(text);
  return entry->second;
}

std::vector<std::size_t> HtmlReport::text_indices(const json::value* texts) {
  std::vector<std::size_t> indices;
  if (texts == nullptr) return indices;
  for (const json::value& text : texts->as_array()) indices.push_back(text_index(text.as_string()));
  return indices;
}

std::string HtmlReport::encoded(const json::value& value, const json::object& column) {
  // A parameter of a user's block may be text in one row, and a number in another.
  if (column.at("text").as_bool() && !value.is_array())
    return fmt::to_string(
        text_index(value.is_string() ? std::string(value.get_string()) : json::serialize(value)));
  if (!value.is_double()) return script_json(value);
  return column.at("key").as_bool() ? fmt::to_string(value.get_double())
                                    : fmt::format("{:.9g}", value.get_double());
}

void HtmlReport::write_json(const json::value& value) { file_.write(script_json(value)); }

}  // namespace ringvp::platform
