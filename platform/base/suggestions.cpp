#include "platform/base/suggestions.h"

#include <algorithm>
#include <numeric>
#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string alternatives(const std::vector<std::string>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i != 0) text += i + 1 == words.size() ? " or " : ", ";
    text += words[i];
  }
  return text;
}

std::string nearest(std::string_view word, const std::vector<std::string>& valid) {
  const std::string lower = lower_case(shortened(word));
  // A dotted name also matches by its last part, since people forget the table.
  const auto distance = [&](std::string_view name) {
    if (lower.size() > 2 && name.size() > lower.size() && name.starts_with(lower)) {
      return std::size_t{3};  // an abbreviation is better than two edits, and worse than one
    }
    const std::string_view last = name.substr(name.rfind('.') + 1);
    return std::min(2 * edit_distance(lower, name), 2 * edit_distance(lower, last) + 1);
  };
  return *std::ranges::min_element(valid, {}, distance);
}

}  // namespace ringvp::platform
