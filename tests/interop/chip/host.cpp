// The memory of chip.sv, and what a debugger would do for it: semihosting, and timing regions.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <random>
#include <string>

namespace {

constexpr std::uint32_t kRamBytes = 1 << 20;

struct Host {
  std::array<char, kRamBytes + 4> ram{};
  std::string arguments;
  std::string last_region;  // The run ends once it has ended so often.
  long executions_left = 1;
  std::map<std::string, long long> beginnings;
  std::mt19937_64 entropy{1};  // NOLINT(bugprone-random-generator-seed): it is the model's seed
  int error = 0;
};

Host& host() {
  static Host only;
  return only;
}

char* at(std::uint32_t address) { return &host().ram[address % kRamBytes]; }

std::int32_t word_at(std::uint32_t address) {
  std::int32_t word = 0;
  std::memcpy(&word, at(address), sizeof word);
  return word;
}

int open_file(const std::string& name, int mode) {
  if (name == ":tt") return dup(mode / 4);
  constexpr std::array kCreation = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND};
  return open(name.c_str(), (mode < 2 ? O_RDONLY : O_RDWR) | kCreation.at(mode / 4), 0644);
}

long call(int operation, std::uint32_t parameters) {
  const auto word = [&](int index) { return word_at(parameters + 4 * index); };
  struct stat status{};
  switch (operation) {
    case 0x01:
      return open_file(at(word(0)), word(1));
    case 0x02:
      return close(word(0));
    case 0x05:
      return word(2) - write(word(0), at(word(1)), word(2));
    case 0x06:
      return word(2) - read(word(0), at(word(1)), word(2));
    case 0x0a:
      return lseek(word(0), word(1), SEEK_SET) < 0 ? -1 : 0;
    case 0x0c:
      return fstat(word(0), &status) == 0 ? status.st_size : -1;
    case 0x0e:
      return std::remove(at(word(0)));
    case 0x0f:
      return std::rename(at(word(0)), at(word(2)));
    case 0x13:
      return host().error;
    case 0x15:
      std::memcpy(at(word(0)), host().arguments.c_str(), host().arguments.size() + 1);
      return 0;
    case 0x18:
      std::exit(parameters == 0x20026 ? 0 : 1);
    default:
      std::fprintf(stderr, "there is no semihosting call %#x\n", operation);
      std::exit(2);
  }
}

}  // namespace

// A semihosting call is three instructions around an ebreak. Three that reach the host by a store
// and a load take their place, as a debugger's breakpoint would.
extern "C" void host_start(const char* image, const char* arguments, const char* last_region) {
  constexpr std::array<std::uint32_t, 3> kCall = {0x01f01013, 0x00100073, 0x40705013};
  constexpr std::array<std::uint32_t, 3> kByStores = {0x00b02223, 0x00a02023, 0x00002503};
  std::ifstream(image, std::ios::binary).read(at(0), kRamBytes);
  for (std::uint32_t address = 0; address < kRamBytes - sizeof kCall; address += 2) {
    if (std::memcmp(at(address), kCall.data(), sizeof kCall) == 0)
      std::memcpy(at(address), kByStores.data(), sizeof kByStores);
  }
  host().arguments = arguments;
  host().last_region.assign(last_region, std::strcspn(last_region, ":"));
  if (const char* colon = std::strchr(last_region, ':'))
    host().executions_left = std::stol(colon + 1);
}

extern "C" int host_load(int address) { return word_at(address); }

extern "C" void host_store(int address, int data, int enables) {
  for (int lane = 0; lane < 4; ++lane) {
    if ((enables >> lane & 1) != 0) *at(address + lane) = static_cast<char>(data >> 8 * lane);
  }
}

extern "C" int host_call(int operation, int parameters) {
  const long result = call(operation, parameters);
  if (result < 0) host().error = errno;
  return static_cast<int>(result);
}

extern "C" int host_entropy() { return static_cast<int>(host().entropy()); }

extern "C" void host_marker(int instruction, int operand, long long cycle) {
  constexpr int kAllButTheSource = ~(31 << 15), kBegin = 0x52102013, kEnd = 0x52202013;
  const int marker = instruction & kAllButTheSource;
  if (marker == kBegin) host().beginnings[at(operand)] = cycle;
  if (marker != kEnd) return;
  std::fprintf(stderr, "region %s %lld\n", at(operand), cycle - host().beginnings.at(at(operand)));
  if (host().last_region == at(operand) && --host().executions_left == 0) std::exit(0);
}
