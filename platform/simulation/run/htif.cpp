#include "platform/simulation/run/htif.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>

#include "platform/chip/chip.h"

namespace ringvp::platform {
namespace {

constexpr std::uint64_t kConsoleOutput = 0x0101;  // device 1, command 1
constexpr unsigned kPayloadBits = 48;

}  // namespace

// Firmware that only exits may have a single word, with another variable next to it.
void Htif::connect() {
  const Program& program = simulation_.program();
  const auto tohosts = program.symbols_named("tohost");
  if (tohosts.empty()) return;
  const auto [name, address, size] = tohosts.back();
  if (const auto fromhosts = program.symbols_named("fromhost"); !fromhosts.empty())
    fromhost_ = fromhosts.back();
  tohost_ = address;
  bytes_ = size >= 8 || (size == 0 && fromhost_) ? 8 : 4;
  simulation_.core().watch_stores({tohost_, bytes_});
}

void Htif::set_stored_halves(unsigned halves) {
  if ((halves != 0) != (stored_halves_ != 0)) simulation_.observe_instructions(halves != 0);
  stored_halves_ = halves;
}

void Htif::accessed(const models::MemoryAccess& access) {
  const std::uint32_t offset = access.address - tohost_;
  if (!access.write || offset >= bytes_) return;
  stored_in_interrupt_ = simulation_.core().in_interrupt();
  set_stored_halves(stored_halves_ | 1U << offset / 4);
  if (stored_halves_ == (bytes_ == 8 ? 3 : 1)) serve();
}

// This core stores a command in two halves, in either order, and may leave out one that is zero.
// The second has been left out if the straight run of instructions ends without it.
void Htif::retired(const models::Retired& retired) {
  if (stored_halves_ == 0 || retired.in_interrupt != stored_in_interrupt_) return;
  if (retired.next_pc != retired.pc + models::length_of(retired.bits)) serve();
}

bool Htif::rescues(const Exit& /*exit*/) {
  if (stored_halves_ != 0) serve();
  return simulation_.core().state() == models::Core::State::stopped;
}

void Htif::serve() {
  set_stored_halves(0);
  std::uint64_t command = 0;
  simulation_.peek(tohost_, bytes_of(command).first(bytes_));
  if (command == 0) return;
  const std::uint64_t target = command >> kPayloadBits;
  if (target == 0 && command % 2 == 1) return exit(command >> 1);
  if (target == kConsoleOutput) {
    const char character = static_cast<char>(command);
    console_.write({&character, 1});
    return answer(target << kPayloadBits | 0x100 | (command & 0xff));
  }
  if (command >> 32 == 0 && simulation_.chip().in_ram(command, 4 * sizeof command)) {
    return serve_system_call(command);
  }
  simulation_.warn(
      "refused", fmt::format("a write to tohost is ignored: {:#x} is neither 1 to pass, 2n + 1 to "
                             "fail with n, console output nor the address of a system call",
                             command));
}

// The block holds the call's number and its arguments, and takes its result.
void Htif::serve_system_call(std::uint32_t block) {
  enum : std::uint64_t { kWrite = 64, kExit = 93 };
  std::array<std::uint64_t, 4> fields{};
  simulation_.peek(block, bytes_of(fields));
  const auto [number, first, second, size] = fields;
  const auto address = static_cast<std::uint32_t>(second);  // Firmware may have extended its sign.
  if (number == kExit) return exit(first);
  std::int64_t result = -ENOSYS;
  if (number != kWrite) {
    simulation_.warn("refused",
                     fmt::format("HTIF has no system call {}; it has write and exit", number));
  } else if (first != 1 && first != 2) {
    result = -EBADF;
  } else if (const auto rest = simulation_.chip().memory_from(address); size > rest.size()) {
    result = -EFAULT;
  } else {
    console_.write({reinterpret_cast<const char*>(rest.data()), size}, first == 2);
    result = static_cast<std::int64_t>(size);
  }
  simulation_.poke(block, bytes_of(result));
  answer(1);
  simulation_.stop_if_interrupted();
}

void Htif::exit(std::uint64_t code) {
  simulation_.stop({Exit::Reason::exit, static_cast<int>(code)});
}

void Htif::answer(std::uint64_t value) {
  const auto store = [this](std::uint32_t address, std::span<std::uint8_t> bytes) {
    if (simulation_.chip().in_ram(address, bytes.size())) simulation_.poke(address, bytes);
  };
  std::uint64_t nothing = 0;
  store(tohost_, bytes_of(nothing).first(bytes_));
  if (fromhost_) store(fromhost_->address, bytes_of(value).first(fromhost_->size == 4 ? 4 : 8));
}

}  // namespace ringvp::platform
