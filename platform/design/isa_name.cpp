#include "platform/design/isa_name.h"

#include <boost/algorithm/string/split.hpp>
#include <set>

namespace ringvp::platform {

std::string name_of(models::Isa isa) {
  std::string name = isa.has(models::Extension::a) ? "rv32imac" : "rv32imc";
  for (const models::Extension extension : models::kExtensions) {
    if (extension != models::Extension::a && isa.has(extension))
      name.append("_").append(models::name_of(extension));
  }
  return name;
}

std::optional<models::Isa> isa_named(std::string_view name) {
  constexpr std::string_view kStart = "rv32i";
  if (!name.starts_with(kStart)) return std::nullopt;
  name.remove_prefix(kStart.size());
  // Single letters come first, and need nothing between them.
  const std::size_t first_word = std::min(name.find('z'), name.size());
  std::set<std::string> parts;
  boost::split(parts, name.substr(first_word), [](char letter) { return letter == '_'; });
  for (const char letter : name.substr(0, first_word)) parts.emplace(1, letter);

  if (parts.erase("m") == 0 || parts.erase("c") == 0) return std::nullopt;
  if (parts.erase("b") != 0) parts.insert({"zba", "zbb", "zbs"});
  for (const char* idle : {"", "_", "zicsr", "zifencei"}) parts.erase(idle);
  models::Isa isa;
  for (const models::Extension extension : models::kExtensions) {
    if (parts.erase(std::string(models::name_of(extension))) != 0) isa = isa.with(extension);
  }
  return parts.empty() ? std::optional(isa) : std::nullopt;
}

}  // namespace ringvp::platform
