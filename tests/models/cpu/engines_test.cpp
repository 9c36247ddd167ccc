#include <fstream>
#include <random>
#include <string>

#include "models/cpu/core.h"
#include "models/cpu/log_toggles.h"
#include "tests/models/cpu/random_program.h"
#include "tests/support/vector_targets.h"

namespace ringvp::models::test {
namespace {

constexpr unsigned kSeedsInRam = 200;  // Later ones run from flash.

enum class Engine { steps, interpreter, translator };

CpuVariant variant_of(unsigned seed) {
  using enum Extension;
  const Isa isa = seed % 11 == 0 ? Isa{} : seed % 11 == 1 ? Isa{zbb} : Isa{a, zba, zbb, zbs};
  return {isa, seed / 4 % 2 == 1};
}

// Sums up the core's signals cycle by cycle, each with a random weight.
class WeightedSums : public traces::ProbeListener {
 public:
  explicit WeightedSums(unsigned seed) {
    std::ranges::generate(weights_, [random = std::mt19937(seed)]() mutable { return random(); });
  }

  void change(const traces::Probe& /*probe*/, std::size_t signal, Cycles at,
              std::uint32_t /*value*/, unsigned amount) override {
    cycles.at(at) += weights_[signal] * amount;
  }
  void chunk(const traces::Probe& /*probe*/, Cycles /*first*/, std::size_t /*count*/) override {}
  void clocked(const traces::Probe& /*probe*/, Cycles /*first*/, Cycles /*count*/) override {}
  [[nodiscard]] bool takes_sums(const traces::Probe& /*probe*/) const override { return true; }
  Sums sums(const traces::Probe& probe, Cycles first, Cycles /*count*/) override {
    ++trails;
    return {{weights_.data(), probe.signals().size()}, &cycles.at(first)};
  }

  std::vector<std::uint32_t> cycles = std::vector<std::uint32_t>(32'000);
  unsigned trails = 0;

 private:
  std::array<std::uint32_t, 64> weights_;
};

// A core with memory, a timer and one device, which notes all that can be seen of it.
class Bench : private Devices, private CpuEnvironment {
 public:
  Bench(unsigned seed, Engine engine, bool counting, bool follows_secrets = false)
      : program_(seed, seed % 3 == 0 ? 48 << 10 : 64 << 10, seed > kSeedsInRam),
        flash_(program_.memory),
        core_(*this, *this, {counting, engine == Engine::translator, seed % 4, variant_of(seed)}) {
    std::mt19937 random(seed);
    const auto wait_states = [&] { return random() % 2 == 0 ? 0U : unsigned(1 + random() % 5); };
    const auto size = static_cast<std::uint32_t>(program_.memory.size());
    for (int i = 0; follows_secrets && i < 2000; ++i) {
      secrets_.store(RandomProgram::kBase + random() % size, 1 + random() % 4,
                     {static_cast<std::uint32_t>(random()), static_cast<std::uint32_t>(i)});
    }
    if (follows_secrets) core_.follow_secrets(flow_);
    core_.attach({.ram = {program_.memory.data(), RandomProgram::kBase, size, wait_states(),
                          random() % 2 == 0},
                  .flash = {flash_.data(), RandomProgram::kFlash,
                            seed % 5 == 0 && seed <= kSeedsInRam ? 0 : size, wait_states(), true}});
    core_.confine_stack({});
    core_.set_observed(engine == Engine::steps);
    core_.csrs().write(0x305, RandomProgram::kBase + RandomProgram::kHandler, {}, {});
    core_.csrs().write(0x304, ~0U, {}, {});
    core_.csrs().write(0x300, ~0U, {}, {});
    core_.set_pc(RandomProgram::kBase + RandomProgram::kHandler);
  }

