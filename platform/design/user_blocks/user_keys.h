#pragma once

#include <string>
#include <vector>

#include "models/block/key.h"

// The keys under [block.NAME]. No table lists them, since users choose the names.
namespace ringvp::platform {

inline bool is_user_key(std::string_view key) { return key.starts_with("block."); }
std::string block_of_key(std::string_view key);

// These have NAME and PARAMETER in their names.
const std::vector<models::Key>& user_key_patterns();

// `name` is in lower case. A parameter's name is in upper case in the key, whatever it is in the
// Verilog. Throws InputError.
const models::Key& user_key(const std::string& name, std::string_view origin);

}  // namespace ringvp::platform
