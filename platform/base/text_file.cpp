#include "platform/base/text_file.h"

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "platform/base/input_error.h"
#include "platform/base/protected_files.h"
#include "platform/base/text_variants.h"

namespace ringvp::platform {
namespace {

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
  return as_utf8(read_file(path, limit_mib), path);
}

}  // namespace ringvp::platform
