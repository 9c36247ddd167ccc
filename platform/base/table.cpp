#include "platform/base/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace ringvp::platform {
namespace {

std::size_t characters(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

Table::Table(const std::vector<std::string>& headings) : widths_(headings.size()) {
  std::vector<std::string> cells;
  for (const std::string& heading : headings) {
    left_aligned_.push_back(heading.starts_with('<'));
    cells.push_back(heading.substr(left_aligned_.back() ? 1 : 0));
  }
  add(cells);
}

void Table::add(std::vector<std::string> cells) {
  cells.resize(widths_.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    widths_[i] = std::max(widths_[i], characters(cells[i]));
  }
  rows_.push_back(std::move(cells));
}

void Table::add_note(std::vector<std::string> cells) {
  const std::size_t last = cells.size() - 1;
  std::string note = std::exchange(cells[last], "");
  add(std::move(cells));
  rows_.back()[last] = std::move(note);
}

std::string Table::text() const {
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths_[i] - std::min(widths_[i], characters(row[i])), ' ');
      text += (left_aligned_[i] ? row[i] + padding : padding + row[i]) + "  ";
    }
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string wrapped(const std::string& text, std::size_t indent) {
  std::string lines;
  std::size_t column = indent;
  std::istringstream words(text);
  for (std::string word; words >> word; column += word.size()) {
    if (!lines.empty()) {
      const bool fits = ++column + word.size() <= 100;
      lines += fits ? " " : '\n' + std::string(indent, ' ');
      if (!fits) column = indent;
    }
    lines += word;
  }
  return lines + '\n';
}

std::string figure(std::optional<double> value) {
  if (!value) return "-";
  const double size = std::abs(*value);
  if (size >= 1e18 || (size < 1e-3 && size != 0)) return fmt::format("{:.1e}", *value);
  if (size < 999.95 && size != std::floor(size)) return fmt::format("{:#.4g}", *value);
  std::string digits = fmt::format("{:.0f}", size);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return *value < 0 ? "-" + digits : digits;
}

std::string counted(std::uint64_t count, const std::string& noun) {
  return fmt::format("{} {}{}", figure(count), noun, count == 1 ? "" : "s");
}

}  // namespace ringvp::platform
