#pragma once

#include <string>
#include <vector>
#include "platform/design/setting.h"

namespace ringvp::platform {

inline constexpr const char* kBundledTechnologies = "45nm-scaled, osu018, sg13g2, sg13g2-slow";

// The keys of the schemes, the ring, the noise, each block and the chip, in that order.
const std::vector<models::Key>& design_keys();

// Throws InputError, with the nearest valid key, if there is none of that name.
const models::Key& find_key(std::string_view name, std::string_view origin);

// Returns a phrase such as "a power of two from 1 to 1024".
std::string valid_values(const models::Key& key);

}  // namespace ringvp::platform
