// Any bytes as a program: stepping, cached blocks and translated code must end in the same state.
#include <cstring>
#include <vector>

#include "models/cpu/core.h"
#include "platform/simulation/debug/disassemble.h"
#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {
namespace {

constexpr std::uint32_t kBase = 0x8000'0000;
constexpr std::uint32_t kMemoryBytes = 2048;
constexpr Cycles kCycles = 3000;

enum class Engine { stepping, interpreter, translator };

models::CpuVariant variant_of(std::uint8_t options) {
  using enum models::Extension;
  return {(options & 32) != 0 ? models::Isa{} : models::Isa{a, zba, zbb, zbs}, (options & 64) != 0};
}

// A core with nothing but memory. It goes on behind an instruction that traps.
class BareCore : models::Devices, models::CpuEnvironment {
 public:
  BareCore(std::string_view program, Engine engine, std::uint8_t options)
      : core_(*this, *this,
              {(options & 1) != 0, engine == Engine::translator, 0, variant_of(options)}),
        length_(program.size()) {
    std::ranges::copy(program, memory_.begin());
    core_.attach({.ram = {memory_.data(), kBase, kMemoryBytes, options / 2U % 3, options >= 128}});
    core_.set_observed(engine == Engine::stepping);
    core_.set_pc(kBase);
    for (unsigned i = 1; i < 32; ++i) core_.set_x(i, i % 4 == 3 ? i - 16 : kBase + 66 * i);
  }

  std::vector<std::uint64_t> final_state() {
    while (core_.now() < kCycles && core_.state() != models::Core::State::stopped) {
      core_.wake();
      core_.run(kCycles);
    }
    std::vector<std::uint64_t> state(kMemoryBytes / 8);
    std::memcpy(state.data(), memory_.data(), kMemoryBytes);
    state.insert(state.end(), {core_.pc(), core_.now(), core_.instructions()});
    for (unsigned i = 0; i < 32; ++i) state.push_back(core_.x(i));
    for (const traces::Probe* probe : {&core_.probe(), &core_.ram_probe()}) {
      state.insert(state.end(), probe->counts().begin(), probe->counts().end());
    }
    return state;
  }

 private:
  std::optional<Cycles> access(models::MemoryAccess& /*access*/, Cycles /*at*/) override {
    return std::nullopt;
  }
  std::uint64_t mtime(Cycles at) override { return at; }
  void nothing_to_wake() override {}
  void unhandled(const models::Trap& trap) override {
    if (++traps_ > 64) core_.stop();
    core_.set_pc(trap.pc + 2 - kBase < length_ ? trap.pc + 2 : kBase);
  }

  std::vector<std::uint8_t> memory_ = std::vector<std::uint8_t>(kMemoryBytes);
  models::Core core_;
  std::size_t length_;
  unsigned traps_ = 0;
};

}  // namespace

void fuzz(Choices choices) {
  const std::uint8_t options = choices.byte();
  const std::string_view program = choices.take(kMemoryBytes);
  for (Choices words(program); !words.empty();) {
    require(!disassemble(words.word(), kBase).empty(), "every word has a disassembly");
  }
  const auto expected = BareCore(program, Engine::stepping, options).final_state();
  require(BareCore(program, Engine::interpreter, options).final_state() == expected,
          "cached blocks do what stepping does");
  require(BareCore(program, Engine::translator, options).final_state() == expected,
          "translated code does what stepping does");
}

}  // namespace ringvp::platform
