#pragma once

#include <boost/json/fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ringvp::platform {

// One number, word or flag of a row of `compare` or `study`. It refers into the row.
struct Cell {
  enum class Kind { label, key, figure, region, component };  // in the order of a table's columns

  Kind kind;
  std::string name;  // such as `status`, `ring.q`, `area_ge` or `decrypt.components.cpu.toggles`
  const boost::json::value* value;
  std::string_view region;
};

// All but the lists. A row without a design has its settings as keys.
std::vector<Cell> cells_of(const boost::json::object& row);

// Empty if there is no such cell, or if it is no number.
std::optional<double> number_in(const std::vector<Cell>& cells, std::string_view name);

// For a failure rate, which may be too small for a double: its logarithm, and minus infinity for a
// design that cannot fail. Empty for any other cell.
std::optional<double> log10_rate_in(const std::vector<Cell>& cells, std::string_view name);
// "1e-407", or "0".
std::string tiny_rate_text(double log10_rate);

}  // namespace ringvp::platform
