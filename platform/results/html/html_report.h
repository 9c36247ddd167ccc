#pragma once

#include <boost/json/value.hpp>
#include <set>
#include <string>
#include <unordered_map>

#include "platform/base/output_file.h"
#include "platform/results/html/row_cells.h"

namespace ringvp::platform {

// One offline page of rows of `compare` or `study`. Rows are written as they come.
class HtmlReport {
 public:
  // `heading` has a `title`, and may have `swept` [key], `objectives` [{field, maximize}] and
  // `requirements` [{field, text, removed}].
  HtmlReport(OutputFile& file, boost::json::object heading);

  // `command` reproduces the row.
  void add(const boost::json::object& row, const std::string& command);
  // The caller commits the file.
  void finish();

 private:
  void note_components(const boost::json::object& row);
  [[nodiscard]] bool is_shown(const Cell& cell) const;
  std::size_t text_index(std::string_view text);
  std::vector<std::size_t> text_indices(const boost::json::value* texts);
  std::string encoded(const boost::json::value& value, const boost::json::object& column);
  void write_json(const boost::json::value& value);

  OutputFile& file_;
  std::vector<std::string> components_;
  boost::json::object heading_;
  std::set<std::string> criteria_;  // the fields of objectives and requirements
  std::string page_end_;
  std::size_t rows_ = 0;
  boost::json::array columns_;
  boost::json::array texts_;
  std::unordered_map<std::string, std::size_t> column_indices_;
  std::unordered_map<std::string, std::size_t> text_indices_;
};

}  // namespace ringvp::platform
