#pragma once

#include "platform/base/toml_file.h"
#include "platform/design/technology/technology.h"

namespace ringvp::platform {

// Reads one [[datapath]] table of a technology file. Throws InputError.
Calibration read_calibration(const toml::table& table);

}  // namespace ringvp::platform
