#include "platform/base/text_file.h"

#include <sys/stat.h>
#include <zlib.h>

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
  void operator()(gzFile file) const { gzclose(file); }
};

InputError too_large(const std::string& path, std::size_t limit_mib) {
  return InputError("{} is larger than the limit of {} MiB", path, limit_mib);
}

// `read` fills a buffer and gives how much it put there.
template <typename Read>
std::string read_all(const std::string& path, std::size_t limit_mib, Read read) {
  note_input(path);
  struct stat status{};
  stat(path.c_str(), &status);
  const std::size_t limit = limit_mib << 20;
  if (static_cast<std::size_t>(status.st_size) > limit) throw too_large(path, limit_mib);
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 65536> chunk;
  while (const std::size_t count = read(chunk.data(), chunk.size())) {
    if (bytes.size() + count > limit) throw too_large(path, limit_mib);
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit_mib) {
  const std::unique_ptr<std::FILE, Close> file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw InputError("cannot read {}: {}", path, std::strerror(errno));
  std::string bytes = read_all(path, limit_mib, [&](char* buffer, std::size_t size) {
    return std::fread(buffer, 1, size, file.get());
  });
  if (std::ferror(file.get()) != 0) {
    throw InputError("cannot read {}: {}", path, std::strerror(errno));
  }
  return bytes;
}

std::string read_text(const std::string& path, std::size_t limit_mib) {
  return as_utf8(read_file(path, limit_mib), path);
}

std::string read_gzipped_text(const std::string& path, std::size_t limit_mib) {
  const std::unique_ptr<gzFile_s, Close> file(gzopen(path.c_str(), "rbe"));
  if (!file) throw InputError("cannot read {}: {}", path, std::strerror(errno));
  std::string bytes = read_all(path, limit_mib, [&](char* buffer, std::size_t size) {
    return gzfread(buffer, 1, size, file.get());
  });
  int error = Z_OK;
  const char* path_and_cause = gzerror(file.get(), &error);
  if (error != Z_OK) throw InputError("cannot read {}", path_and_cause);
  return as_utf8(std::move(bytes), path);
}

}  // namespace ringvp::platform
