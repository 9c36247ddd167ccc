#pragma once

#include <optional>

#include "platform/workflows/calibration/cell_library.h"
#include "platform/workflows/calibration/liberty_syntax.h"

namespace ringvp::platform {

// Reads a library's numbers, and turns its units into ours. Throws InputError.
class LibertyTables {
 public:
  LibertyTables(const LibertyGroup& library, std::string path);

  [[nodiscard]] std::optional<double> number(const LibertyGroup& group,
                                             std::string_view attribute) const;
  // The table called `type` in a group, times `unit`; empty if there is none.
  [[nodiscard]] LookupTable table(const LibertyGroup& group, std::string_view type,
                                  double unit) const;

  // What one of the library's units is.
  double ns, pf, volts, pj, nw;

 private:
  [[nodiscard]] std::vector<double> numbers(const LibertyGroup& group,
                                            std::string_view attribute) const;
  [[nodiscard]] double unit(const LibertyGroup& library, std::string_view attribute, char base,
                            std::optional<double> otherwise) const;

  std::string path_;
  std::map<std::string, const LibertyGroup*> templates_;
};

}  // namespace ringvp::platform
