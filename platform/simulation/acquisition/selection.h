#pragma once

#include <string>
#include <vector>

#include "platform/simulation/host/debug_info.h"
#include "platform/simulation/run/outcome.h"
#include "traces/energy.h"

// The user's choice of what to record. These throw InputError.
namespace ringvp::platform {

// The words of a list with commas, in lower case.
std::vector<std::string> words_of(const std::string& list);

// All that the chip has, if the list is empty.
traces::ComponentSet select_components(const traces::Tariff& tariff, const std::string& list);
std::vector<std::string> names_of(const traces::Tariff& tariff,
                                  const traces::ComponentSet& components);

// The extension is in lower case, and has its dot.
std::string extension_of(const std::string& path);

// Says which regions did finish, or how to name the function.
[[noreturn]] void refuse_missing_region(const std::string& region, const Outcome& outcome,
                                        DebugInfo& debug_info);

}  // namespace ringvp::platform
