#pragma once

#include <optional>

#include "platform/workflows/calibration/liberty/cell.h"
#include "platform/workflows/calibration/liberty/syntax.h"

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

  // The table of one edge in an `internal_power` group, in pJ.
  [[nodiscard]] LookupTable energy(const LibertyGroup& power, Edge edge) const;
  [[nodiscard]] double leakage_nw(const LibertyGroup& cell) const;
  [[nodiscard]] double capacitance_pf(const LibertyGroup& pin) const;
  // The argument of a group, such as the 5 of `fanout_length (5, 38.5)`.
  [[nodiscard]] double argument(const LibertyGroup& group, std::size_t index) const;

  // What one of the library's units is.
  double ns, pf, volts, pj, nw;

 private:
  [[nodiscard]] std::vector<double> numbers(const LibertyGroup& group,
                                            std::string_view attribute) const;
  [[nodiscard]] double unit(const LibertyGroup& library, std::string_view attribute, char base,
                            std::optional<double> otherwise) const;

  const LibertyGroup& library_;
  std::string path_;
  std::map<std::string, const LibertyGroup*> templates_;
};

}  // namespace ringvp::platform
