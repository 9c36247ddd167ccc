#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ringvp::platform {

std::string_view register_name(unsigned index);

// In assembler syntax without aliases. A compressed instruction shows as the one it stands for.
std::string disassemble(std::uint32_t bits, std::uint32_t pc);

}  // namespace ringvp::platform
