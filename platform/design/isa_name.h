#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "models/cpu/variant.h"

namespace ringvp::platform {

// Spells it as -march does, such as "rv32imac_zbb".
std::string name_of(models::Isa isa);

// Takes extensions in any order, and passes over those that every core has. The name is in lower
// case. Gives nothing for an instruction set that the chip cannot have.
std::optional<models::Isa> isa_named(std::string_view name);

}  // namespace ringvp::platform
