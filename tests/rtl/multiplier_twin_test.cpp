#include "tests/models/accelerators/multiplier/operands.h"
#include "tests/rtl/lockstep.h"
#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

using Values = std::vector<Coefficient>;

// Synchronous polynomial RAM, which knows only the twin's ports.
class Memory {
 public:
  Memory(const MultiplierConfig& config, Twin& twin) : config_(config), twin_(twin) {}

  void play_cycle(const Operands& in, Values& w) {
    for (const auto& [port, lane, bits, value] : reads_) twin_.set(port, value, lane * bits, bits);
    reads_.clear();
    const bool one_enable = twin_.width("read") != 0;
    const unsigned address_bits = twin_.width("d_address");
    if (twin_.get(one_enable ? "read" : "read_d") != 0) {
      read_wide("d_data", 0, in.d.at(twin_.get("d_address")));
    }
    for (unsigned lane = 0; lane < config_.lanes; ++lane) {
      if (twin_.get(one_enable ? "read" : "read_b") != 0) {
        read_small("b_data", lane,
                   in.b.at(twin_.get("b_address", lane * address_bits, address_bits)));
      }
      const auto addend = twin_.get("addend_address") - lane;
      if (twin_.get("read_u", lane, 1) != 0) read_wide("u_data", lane, in.u.at(addend));
      if (twin_.get("read_v", lane, 1) != 0) read_small("v_data", lane, in.v.at(addend));
      if (twin_.get("write", lane, 1) == 0) continue;
      const unsigned bits = config_.ring.bits();
      w.at(twin_.get("w_address") - lane) = twin_.get("w_data", lane * bits, bits);
      ++accesses;
    }
    accesses += reads_.size();
  }

  std::uint64_t accesses = 0;

 private:
  void read_wide(const char* port, unsigned lane, unsigned value) {
    reads_.emplace_back(port, lane, config_.ring.bits(), value);
  }
  void read_small(const char* port, unsigned lane, Coefficient value) {
    const SmallFormat format = format_of(config_);
    unsigned word = format.narrow(config_.ring, value);
    if (format.kind == SmallFormat::Kind::sign_magnitude && config_.ring.centre(word) < 0) {
      word = 1U << format.magnitude_bits | (config_.ring.q - word);
    }
    reads_.emplace_back(port, lane, format.bits(config_.ring), word);
  }

  MultiplierConfig config_;
  Twin& twin_;
  std::vector<std::tuple<const char*, unsigned, unsigned, unsigned>> reads_;
};

std::uint64_t accesses_of(const traces::Probe& probe) {
  std::uint64_t accesses = 0;
  for (std::size_t i = 0; i < probe.signals().size(); ++i) {
    if (probe.signals()[i].is_access()) accesses += probe.counts()[i];
  }
  return accesses;
}

void check_serial(const MultiplierConfig& config, int operations = 4) {
  const auto model = make_multiplier(config);
  Twin twin(model->declaration());
  Memory memory(config, twin);
  std::mt19937 random(1);
  const auto announce = [&](const Operands& in) {
    twin.set("start", 1);
    twin.set("negate", in.negate);
    twin.set("add_u", !in.u.empty());
    twin.set("add_v", !in.v.empty());
  };
  Operands next(config.ring, random);
  announce(next);
  twin.tick();
  for (int turn = 0; turn < operations; ++turn) {
    Operands in = std::exchange(next, Operands(config.ring, random));
    Values of_twin(config.ring.n);
    twin.set("start", 0);
    const Cycles cycles = model->start(in.operation());
    run_in_lockstep(*model, twin, cycles, [&](Cycles cycle) {
      memory.play_cycle(in, of_twin);
      const bool last = twin.get("last") != 0;
      if (last != (cycle + 1 == cycles)) FAIL("the twin's `last` is wrong in cycle " << cycle);
      if (last) announce(next);
    });
    REQUIRE(of_twin == in.w);
    REQUIRE(memory.accesses == accesses_of(model->probe()));
  }
}

TEST_CASE("the signed multiplier equals its twin in every cycle") {
  check_serial({{256, 7681}, "signed", 5}, 1);
  check_serial({{32, 7681}, "signed", 2, 2});
  check_serial({{24, 1024}, "signed", 3, 16});
  check_serial({{40, 3329}, "signed", 4});
  check_serial({{16, 8380417}, "signed", 18, 2});
}

TEST_CASE("the schoolbook multiplier equals its twin in every cycle") {
  check_serial({{32, 7681}, "schoolbook"});
  check_serial({{24, 65535}, "schoolbook", 0, 4});
  check_serial({{16, 67}, "schoolbook", 0, 16});
  check_serial({{16, 16777213}, "schoolbook", 0, 2});
}

TEST_CASE("both binary multipliers equal their twin in every cycle") {
  for (const char* kind : {"binary", "binary-shift"}) {
    check_serial({{64, 256}, kind});
    check_serial({{24, 7681}, kind});
    check_serial({{16, 8380417}, kind});
  }
}

// Follows one butterfly of the array, and gives the twin that one's inputs.
struct Follower : traces::ProbeListener {
  Follower(const Declaration& declaration, unsigned which) : twin(declaration), which(which) {}

  void chunk(const traces::Probe& probe, Cycles first, std::size_t count) override {
    for (std::size_t cycle = 0; cycle < count; ++cycle, twin.tick()) {
      const auto value = [&](std::size_t index) {
        return probe.values(index).get(cycle * probe.signals()[index].copies + which);
      };
      for (std::size_t i = 0; i < probe.signals().size(); ++i) {
        const traces::Signal& signal = probe.signals()[i];
        if (signal.name.ends_with("_in")) twin.set(signal.name, value(i));
        bool equal = !signal.is_wire() || twin.width(signal.name) == signal.width;
        if (signal.is_wire() && signal.planes() != 0)
          equal &= twin.get(signal.name, 0, signal.width) == value(i);
        const unsigned bits = probe.signals()[signal.left].width;
        for (unsigned row = 0; signal.kind == traces::SignalKind::products && row < bits; ++row) {
          const unsigned expected = value(signal.left) * (value(signal.right) >> row & 1);
          equal &= twin.get(signal.name, row * bits, bits) == expected;
        }
        if (!equal) FAIL(signal.name << " differs in cycle " << first + cycle);
      }
      ++compared;
    }
  }
  void change(const traces::Probe&, std::size_t, Cycles, std::uint32_t, unsigned) override {}
  void clocked(const traces::Probe&, Cycles, Cycles) override {}

  Twin twin;
  unsigned which;
  Cycles compared = 0;
};

TEST_CASE("a butterfly of the FFT or the NTT equals its twin in every cycle") {
  for (const MultiplierConfig& config : {MultiplierConfig{{256, 7681}, "fft"},
                                         {{16, 65089}, "fft"},
                                         {{16, 16776961}, "fft"},
                                         {{64, 8380417}, "ntt", 0, 2},
                                         {{256, 7681}, "ntt", 0, 4},
                                         {{128, 3329}, "ntt", 0, 2}}) {
    const auto model = make_multiplier(config);
    Follower follower(model->declaration(), 1);
    model->probe().set_listener(&follower);
    std::mt19937 random(1);
    for (int turn = 0; turn < 4; ++turn) {
      Operands in(config.ring, random);
      model->advance(model->start(in.operation()));
    }
    CHECK(follower.compared == model->probe().clocked_cycles());
  }
}

}  // namespace
}  // namespace ringvp::models
