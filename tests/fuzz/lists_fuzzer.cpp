// Any command list. It must end, and change nothing in RAM but the buffers that it may write.
#include <cstring>

#include "models/accelerators/controller/list_step.h"
#include "models/accelerators/controller/registers.h"
#include "models/cpu/address_range.h"
#include "tests/fuzz/accelerator_bench.h"
#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {
namespace {

namespace controller = models::regs::controller;
using models::regs::ListAction;

// The list comes first in RAM, and each buffer has room of this size after it.
constexpr std::uint32_t kRoom = 0x800, kBuffers = 6, kMostSteps = 64;

// These three favour what a step may have, since the first bad one ends the list.
std::uint32_t any_place(Choices& choices) {
  const std::uint8_t kind = choices.byte();
  if (kind >= 240) return choices.word();
  return kind % 40 << 24 | (kind < 120 ? 0 : choices.byte() * (kind < 200 ? 4 : 1));
}

std::uint16_t any_size(Choices& choices) {
  const std::uint8_t kind = choices.byte();
  if (kind >= 240) return kind == 255 ? models::ListStep::kTheRest : choices.word();
  return kind < 128 ? kind % 32 : 4 * (kind - 128);
}

models::ListStep any_step(Choices& choices) {
  const std::uint8_t action = choices.byte();
  models::ListStep step{static_cast<std::uint8_t>(action < 240 ? 1 + action % 8 : choices.byte()),
                        choices.byte(), any_size(choices)};
  const auto kind = static_cast<ListAction>(step.action);
  const bool writes = kind == ListAction::copy || kind == ListAction::squeeze;
  const bool reads = kind == ListAction::copy || kind == ListAction::absorb;
  if (kind != ListAction::absorb && action < 200) step.command %= 16;
  step.first = writes ? any_place(choices) : choices.word() & (action < 120 ? 0x1f1f'1f1f : ~0U);
  step.second = reads ? any_place(choices) : action < 160 ? choices.byte() % 32 : choices.word();
  return step;
}

void write_register(AcceleratorBench& bench, std::uint32_t offset, std::uint32_t value) {
  const Cycles now = bench.context.clock.now();
  const std::span bytes(reinterpret_cast<std::uint8_t*>(&value), sizeof value);
  bench.port.transfer({controller::base + offset, bytes, true, now, now});
  sc_core::wait(bench.context.clock.duration(2));
}

}  // namespace

void fuzz(Choices choices) {
  static const std::vector<AcceleratorBench*> benches = AcceleratorBench::make(
      {{"signed", "ring.n=16", "controller.lists=true"},
       {"ntt-256", "ring.n=32", "controller.lists=true", "bus.width_bits=128"},
       {"ml-kem-512", "scheme.partition=offload", "keccak.rounds_per_cycle=2"},
       {"ml-dsa-44", "multiplier.lanes=4"}});
  AcceleratorBench& bench = *choices.one_of(benches);
  const std::span<std::uint8_t> ram = bench.ram.bytes();
  const std::uint8_t writable = choices.byte();
  std::array<models::AddressRange, kBuffers> buffers;
  for (std::uint32_t i = 0; i < kBuffers; ++i) {
    const std::uint8_t shape = choices.byte();
    buffers[i] = {(1 + i) * kRoom + (shape < 224 ? 0 : shape % 4), kRoom - 4 - shape * 7U};
  }
  std::uint32_t steps = 0;
  for (; steps < kMostSteps && !choices.empty(); ++steps) {
    const models::ListStep step = any_step(choices);
    std::memcpy(&ram[steps * sizeof step], &step, sizeof step);
  }
  std::vector<std::uint8_t> expected(ram.begin(), ram.end());

  bench.exercise([&] {
    for (std::uint32_t i = 0; i < kBuffers; ++i) {
      write_register(bench, controller::buffer.offset + 4 * i,
                     AcceleratorBench::kRam + buffers[i].first);
      write_register(bench, controller::extent.offset + 4 * i, buffers[i].size);
    }
    write_register(bench, controller::buffers.offset, kBuffers | writable << 8);
    write_register(bench, controller::list.offset, AcceleratorBench::kRam);
    write_register(bench, controller::length.offset, steps);
    write_register(bench, controller::command.offset,
                   static_cast<unsigned>(models::regs::ControllerCommand::list));
  });
  for (std::uint32_t i = 0; i < kBuffers; ++i) {
    if ((writable >> i & 1) == 0) continue;
    std::copy_n(&ram[buffers[i].first], buffers[i].size, &expected[buffers[i].first]);
  }
  require(std::ranges::equal(ram, expected), "a list writes only to its writable buffers");
}

}  // namespace ringvp::platform
