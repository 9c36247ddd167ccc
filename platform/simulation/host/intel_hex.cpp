#include "platform/simulation/host/intel_hex.h"

#include <numeric>
#include <sstream>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

enum RecordType : std::uint8_t { kData, kEnd, kSegment, kSegmentStart, kUpperHalf, kStart };

struct Record {
  std::uint8_t type;
  std::uint32_t offset;
  std::string data;
};

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

// A record is a colon and, in hexadecimal, a length, an offset, a type, the data and a checksum.
Record record_of(std::string_view line) {
  constexpr std::size_t kFrameBytes = 5;
  if (!line.starts_with(':')) throw InputError("a record of Intel HEX starts with a colon");
  const std::string bytes = from_hex(line.substr(1)).value_or("");
  if (bytes.empty()) throw InputError("pairs of hexadecimal digits must follow the colon");
  if (bytes.size() != kFrameBytes + big_endian(bytes.substr(0, 1)))
    throw InputError("the record is not as long as it says");
  if (std::accumulate(bytes.begin(), bytes.end(), 0) % 256 != 0)
    throw InputError("the record's checksum is wrong");
  Record record{static_cast<std::uint8_t>(bytes[3]), big_endian(bytes.substr(1, 2)),
                bytes.substr(4, bytes.size() - kFrameBytes)};
  constexpr std::size_t kDataBytes[] = {0, 0, 2, 4, 2, 4};
  if (record.type > kStart ||
      (record.type != kData && record.data.size() != kDataBytes[record.type])) {
    throw InputError("there is no record of type {} with {} bytes", record.type,
                     record.data.size());
  }
  return record;
}

void add_data(IntelHex& hex, std::uint64_t address, const std::string& data) {
  constexpr std::size_t kMostRuns = 65536;
  const std::uint64_t end = address + data.size();
  if (end > std::uint64_t{1} << 32) throw InputError("the data goes past the last address");
  const auto after = hex.runs.lower_bound(address);
  const auto before = after == hex.runs.begin() ? hex.runs.end() : std::prev(after);
  const std::uint64_t free = before == hex.runs.end() ? 0 : before->first + before->second.size();
  if (address < free || (after != hex.runs.end() && after->first < end))
    throw InputError("the data at {:#010x} overlaps an earlier record's", address);
  const bool goes_on = before != hex.runs.end() && address == free;
  (goes_on ? before->second : hex.runs[address]) += data;
  if (hex.runs.size() > kMostRuns) throw InputError("the data has more than {} gaps", kMostRuns);
}

}  // namespace

IntelHex parse_intel_hex(const std::string& text, const std::string& path) {
  IntelHex hex;
  std::uint64_t base = 0;
  bool ended = false;
  std::istringstream lines(text);
  unsigned number = 1;
  try {
    for (std::string line; std::getline(lines, line); ++number) {
      // Tools from DOS end their text with Ctrl-Z.
      if (trimmed(line).empty() || trimmed(line) == "\x1a") continue;
      if (ended) throw InputError("more follows the end record; give further images to --load");
      const auto [type, offset, data] = record_of(trimmed(line));
      const std::uint32_t value = type == kData ? 0 : big_endian(data);
      if (type == kData && !data.empty()) add_data(hex, base + offset, data);
      if (type == kSegment || type == kUpperHalf) base = value << (type == kSegment ? 4 : 16);
      if (type == kSegmentStart) hex.entry = (value >> 16 << 4) + (value & 0xffff);
      if (type == kStart) hex.entry = value;
      ended = type == kEnd;
    }
  } catch (const InputError& error) {
    throw InputError("{}:{}: {}", path, number, error.what());
  }
  if (hex.runs.empty()) throw InputError("{} has no data to load", path);
  if (!ended) throw InputError("{} is truncated: it lacks the end record", path);
  return hex;
}

}  // namespace ringvp::platform
