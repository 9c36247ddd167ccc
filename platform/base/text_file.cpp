#include "platform/base/text_file.h"

#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "platform/base/input_error.h"
#include "platform/base/protected_files.h"

namespace ringvp {
namespace {

const char* wide_encoding(const std::string& bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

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
  if (unread != 0) return false;
  bytes.assign(text.data(), to);
  return true;
}

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

std::string read_file(const std::string& path, std::size_t limit_mib) {
  const std::unique_ptr<std::FILE, Close> file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw InputError("cannot read {}: {}", path, std::strerror(errno));
  note_input(path);
  struct stat status{};
  fstat(fileno(file.get()), &status);
  const std::size_t limit = limit_mib << 20;
  const auto too_large = [&] {
    return InputError("{} is larger than the limit of {} MiB", path, limit_mib);
  };
  if (static_cast<std::size_t>(status.st_size) > limit) throw too_large();
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 65536> chunk;
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    if (bytes.size() + count > limit) throw too_large();
    bytes.append(chunk.data(), count);
  }
  if (std::ferror(file.get()) != 0) {
    throw InputError("cannot read {}: {}", path, std::strerror(errno));
  }
  return bytes;
}

std::string read_text(const std::string& path, std::size_t limit_mib) {
  std::string text = read_file(path, limit_mib);
  if (const char* encoding = wide_encoding(text)) {
    if (!convert(text, encoding)) throw InputError("{} is not valid {}", path, encoding);
  } else if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; }) &&
             !convert(text, "UTF-8")) {
    convert(text, "WINDOWS-1252");
  }
  if (text.find('\0') != std::string::npos) throw InputError("{} is not a text file", path);
  std::size_t kept = 0;
  for (std::size_t i = text.starts_with("\xef\xbb\xbf") ? 3 : 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

}  // namespace ringvp
