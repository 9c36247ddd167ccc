#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ringvp::models {

using Value = std::variant<std::int64_t, double, bool, std::string, std::vector<std::string>>;

// The names of an enumeration whose values count up from 0.
template <typename Enum>
std::vector<std::string> names_of() {
  std::vector<std::string> names;
  while (!name_of(static_cast<Enum>(names.size())).empty()) {
    names.emplace_back(name_of(static_cast<Enum>(names.size())));
  }
  return names;
}

// The values of a design's keys, by dotted name. A key that has no meaning in the design is absent.
struct KeyValues : std::map<std::string, Value, std::less<>> {
  [[nodiscard]] unsigned number(std::string_view key, unsigned absent = 0) const {
    return static_cast<unsigned>(get<std::int64_t>(key, absent));
  }
  [[nodiscard]] double real(std::string_view key) const { return get(key, 0.0); }
  [[nodiscard]] bool flag(std::string_view key) const { return get(key, false); }
  [[nodiscard]] std::string word(std::string_view key) const { return get(key, std::string()); }
  // The key's choices must be the names of an enumeration of the register description.
  template <typename Enum>
  [[nodiscard]] Enum choice(std::string_view key) const {
    const std::vector<std::string> names = names_of<Enum>();
    return static_cast<Enum>(std::ranges::find(names, word(key)) - names.begin());
  }

 private:
  template <typename Held>
  [[nodiscard]] Held get(std::string_view key, const Held& absent) const {
    const auto found = find(key);
    return found == end() ? absent : std::get<Held>(found->second);
  }
};

// Why the rest of a design leaves a key no freedom. Without a value the key has no meaning.
struct Fixed {
  std::string reason;
  std::optional<Value> value;
  // Only a value that is inherited from a base gives way. One that is asked for anew stands.
  bool only_if_inherited = false;
};

// One design key. Parsing, checking, help and the manual all come from this.
struct Key {
  enum class Type { integer, power_of_two, real, flag, choice, text, files, parameter, isa };

  std::string name;
  Type type;
  std::string help;
  std::optional<Value> fallback;
  double min = 0;
  double max = 0;
  std::int64_t step = 1;
  std::vector<std::string> choices;
  // These two see only the keys that come before this one. `derive` overrules the fallback.
  std::function<std::optional<Fixed>(const KeyValues&)> fixed;
  std::function<Value(const KeyValues&)> derive;
  // An inherited power of two shrinks to fit when the key of this name is set lower.
  std::string shrinks_with;
};

// This is the `fixed` of a key that belongs to the blocks that compute on polynomials.
inline std::optional<Fixed> unless_accelerated(const KeyValues& values) {
  if (values.word("scheme.partition") != "software") return std::nullopt;
  return Fixed{"the software partition has no accelerators for polynomials"};
}

}  // namespace ringvp::models
