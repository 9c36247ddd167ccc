#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ringvp::platform {

// `type (arguments) { ... }` in a Liberty file. Quotes are gone from every value.
struct LibertyGroup {
  std::string type;
  std::vector<std::string> arguments;
  unsigned line = 0;
  std::map<std::string, std::vector<std::string>, std::less<>> attributes;
  std::vector<LibertyGroup> groups;

  // The attribute's first value; empty if there is none.
  [[nodiscard]] std::string text(std::string_view attribute) const;
  [[nodiscard]] std::string name() const { return arguments.empty() ? "" : arguments[0]; }
  [[nodiscard]] std::vector<const LibertyGroup*> all(std::string_view wanted) const;
  [[nodiscard]] const LibertyGroup* first(std::string_view wanted) const;
};

// The `library` group. Throws InputError, with `path` and the line.
LibertyGroup parse_liberty(std::string_view text, const std::string& path);

}  // namespace ringvp::platform
