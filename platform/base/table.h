#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ringvp::platform {

// Aligned columns for a terminal.
class Table {
 public:
  // A heading that starts with '<' is of a column of text; the others hold numbers.
  explicit Table(const std::vector<std::string>& headings);

  // Missing cells are blank.
  void add(std::vector<std::string> cells);
  // Its last cell runs on past its column.
  void add_note(std::vector<std::string> cells);
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
  std::vector<bool> left_aligned_;
  std::vector<std::size_t> widths_;
};

// Words broken into lines of at most 100 columns, all but the first indented.
std::string wrapped(const std::string& text, std::size_t indent);

// For people: 65,802 and 1,234 but 12.35 and 0.001234. "-" for nothing.
std::string figure(std::optional<double> value);
// "1 trace", "1,000 traces".
std::string counted(std::uint64_t count, const std::string& noun);

}  // namespace ringvp::platform
