#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/results/duty.h"
#include "platform/results/rows.h"

namespace ringvp::platform {

struct Objective {
  std::string field;  // a row's field, or REGION.FIELD
  bool maximize = false;
};

struct Requirement {
  std::string field;
  std::optional<double> min;
  std::optional<double> max;

  // Both bounds are included. A missing value fails.
  [[nodiscard]] bool met_by(std::optional<double> value) const {
    return value && (!min || *value >= *min) && (!max || *value <= *max);
  }
  [[nodiscard]] std::string text() const;
};

// A checked study file.
struct Study {
  struct Base {
    std::string argument;  // what `--design` takes for it, from the working directory
    DesignSource source;
  };

  std::string name;
  std::vector<Base> designs;
  std::vector<Base> baselines;  // They are not swept.
  Settings overrides;           // of the command line, for every point
  std::vector<Settings> sweep;  // for each swept key, its values
  std::vector<Objective> objectives;
  std::vector<Requirement> requirements;
  Workload workload;
  std::map<std::string, std::string> ambiguities;  // as FieldChecker gives them
  std::vector<double> periods_s;
  std::optional<double> battery_mwh;
  std::vector<std::string> front_per;  // Points compete only if they agree in these fields.

  [[nodiscard]] std::size_t points() const;
  // Designs change slowest, then the swept keys in their order, and the period fastest. The
  // baselines come last.
  [[nodiscard]] Point point(std::size_t index) const;
  [[nodiscard]] std::optional<Duty> duty_of(std::size_t index) const;
  [[nodiscard]] const Base& base_of(std::size_t index) const;
  [[nodiscard]] bool is_baseline(std::size_t index) const { return index >= swept_points(); }

 private:
  [[nodiscard]] std::size_t periods() const { return std::max<std::size_t>(periods_s.size(), 1); }
  [[nodiscard]] std::size_t swept_points() const;
};

std::vector<std::string> shipped_studies();

// A file, or the name of a shipped study. The file completes `workload`. Throws InputError with
// the line and the cause.
Study read_study(const std::string& name_or_path, const Settings& overrides,
                 const Workload& workload);

}  // namespace ringvp::platform
