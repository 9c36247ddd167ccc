#include "tests/fuzz/firmware_reader.h"

#include <array>
#include <cstdarg>
#include <cstdio>
#include <exception>
#include <list>
#include <vector>

#include "tests/fuzz/fuzzing.h"

extern "C" {
#include <ringvp/design.h>
#include <ringvp/random.h>

#include "program/operand.h"
#include "semihost.h"
}

namespace {

struct Refusal : std::exception {};

constexpr struct ringvp_design kDesign = {.n = 4, .q = 7681};
std::string_view unread;

std::list<std::vector<std::uint16_t>>& allocations() {
  static std::list<std::vector<std::uint16_t>> all;
  return all;
}

}  // namespace

extern "C" {

int sys_semihost_open(const char* /*path*/, int /*mode*/) { return 1; }
int sys_semihost_close(int /*handle*/) { return 0; }
uintptr_t sys_semihost_flen(int /*handle*/) { return unread.size(); }
int sys_semihost_errno() { return 0; }
uintptr_t sys_semihost_read(int /*handle*/, void* bytes, size_t count) {
  const std::size_t moved = unread.copy(static_cast<char*>(bytes), count);
  unread.remove_prefix(moved);
  return count - moved;
}

const struct ringvp_design* ringvp_design() { return &kDesign; }
void* allocate(size_t bytes) { return allocations().emplace_back(bytes / 2).data(); }
void ringvp_random(void* /*bytes*/, size_t /*count*/) {}
void put_character(output* /*output*/, char /*character*/) {}
void put_number(output* /*output*/, int32_t /*number*/) {}

void refuse(const char* format, ...) {  // NOLINT(modernize-avoid-variadic-functions): it is C's
  std::array<char, 256> message;
  va_list values;
  va_start(values, format);
  std::vsnprintf(message.data(), message.size(), format, values);
  va_end(values);
  throw Refusal{};
}
}

void ringvp::platform::read_as_firmware(std::string_view text, bool hexadecimal) {
  unread = text;
  allocations().clear();
  const operand form = hexadecimal ? byte_string("a message", 8) : polynomials("a key", 2, 3);
  try {
    read_operand("input", &form);
  } catch (const Refusal&) {
    return;
  }
  for (const std::uint16_t value : allocations().back()) {
    require(hexadecimal || value < kDesign.q, "a coefficient that was read is below q");
  }
}
