#include <fmt/core.h>

#include "platform/base/input_error.h"
#include "platform/base/table.h"
#include "platform/cli/shared_options.h"
#include "platform/design/keys.h"
#include "platform/design/user_blocks/user_keys.h"
#include "platform/results/records.h"

namespace ringvp::platform {
namespace {

std::string describe_keys() {
  std::string text =
      "A design file may start with base = \"DESIGN\", and sets any of these keys, as --set "
      "does:\n";
  std::vector<models::Key> keys = design_keys();
  std::ranges::copy(user_key_patterns(), std::back_inserter(keys));
  for (const models::Key& key : keys) {
    const std::string fallback = key.fallback ? "; default " + plain_text(*key.fallback) : "";
    text += fmt::format("\n  {}: {}{}\n      {}", key.name, valid_values(key), fallback,
                        wrapped(key.help, 6));
  }
  return text;
}

int show_designs(const Arguments& arguments) {
  Results results(arguments);
  if (arguments.has("design") || !arguments.operands.empty()) {
    const Design design = named_design(arguments);
    results.publish(to_toml(design),
                    json_report({{"name", design.name}, {"design", design_record(design)}}));
    return 0;
  }
  if (arguments.has("set"))
    throw InputError("--set needs a design: ringvp designs DESIGN --set ...");
  Table table({"<design", "n", "q", "<description"});
  const json::array rows = bundled_designs_record();
  for (const json::value& row : rows) {
    const json::value& ring = row.at("design").at("ring");
    table.add({row.at("name").as_string().c_str(), json::serialize(ring.at("n")),
               json::serialize(ring.at("q")), row.at("description").as_string().c_str()});
  }
  results.publish(table.text(), json_report({{"rows", rows}}));
  return 0;
}

}  // namespace

Command designs_command() {
  return {"designs",
          "[DESIGN]",
          "List the bundled designs, or print one in full as TOML.",
          describe_keys(),
          {{"design", "DESIGN", "The design to print."},
           shared_option("set"),
           shared_option("json"),
           shared_option("quiet")},
          {"ringvp designs", "ringvp designs approx-3 --set ring.q=1024 > mine.toml"},
          show_designs};
}

}  // namespace ringvp::platform
