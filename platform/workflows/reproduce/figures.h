#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/base/json.h"
#include "platform/design/setting.h"

namespace ringvp::platform {

// One case of figures.toml, whose first lines explain the fields.
struct PublishedFigure {
  std::string source;
  std::string title;
  std::string which;
  double value = 0;
  std::optional<double> corrected;
  double tolerance = 0;
  double margin = 0;
  std::string expected;
  std::string note;

  std::string design;
  std::string over;
  Settings settings;
  std::string measure;
  std::vector<double> inputs;
  double times = 1;
  std::vector<std::string> without;

  [[nodiscard]] std::string name() const { return title + ": " + which; }
  // "matches", "erratum" or "differs".
  [[nodiscard]] std::string verdict_on(double ours) const;
  [[nodiscard]] bool is_expected(double ours) const {
    return expected == "any" || verdict_on(ours) == expected;
  }
  // The stored note explains only the expected verdict.
  [[nodiscard]] std::string note_on(double ours) const {
    return is_expected(ours) ? note : "Expected: " + expected + ".";
  }
};

// Throws InputError.
std::vector<PublishedFigure> read_figures(const std::string& path);

// This is a row of `reproduce`'s report.
json::object figure_record(const PublishedFigure& published, double ours);

}  // namespace ringvp::platform
