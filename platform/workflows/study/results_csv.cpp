#include "platform/workflows/study/results_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/serialize.hpp>

namespace ringvp::platform {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

// An apostrophe keeps a spreadsheet from taking text for a formula.
std::string text_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of("\",;\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string field_of(const boost::json::value& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return text_field(value.get_string());
  if (value.is_array()) return text_field(boost::json::serialize(value));
  return value.is_double() ? fmt::format("{:.14g}", value.get_double())
                           : boost::json::serialize(value);
}

}  // namespace

void ResultsCsv::survey(const std::vector<Cell>& cells) {
  for (const Cell& cell : cells) {
    if (cell.value->is_array()) only_ascii_ &= is_ascii(field_of(*cell.value));
    if (cell.value->is_string()) only_ascii_ &= is_ascii(cell.value->get_string());
    if (!positions_.try_emplace(cell.name).second) continue;
    only_ascii_ &= is_ascii(cell.name);
    columns_.push_back({cell.kind, cell.name});
  }
}

std::string ResultsCsv::header() {
  std::ranges::stable_sort(columns_, {}, &Cell::kind);
  // Excel needs the byte-order mark to read UTF-8, but some other readers stumble over it.
  std::string text = only_ascii_ ? "" : "\xef\xbb\xbf";
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    positions_[columns_[i].name] = i;
    text += text_field(columns_[i].name) + ',';
  }
  return text + "warnings,unmet\r\n";
}

std::string ResultsCsv::line(const boost::json::object& row) const {
  std::vector<std::string> fields(columns_.size());
  for (const Cell& cell : cells_of(row)) fields[positions_.at(cell.name)] = field_of(*cell.value);
  for (const char* list : {"warnings", "unmet"}) {
    std::vector<std::string_view> texts;
    for (const auto& text : row.at(list).as_array()) texts.push_back(text.as_string());
    fields.push_back(text_field(fmt::to_string(fmt::join(texts, " | "))));
  }
  return fmt::format("{}\r\n", fmt::join(fields, ","));
}

}  // namespace ringvp::platform
