#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "platform/results/html/row_cells.h"

namespace ringvp::platform {

// Rows as RFC 4180 text. Every row is surveyed before any is written, since their columns differ.
class ResultsCsv {
 public:
  void survey(const std::vector<Cell>& cells);
  std::string header();
  [[nodiscard]] std::string line(const boost::json::object& row) const;

 private:
  std::vector<Cell> columns_;  // only their kinds and names
  std::unordered_map<std::string, std::size_t> positions_;
  bool only_ascii_ = true;
};

}  // namespace ringvp::platform
