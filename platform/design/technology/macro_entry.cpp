#include "platform/design/technology/macro_entry.h"

#include "platform/base/input_error.h"
#include "platform/design/technology/figures.h"

namespace ringvp::platform {

Macro read_macro_entry(const toml::table& table) {
  Macro macro;
  const NamedFigures figures = figures_of(macro);
  const std::map<std::string, unsigned*> shape = {
      {"words", &macro.words}, {"bits", &macro.bits}, {"ports", &macro.ports}};
  const std::vector<TomlEntry> entries = flatten(table);
  for (const TomlEntry& entry : entries) {
    if (entry.key == "name") {
      macro.name = text_of(entry);
    } else if (entry.key == "estimated") {
      const std::optional<bool> flag = entry.node->value_exact<bool>();
      if (!flag) throw InputError("{}: estimated takes true or false", location_of(*entry.node));
      macro.estimated = *flag;
    } else if (shape.contains(entry.key)) {
      *shape.at(entry.key) = whole_amount(entry);
    } else {
      assign(figures, entry, {"name", "estimated", "words", "bits", "ports"});
    }
  }
  require_all(figures, entries, location_of(table), " from this macro");
  for (const auto& [key, value] : shape) {
    if (*value == 0)
      throw InputError("{}: this macro's {} are missing or 0", location_of(table), key);
  }
  return macro;
}

}  // namespace ringvp::platform
