#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/results/duty.h"
#include "platform/simulation/host/debug_info.h"
#include "platform/simulation/run/workload.h"

namespace ringvp::platform {

// Knows, before anything runs, which numbers the rows of a workload can have.
class FieldChecker {
 public:
  // `operations` are the regions that the bundled firmware marks on some point.
  // Throws InputError if the firmware cannot be loaded.
  FieldChecker(const Workload& workload, std::optional<Duty> duty,
               std::vector<std::string> operations, const std::vector<std::string>& user_blocks);

  // The proper name of FIELD, REGION.FIELD, REGION.components.COMPONENT.FIELD or a design's key.
  // Throws InputError with the nearest valid one.
  std::string checked(const std::string& name, const std::string& origin);
  // Checks the name of a region, which is a marker or a function, and asks to measure it.
  std::string region(const std::string& name, const std::string& origin);
  // Checks the name without asking to measure the region.
  void require_region(const std::string& name, const std::string& origin);
  // Those of the checked regions that are functions, which a run must be told to measure.
  [[nodiscard]] const std::vector<std::string>& functions() const { return functions_; }
  // For each name that may also be a marker, this says why it cannot be measured as a function.
  [[nodiscard]] const std::map<std::string, std::string>& ambiguities() const {
    return ambiguities_;
  }

 private:
  [[nodiscard]] bool may_mark(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> likely_regions() const;

  Program program_;
  DebugInfo debug_info_{program_};
  bool bundled_;
  std::optional<Duty> duty_;
  std::vector<std::string> operations_;
  std::vector<std::string> components_;
  std::vector<std::string> functions_;
  std::map<std::string, std::string> ambiguities_;
};

}  // namespace ringvp::platform
