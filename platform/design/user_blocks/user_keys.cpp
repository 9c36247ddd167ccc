#include "platform/design/user_blocks/user_keys.h"

#include <map>

#include "models/verilog/apb_peripheral.h"
#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"

namespace ringvp::platform {
namespace {

constexpr std::string_view kKeyStart = "block.", kPatternStart = "block.NAME.";
constexpr std::string_view kParameters = "parameters.";

}  // namespace

std::string block_of_key(std::string_view key) {
  key.remove_prefix(kKeyStart.size());
  return std::string(key.substr(0, key.find('.')));
}

const std::vector<models::Key>& user_key_patterns() {
  using Type = models::Key::Type;
  static const std::vector<models::Key> patterns = {
      {.name = "block.NAME.kind",
       .type = Type::choice,
       .help = "What your own Verilog is to the chip.",
       .choices = {"instruction", "peripheral", "multiplier"}},
      {.name = "block.NAME.sources",
       .type = Type::files,
       .help = "Its Verilog or SystemVerilog, relative to the design file."},
      {.name = "block.NAME.top",
       .type = Type::text,
       .help = "Its top module, unless the sources have only one."},
      {.name = "block.NAME.parameters.PARAMETER",
       .type = Type::parameter,
       .help = "A parameter of that module."},
      {.name = "block.NAME.slot",
       .type = Type::integer,
       .help = "A peripheral's place in the address map.",
       .fallback = 0,
       .max = models::ApbPeripheral::kSlots - 1}};
  return patterns;
}

const models::Key& user_key(const std::string& name, std::string_view origin) {
  static std::map<std::string, models::Key> known;
  const std::string block = block_of_key(name);
  const std::string start = fmt::format("{}{}.", kKeyStart, block);
  if (name.size() <= start.size())
    throw InputError("{}: a block's keys stand under a heading such as [block.mine]", origin);
  if (!is_identifier(block)) {
    throw InputError(
        "{}: a block's name has letters, digits and _, and starts with no digit, unlike '{}'",
        origin, shortened(block));
  }
  std::string field = name.substr(start.size()), pattern = field;
  if (field.starts_with(kParameters) && is_identifier(field.substr(kParameters.size()))) {
    field = fmt::format("{}{}", kParameters, upper_case(field.substr(kParameters.size())));
    pattern = fmt::format("{}PARAMETER", kParameters);
  }
  std::vector<std::string> fields;
  for (models::Key key : user_key_patterns()) {
    if (fields.emplace_back(key.name.substr(kPatternStart.size())) != pattern) continue;
    key.name = start + field;
    return known.try_emplace(key.name, key).first->second;
  }
  throw InputError("{}: unknown key '{}'; a block has {}", origin, shortened(name),
                   alternatives(fields));
}

}  // namespace ringvp::platform
