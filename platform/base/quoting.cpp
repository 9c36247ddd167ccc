#include "platform/base/quoting.h"

#include <fmt/core.h>
#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>

namespace ringvp::platform {
namespace {

// Gives the bytes of the printable UTF-8 character that starts the text, or 0 if there is none.
std::size_t character_length(std::string_view text) {
  const char* end = text.data();
  const char32_t code =
      boost::locale::utf::utf_traits<char>::decode(end, text.data() + text.size());
  const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool is_character = code <= 0x10ffff && code != 0xfffe && code != 0xffff;
  return is_character && !is_control ? end - text.data() : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0) safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    safe += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string shell_quoted(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace ringvp::platform
