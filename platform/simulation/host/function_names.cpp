#include "platform/simulation/host/function_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "platform/base/quoting.h"
#include "platform/base/suggestions.h"

namespace ringvp::platform {
namespace {

using Function = Program::Function;
using Functions = std::vector<const Function*>;

// The name of the function that this one is a specialised copy of, or else its own.
std::string_view original_of(std::string_view name) {
  return name.substr(
      0, std::min({name.find(".constprop."), name.find(".isra."), name.find(".lto_priv.")}));
}

// What stands before the brackets that `name` ends in, or all of it.
std::string_view without_last(std::string_view name, char opening, char closing) {
  if (!name.ends_with(closing)) return name;
  int depth = 0;
  for (std::size_t at = name.size(); at-- != 0;) {
    depth += name[at] == closing ? 1 : name[at] == opening ? -1 : 0;
    if (depth == 0) return name.substr(0, at);
  }
  return name;
}

// Each is shorter than the last by one of: `const`, parameters, template arguments, an ABI tag.
std::array<std::string_view, 5> spellings_of(const Function& function) {
  const std::string_view signature = original_of(function.name);
  const std::string_view unqualified =
      signature.ends_with(") const") ? signature.substr(0, signature.rfind(' ')) : signature;
  const std::string_view name = without_last(unqualified, '(', ')');
  const std::string_view generic = without_last(name, '<', '>');
  return {signature, unqualified, name, generic, without_last(generic, '[', ']')};
}

bool has_symbol(const Function& function, std::string_view name) {
  return name == function.symbol || name == original_of(function.symbol);
}

bool is_called(const Function& function, std::string_view name) {
  return name == function.name || has_symbol(function, name) ||
         std::ranges::count(spellings_of(function), name) != 0;
}

// Namespaces, classes and a template's return type may be left out.
bool ends_in(const Function& function, const std::string& name) {
  return std::ranges::any_of(spellings_of(function), [&](std::string_view whole) {
    return whole.ends_with("::" + name) || whole.ends_with(' ' + name);
  });
}

template <typename Test>
Functions those_that(const Program& program, Test test) {
  Functions found;
  for (const Function& function : program.functions()) {
    if (test(function)) found.push_back(&function);
  }
  return found;
}

std::string file_of(DebugInfo& debug_info, const Function& function) {
  const std::string& unit = debug_info.program().file_of(function);
  if (!unit.empty()) return unit;
  const std::string path = debug_info.definition_of(function.address).file;
  return path.substr(path.rfind('/') + 1);
}

// `file` may begin with as many of its folders as it takes.
bool is_in_file(DebugInfo& debug_info, const Function& function, const std::string& file) {
  return file_of(debug_info, function) == file ||
         ('/' + debug_info.definition_of(function.address).file).ends_with('/' + file);
}

Functions matches(DebugInfo& debug_info, const std::string& name) {
  const Program& program = debug_info.program();
  if (name.starts_with("0x")) {
    char* end = nullptr;
    const std::uint64_t address = std::strtoull(name.c_str(), &end, 16);
    return those_that(program,
                      [&](const Function& f) { return *end == 0 && f.address == address; });
  }
  Functions found = those_that(program, [&](const Function& f) { return is_called(f, name); });
  if (found.empty())
    found = those_that(program, [&](const Function& f) { return ends_in(f, name); });
  const std::size_t colon = name.find(':');
  if (!found.empty() || colon == std::string::npos || colon + 1 == name.size()) return found;
  const std::string inner = name.substr(colon + 1);
  return those_that(program, [&](const Function& f) {
    return (is_called(f, inner) || ends_in(f, inner)) &&
           is_in_file(debug_info, f, name.substr(0, colon));
  });
}

// One list for each function of the source. A static function in a header has a copy in each file
// that uses it, and a specialised copy is static even if its original is not.
std::vector<Functions> by_source(DebugInfo& debug_info, const Functions& functions) {
  std::map<std::string, std::map<unsigned, Functions>> by_name_and_unit;
  std::map<std::uint32_t, const Function*> by_address;
  for (const Function* function : functions) by_address.try_emplace(function->address, function);
  for (const auto& [address, function] : by_address) {
    by_name_and_unit[std::string(original_of(function->name))][function->unit].push_back(function);
  }
  std::vector<Functions> groups;
  for (const auto& [name, units] : by_name_and_unit) {
    std::map<std::string, Functions> by_origin;
    for (const auto& [unit, copies] : units) {
      const bool has_original = std::ranges::count(copies, name, &Function::name) != 0;
      const unsigned home = has_original || !units.contains(0) ? unit : 0;
      for (const Function* copy : copies) {
        const SourcePlace place = debug_info.definition_of(copy->address);
        by_origin[place.file.empty() ? std::to_string(home)
                                     : fmt::format("{}:{}", place.file, place.line)]
            .push_back(copy);
      }
    }
    for (auto& [origin, group] : by_origin) groups.push_back(std::move(group));
  }
  return groups;
}

// The plainest name that stands for this function alone.
std::string own_name(DebugInfo& debug_info, const Function& function) {
  const std::string signature(original_of(function.name));
  for (const std::string& name : {signature, file_of(debug_info, function) + ':' + signature}) {
    if (!name.starts_with(':') && by_source(debug_info, matches(debug_info, name)).size() == 1) {
      return name;
    }
  }
  return fmt::format("{:#010x}", function.address);
}

// A call of Kem::encrypt must not pass for an execution of a region that is marked "encrypt".
bool may_mean_a_marker(const Program& program, const std::string& name, const Functions& found) {
  return !found.empty() && !has_symbol(*found[0], name) &&
         name.find_first_of(":(") == std::string::npos && program.holds_text(name);
}

std::string how_to_name_each(DebugInfo& debug_info, const std::string& name,
                             const std::vector<Functions>& groups) {
  constexpr std::size_t kMostListed = 8;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(groups.size(), kMostListed); ++i) {
    names.push_back(shell_quoted(own_name(debug_info, *groups[i][0])));
  }
  if (groups.size() > kMostListed) names.emplace_back("the like");
  return fmt::format("{} has {} functions called '{}'; name one as {}", debug_info.program().path(),
                     groups.size(), name, alternatives(names));
}

}  // namespace

NamedFunction find_function(DebugInfo& debug_info, const std::string& name) {
  const Functions found = matches(debug_info, name);
  if (found.size() > 1) {
    const std::vector<Functions> groups = by_source(debug_info, found);
    if (groups.size() > 1) return {.ambiguity = how_to_name_each(debug_info, name, groups)};
  }
  if (may_mean_a_marker(debug_info.program(), name, found)) {
    return {.ambiguity = fmt::format("'{}' may be a marker's name in {}; name the function as {}",
                                     name, debug_info.program().path(),
                                     shell_quoted(own_name(debug_info, *found[0])))};
  }
  NamedFunction named;
  for (const Function* function : found) named.entries.push_back(function->address);
  return named;
}

}  // namespace ringvp::platform
