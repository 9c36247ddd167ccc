#include "platform/workflows/study/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include <boost/crc.hpp>
#include <cstring>
#include <fstream>
#include <random>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kChecksumLength = 9;  // with its space

std::string checksum(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x} ", crc.checksum());
}

}  // namespace

Journal::~Journal() {
  if (own_file_ >= 0) close(own_file_);
}

void Journal::refresh() {
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    if (entry.path().extension() != ".rows") continue;
    auto& [name, scanned] = *scanned_.try_emplace(entry.path()).first;
    std::ifstream file(name, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(scanned));
    // A last line without its end may still be growing.
    for (std::string line; std::getline(file, line) && !file.eof(); scanned += line.size() + 1) {
      const std::size_t space = line.find(' ', kChecksumLength);
      if (space == std::string::npos) continue;
      if (!line.starts_with(checksum(std::string_view(line).substr(kChecksumLength)))) continue;
      places_[line.substr(kChecksumLength, space - kChecksumLength)] = {&name, scanned + space + 1};
    }
  }
}

std::string Journal::read(const std::string& key) const {
  const Place& place = places_.at(key);
  std::ifstream file(*place.file, std::ios::binary);
  std::string text;
  if (!std::getline(file.seekg(static_cast<std::streamoff>(place.offset)), text)) {
    throw InputError("cannot read {}", *place.file);
  }
  return text;
}

void Journal::append(const std::string& key, std::string_view text) {
  if (own_file_ < 0) {
    std::random_device entropy;
    const auto path = folder_ / fmt::format("{:08x}{:08x}.rows", entropy(), entropy());
    own_file_ = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  const std::string entry = fmt::format("{} {}", key, text);
  const std::string line = checksum(entry) + entry + '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t written = own_file_ < 0 ? -1 : write(own_file_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) {
      throw InputError("cannot write in {}: {}. Finished points are kept: the same command resumes",
                       folder_.string(), std::strerror(errno));
    }
    rest.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

}  // namespace ringvp::platform
