#include "platform/base/text_variants.h"

#include <iconv.h>
#include <strings.h>
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

// Converts to UTF-8 in place, or leaves the bytes and returns false.
bool convert(std::string& bytes, const char* encoding) {
  std::string text(bytes.size() * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return false;
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread == 0) bytes.assign(text.data(), to);
  return unread == 0;
}

const char* wide_encoding(const std::string& bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

// The end of the comment or string that starts at `i`, or else of that one character.
std::size_t end_of_token(std::string_view text, std::size_t i) {
  const char mark = text[i];
  if (mark == '#') return std::min(text.find('\n', i), text.size());
  if (mark != '"' && mark != '\'') return i + 1;
  const std::string triple(3, mark);
  const std::string quotes = text.substr(i).starts_with(triple) ? triple : std::string{mark};
  for (i += quotes.size(); i < text.size() && !text.substr(i).starts_with(quotes); ++i) {
    if (mark == '"' && text[i] == '\\') ++i;
  }
  // A long string may end in quotes of its own.
  return std::min(quotes == triple ? text.find_first_not_of(mark, i) : i + 1, text.size());
}

}  // namespace

std::string as_utf8(std::string bytes, const std::string& path) {
  if (const char* encoding = wide_encoding(bytes)) {
    if (!convert(bytes, encoding)) throw InputError("{} is not valid {}", path, encoding);
  } else if (std::ranges::any_of(bytes, [](char c) { return (c & 0x80) != 0; }) &&
             !convert(bytes, "UTF-8")) {
    convert(bytes, "WINDOWS-1252");
  }
  if (bytes.find('\0') != std::string::npos) throw InputError("{} is not a text file", path);
  if (bytes.starts_with("\ufeff")) bytes.erase(0, 3);
  if (bytes.find('\r') == std::string::npos) return bytes;
  boost::replace_all(bytes, "\r\n", "\n");
  std::ranges::replace(bytes, '\r', '\n');
  return bytes;
}

std::string as_standard_toml(std::string text, const std::string& path) {
  // The parser bounds nested values, but recurses once for each part of a dotted key.
  constexpr unsigned kMostParts = 32;
  unsigned parts = 1;
  char previous = '\n';
  for (std::size_t i = 0; i < text.size(); i = end_of_token(text, i)) {
    if (std::string_view(text).substr(i).starts_with("\u00a0")) text[i] = text[i + 1] = ' ';
    if (text[i] == ' ' || text[i] == '\t') continue;
    if (previous == '=') {
      for (const std::string_view word : {"true", "false", "0x"}) {
        if (strncasecmp(&text[i], word.data(), word.size()) == 0) word.copy(&text[i], word.size());
      }
    }
    previous = text[i];
    if (previous == '\n' || previous == ',' || previous == '=') parts = 1;
    if (previous != '.' || ++parts <= kMostParts) continue;
    throw InputError("{}:{}: a key has more than {} parts", path,
                     1 + std::count(text.data(), &text[i], '\n'), kMostParts);
  }
  return text;
}

}  // namespace ringvp::platform
