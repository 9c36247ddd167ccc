// Any accesses, at any times, to the accelerators of several designs.
#include "models/subsystem/bundled_blocks.h"
#include "tests/fuzz/accelerator_bench.h"
#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {
namespace {

constexpr std::uint32_t kRam = AcceleratorBench::kRam;

std::uint32_t any_address(Choices& choices) {
  const std::uint8_t place = choices.byte();
  const std::uint32_t block =
      models::bundled_blocks()[place % models::bundled_blocks().size()].device.base;
  if (place < 128) return block + 4 * (place / 4 % 17 + choices.byte() % 2 * 17);
  if (place < 160) return block + models::regs::accelerator::command.offset;
  if (place < 192) return block + 0x100 + 4 * choices.byte();
  if (place < 240)
    return models::regs::polyram::base + place % 32 * models::PolyRam::kSlotBytes + choices.byte();
  return kRam + 4 * choices.byte();
}

std::uint32_t any_value(Choices& choices) {
  const std::uint8_t kind = choices.byte();
  if (kind < 160) return kind < 96 ? kind % 6 : kind % 24;
  if (kind < 224) return kRam + (kind - 160) * 64;
  return kind < 240 ? any_address(choices) : choices.word();
}

void act(AcceleratorBench& bench, Choices& choices) {
  const std::uint8_t action = choices.byte();
  std::uint32_t value = any_value(choices);
  const std::uint32_t address = any_address(choices);
  const std::span bytes(reinterpret_cast<std::uint8_t*>(&value), action < 240 ? 4 : 1 + action % 2);
  const Cycles now = bench.context.clock.now();
  if (action % 16 == 15) {
    bench.port.debug(address, bytes, action > 127);
  } else {
    bench.port.transfer({address, bytes, action % 16 < 13, now, now});
  }
  sc_core::wait(bench.context.clock.duration(action % 8 == 7 ? 2 + choices.byte() : 2));
  if (action % 8 == 6) bench.subsystem.schedule().catch_up(bench.context.clock.now());
}

}  // namespace

void fuzz(Choices choices) {
  static const std::vector<AcceleratorBench*> benches = AcceleratorBench::make(
      {{"schoolbook", "ring.n=16", "controller.shares=2", "keccak.rounds_per_cycle=2"},
       {"schoolbook", "ring.n=32", "ring.q=65535", "scheme.accelerate=decrypt"},
       {"signed", "ring.n=24", "multiplier.lanes=16", "bus.width_bits=256", "sampler.lanes=16"},
       {"approx-3", "ring.n=16", "ring.q=64", "ram.wait_states=3"},
       {"binary-256", "ring.n=16"},
       {"binary-shift-256", "ring.n=16", "ring.q=251"},
       {"fft-128", "ring.n=16"},
       {"ntt-256", "ring.n=16", "multiplier.lanes=2"},
       {"schoolbook", "ring.n=16", "controller.lists=true"},
       {"ml-kem-512"},
       {"ml-kem-512", "scheme.partition=offload"},
       {"ml-dsa-44"}});
  AcceleratorBench& bench = *choices.one_of(benches);
  bench.exercise([&] {
    while (!choices.empty()) act(bench, choices);
  });
}

}  // namespace ringvp::platform