  // The timer fires at the same cycles whatever the quantum is.
  void run(Cycles cycles, Cycles quantum) {
    for (Cycles timer = 500; timer < cycles; timer += 1 + timer % 1999) {
      while (core_.now() < timer && core_.state() == Core::State::running) {
        core_.run(std::min(timer, core_.now() + quantum));
      }
      if (core_.state() == Core::State::asleep) core_.wake();
      core_.csrs().set_pending(Interrupt::timer, true);
      note_state();
    }
  }

  [[nodiscard]] Core& core() { return core_; }
  [[nodiscard]] const std::vector<std::uint8_t>& memory() const { return program_.memory; }

  std::vector<std::uint64_t> behaviour;
  std::vector<std::uint64_t> activity;
  unsigned exceptions = 0;
  unsigned secret_uses = 0;

 private:
  void note_state() {
    behaviour.insert(behaviour.end(),
                     {core_.now(), core_.instructions(), core_.pc(),
                      core_.ram_probe().counts()[WireTag<Wire::ram_reads>::signal],
                      core_.ram_probe().counts()[WireTag<Wire::ram_writes>::signal],
                      core_.flash_probe().counts()[WireTag<Wire::flash_reads>::signal]});
    for (unsigned i = 0; i < 32; ++i)
      behaviour.insert(behaviour.end(), {core_.x(i), flow_.x[i].bits});
    for (const traces::Probe* probe : {&core_.probe(), &core_.ram_probe()}) {
      activity.insert(activity.end(), probe->counts().begin(), probe->counts().end());
      for (std::size_t i = 0; i < probe->signals().size(); ++i) activity.push_back(probe->value(i));
    }
  }
  std::optional<Cycles> access(MemoryAccess& access, Cycles at) override {
    if (access.address - (RandomProgram::kDevice - 256) >= 512) return std::nullopt;
    behaviour.insert(behaviour.end(), {at, access.address, access.data});
    if (access.write) core_.csrs().set_pending(Interrupt::timer, false);
    if (!access.write) access.data = at & 0xff;
    return 1;
  }
  std::uint64_t mtime(Cycles at) override { return at; }
  void trapped(const Trap& trap) override {
    behaviour.insert(behaviour.end(), {core_.now(), trap.cause, trap.pc, trap.value});
    if ((trap.cause & Trap::kInterruptBit) == 0) ++exceptions;
  }
  void moves_stack(const Retired& retiring, std::uint32_t to) override {
    behaviour.insert(behaviour.end(), {core_.now(), retiring.pc, to});
    core_.confine_stack({to - 40, to % 2 == 0 ? 80 : 1U << 31});
  }
  void used_secret(SecretUse use) override {
    behaviour.insert(behaviour.end(), {core_.now(), static_cast<unsigned>(use.kind), use.origin});
    ++secret_uses;
  }
  void unhandled(const Trap& /*trap*/) override { core_.stop(); }
  void nothing_to_wake() override { core_.stop(); }

