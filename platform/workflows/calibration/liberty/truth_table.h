#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ringvp::platform {

// A function of up to six inputs: bit r is its value where input i is bit i of r.
using TruthTable = std::uint64_t;
inline constexpr std::array<TruthTable, 6> kInputTables = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                           0xffff0000ffff0000, 0xffffffff00000000};

using Variables = std::map<std::string, TruthTable, std::less<>>;

// Returns nothing if the Liberty expression is malformed or names something else.
std::optional<TruthTable> truth_table_of(std::string_view expression, const Variables& variables);

}  // namespace ringvp::platform
