#pragma once

#include <vector>
#include "platform/design/setting.h"

namespace ringvp::platform {

// The values that result when each layer of settings overrides those before it. A key that a later
// layer makes useless is dropped. Throws InputError for one that is useless both where it was set
// and in the end.
models::KeyValues merge_layers(const std::vector<Settings>& layers);

}  // namespace ringvp::platform