  RandomProgram program_;
  std::vector<std::uint8_t> flash_;
  SecretMap secrets_;
  SecretFlow flow_{secrets_};
  Core core_;
};

}  // namespace

TEST_CASE("Both engines equal single steps, to the cycle and the toggle, at any quantum") {
  constexpr Cycles kCycles = 60'000;
  unsigned rewritten = 0;
  unsigned exceptions = 0;
  for (unsigned seed = 1; seed <= kSeedsInRam + 100; ++seed) {
    Bench definition(seed, Engine::steps, true);
    const std::vector<std::uint8_t> start = definition.memory();
    definition.run(kCycles, 1);
    rewritten += std::equal(&start[0], &start[1024], definition.memory().begin()) ? 0 : 1;
    exceptions += definition.exceptions;
    for (const Engine engine : {Engine::interpreter, Engine::translator}) {
      for (const bool counting : {true, false}) {
        CAPTURE(seed, engine, counting);
        Bench fast(seed, engine, counting);
        fast.run(kCycles, seed % 7 == 0 ? 97 : kCycles);
        REQUIRE((fast.behaviour == definition.behaviour));
        REQUIRE((fast.memory() == definition.memory()));
        if (counting) REQUIRE((fast.activity == definition.activity));
      }
    }
  }
  CHECK(rewritten > 20);
  CHECK(exceptions > 1000);
}

TEST_CASE("A trail puts each toggle in the cycle in which single steps count it") {
  const auto record = [](unsigned seed, Engine engine) {
    std::array<WeightedSums, 3> sums{WeightedSums(1), WeightedSums(2), WeightedSums(3)};
    Bench bench(seed, engine, true);
    bench.core().probe().set_listener(&sums[0]);
    bench.core().ram_probe().set_listener(&sums[1]);
    bench.core().flash_probe().set_listener(&sums[2]);
    bench.run(30'000, seed % 7 == 0 ? 97 : 30'000);
    REQUIRE((sums[0].trails == 0) == (engine == Engine::steps));
    return std::tuple(sums[0].cycles, sums[1].cycles, sums[2].cycles, bench.activity,
                      bench.behaviour);
  };
  for (unsigned seed = kSeedsInRam - 100; seed < kSeedsInRam + 50; ++seed) {
    CAPTURE(seed);
    const auto definition = record(seed, Engine::steps);
    REQUIRE((record(seed, Engine::interpreter) == definition));
    REQUIRE((record(seed, Engine::translator) == definition));
  }
}

TEST_CASE("Cached blocks follow secrets as single steps do") {
  unsigned uses = 0;
  for (unsigned seed = kSeedsInRam - 60; seed < kSeedsInRam + 20; ++seed) {
    CAPTURE(seed);
    Bench definition(seed, Engine::steps, true, true);
    Bench fast(seed, Engine::translator, seed % 2 == 0, true);
    definition.run(20'000, 1);
    fast.run(20'000, 20'000);
    REQUIRE((fast.behaviour == definition.behaviour));
    uses += fast.secret_uses;
  }
  CHECK(uses > 1000);
}

TEST_CASE("The log's vector kernel equals plain counting") {
  for_each_vector_target([] {
    std::mt19937 random(1);
    for (unsigned trial = 0; trial < 300; ++trial) {
      const std::size_t stride = trial % 2 == 0 ? 4 : 2;
      const std::size_t count = stride * (trial < 200 ? trial / 2 : WireLog::kCycles + 200 - trial);
      std::vector<std::uint32_t> words(count + 32);
      // Every bit flips in some trials, to fill the narrow sums.
      for (std::size_t i = 0; i < words.size(); ++i)
        words[i] = trial % 5 == 0 ? 0 - i / stride % 2 : random();
      HalfToggles expected{};
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t flips = words[i] ^ words[i + stride];
        expected[i % 4 * 2] += std::popcount(flips & 0xffff);
        expected[i % 4 * 2 + 1] += std::popcount(flips >> 16);
      }
      REQUIRE(count_half_toggles(&words[stride], count, stride) == expected);
      if (stride != 4) continue;
      std::uint64_t products = 0;
      for (std::size_t i = 0; i < count; i += 4)
        products += partial_product_toggles(words[i], words[i + 1], words[i + 4], words[i + 5]);
      REQUIRE(count_product_toggles(&words[4], count / 4) == products);
    }
  });
}

#ifdef __x86_64__
TEST_CASE("Translated code is executable, and no page is writable as well") {
  const auto anonymous_mappings = [](const std::string& permissions) {
    std::ifstream maps("/proc/self/maps");
    unsigned count = 0;
    for (std::string line; std::getline(maps, line);) {
      if (line.find(permissions + " 00000000 00:00 0 ") != std::string::npos) ++count;
    }
    return count;
  };
  const unsigned before = anonymous_mappings("r-xp");
  Bench bench(1, Engine::translator, true);
  bench.run(20'000, 20'000);
  CHECK(bench.core().translating());
  CHECK(anonymous_mappings("r-xp") > before);
  CHECK(anonymous_mappings("rwxp") == 0);
}
#endif

}  // namespace ringvp::models::test
