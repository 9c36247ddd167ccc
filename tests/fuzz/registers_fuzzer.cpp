// Any accesses, at any times, to the accelerators of several designs. Every operation must end,
// and polynomial RAM must hold only values below q.
#include "models/bus/bus_port.h"
#include "models/bus/memory.h"
#include "models/subsystem/bundled_blocks.h"
#include "models/subsystem/subsystem.h"
#include "platform/design/design.h"
#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {
namespace {

constexpr std::uint32_t kRam = 0x8000'0000;
constexpr std::uint32_t kRamBytes = 0x1000;

class Bench : public sc_core::sc_module {
 public:
  Bench(const sc_core::sc_module_name& name, const Design& design)
      : sc_module(name),
        ring_(design.ring),
        subsystem_("blocks", context_, design, design.blocks, 1, router_) {
    port_.socket.bind(router_.in);
    router_.map(kRam, kRamBytes).bind(ram_.socket);
    sc_core::sc_spawn_options thread;
    thread.set_stack_size(2 << 20);
    sc_core::sc_spawn([this] { serve(); }, "serve", &thread);
  }

  void exercise(Choices choices) {
    choices_ = choices;
    started_.notify(sc_core::SC_ZERO_TIME);
    sc_core::sc_start();
    for (const auto& block : subsystem_.blocks()) require(!block->busy(), "operations end");
    for (unsigned slot = 0; slot < models::PolyRam::kFirstByteSlot; ++slot) {
      for (const models::Coefficient value : subsystem_.polyram().polynomial(slot)) {
        require(value < ring_.q, "polynomial RAM holds only values below q");
      }
    }
  }

 private:
  [[noreturn]] void serve() {
    while (true) {
      sc_core::wait(started_);
      while (!choices_.empty()) act();
    }
  }

  void act() {
    const std::uint8_t action = choices_.byte();
    std::uint32_t value = any_value();
    const std::uint32_t address = any_address();
    const std::span bytes(reinterpret_cast<std::uint8_t*>(&value),
                          action < 240 ? 4 : 1 + action % 2);
    const Cycles now = context_.clock.now();
    if (action % 16 == 15) {
      port_.debug(address, bytes, action > 127);
    } else {
      port_.transfer({address, bytes, action % 16 < 13, now, now});
    }
    sc_core::wait(context_.clock.duration(action % 8 == 7 ? 2 + choices_.byte() : 2));
    if (action % 8 == 6) subsystem_.schedule().catch_up(context_.clock.now());
  }

  std::uint32_t any_address() {
    const std::uint8_t place = choices_.byte();
    const std::uint32_t block =
        models::bundled_blocks()[place % models::bundled_blocks().size()].device.base;
    if (place < 128) return block + 4 * (place / 4 % 17 + choices_.byte() % 2 * 17);
    if (place < 160) return block + models::regs::accelerator::command.offset;
    if (place < 192) return block + 0x100 + 4 * choices_.byte();
    if (place < 240)
      return models::regs::polyram::base + place % 32 * models::PolyRam::kSlotBytes +
             choices_.byte();
    return kRam + 4 * choices_.byte();
  }

  std::uint32_t any_value() {
    const std::uint8_t kind = choices_.byte();
    if (kind < 160) return kind < 96 ? kind % 6 : kind % 24;
    if (kind < 224) return kRam + (kind - 160) * 64;
    return kind < 240 ? any_address() : choices_.word();
  }

  models::DeviceListener listener_;
  models::Context context_{models::Clock(), listener_};
  models::Ring ring_;
  models::Router router_{"router"};
  models::BusPort port_{"port", context_, "test", 32};
  models::Memory ram_{"ram", context_, kRamBytes, 0};
  models::Subsystem subsystem_;
  Choices choices_{""};
  sc_core::sc_event started_;
};

std::vector<Bench*> make_benches() {
  const std::vector<std::vector<std::string>> designs = {
      {"schoolbook", "ring.n=16", "controller.shares=2", "keccak.rounds_per_cycle=2"},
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
      {"ml-dsa-44"}};
  std::vector<Bench*> benches;
  for (const std::vector<std::string>& words : designs) {
    Settings settings;
    for (const std::string& word : std::span(words).subspan(1)) {
      settings.push_back(parse_setting(word));
    }
    benches.push_back(
        new Bench(sc_core::sc_gen_unique_name("bench"), resolve(read_design(words[0]), settings)));
  }
  sc_core::sc_start();
  return benches;
}

}  // namespace

// SystemC elaborates once, so a bench keeps what earlier inputs left in it.
void fuzz(Choices choices) {
  static const std::vector<Bench*> benches = make_benches();
  Bench* bench = choices.one_of(benches);
  bench->exercise(choices);
}

}  // namespace ringvp::platform
