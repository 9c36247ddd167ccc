#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/block/key.h"

namespace ringvp::platform {

struct Setting {
  std::string key;  // dotted
  models::Value value;
  std::string origin;  // such as "my.toml:3", for messages
};
using Settings = std::vector<Setting>;

// Spells a value as TOML does.
std::string toml_text(const models::Value& value);
// Spells a value as `--set` takes it: a string has no quotes.
std::string plain_text(const models::Value& value);

// Parses KEY=VALUE, and checks it as `checked` does.
Setting parse_setting(std::string_view text);

// With the key's proper name and the value in the key's type. Throws InputError for an unknown
// key or a value that it cannot take.
Setting checked(const Setting& setting);

}  // namespace ringvp::platform
