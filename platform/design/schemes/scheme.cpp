#include "platform/design/schemes/scheme.h"

#include <algorithm>
#include <set>

namespace ringvp::platform {

// Each is defined in this folder.
SchemeDescriptor describe_ring_lwe();
SchemeDescriptor describe_matrix_lwe();
SchemeDescriptor describe_ml_kem();
SchemeDescriptor describe_ml_dsa();

const std::vector<SchemeDescriptor>& schemes() {
  static const std::vector all = {describe_ring_lwe(), describe_matrix_lwe(), describe_ml_kem(),
                                  describe_ml_dsa()};
  return all;
}

const SchemeDescriptor& scheme_named(std::string_view name) {
  return *std::ranges::find(schemes(), name, &SchemeDescriptor::name);
}

const SchemeDescriptor::Operation* SchemeDescriptor::operation(std::string_view region) const {
  const auto found = std::ranges::find(operations, region, &Operation::name);
  return found == operations.end() ? nullptr : &*found;
}

std::vector<std::string> operation_names(const std::vector<std::string>& kinds) {
  std::set<std::string> names;
  for (const SchemeDescriptor& scheme : schemes()) {
    if (!kinds.empty() && std::ranges::count(kinds, scheme.name) == 0) continue;
    for (const auto& operation : scheme.operations) names.insert(operation.name);
  }
  return {names.begin(), names.end()};
}

}  // namespace ringvp::platform
