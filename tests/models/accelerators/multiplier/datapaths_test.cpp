#include <numeric>

#include "models/accelerators/multiplier/datapaths/reducer.h"
#include "models/accelerators/multiplier/datapaths/roots.h"
#include "tests/models/accelerators/multiplier/operands.h"
#include "tests/support/vector_targets.h"

namespace ringvp::models {

struct Direct;

namespace {

using Values = std::vector<Coefficient>;
using Command = Multiplication::Command;

MultiplierConfig random_config(const std::string& name, std::mt19937& random) {
  const MultiplierKind& kind = multiplier_kind(name);
  const unsigned moduli[] = {64,    65,    256,   3329,  4096,  7681,    12289,    16383,
                             16384, 32768, 65535, 65536, 65537, 8380417, 16777215, 16777216};
  MultiplierConfig config{.kind = name};
  config.ring.n = 16 + 8 * (random() % 9);
  config.ring.q = random() % 2 == 0
                      ? moduli[random() % std::size(moduli)]
                      : 64 + random() % (((1 << Ring::kMostBits) - 64) >> random() % 17);
  if (name == "fft" || name == "ntt") {
    config.ring.n = 16 << random() % 4;
    config.ring.q = nearest_transform_modulus(config.ring);
  }
  config.magnitude_bits = 1 + random() % (config.ring.bits() - 1);
  do {
    if (kind.has_lanes) config.lanes = 1 << random() % std::bit_width(config.ring.n);
  } while (kind.refusal != nullptr && kind.refusal(config));
  return config;
}

std::string describe(const MultiplierConfig& config) {
  return config.kind + " n=" + std::to_string(config.ring.n) +
         " q=" + std::to_string(config.ring.q) + " bits=" + std::to_string(config.magnitude_bits) +
         " lanes=" + std::to_string(config.lanes);
}

Values reference(const MultiplierConfig& config, const Operands& in) {
  const Ring ring = config.ring;
  const SmallFormat format = format_of(config);
  std::vector<std::int64_t> sums(ring.n);
  for (unsigned j = 0; j < ring.n; ++j) {
    const std::int64_t b = format.narrow(ring, in.b[j]);
    for (unsigned i = 0; i < ring.n; ++i) {
      sums[(i + j) % ring.n] += (i + j >= ring.n) != in.negate ? -b * in.d[i] : b * in.d[i];
    }
    sums[j] += (in.u.empty() ? 0 : in.u[j]) + (in.v.empty() ? 0 : format.narrow(ring, in.v[j]));
  }
  Values result;
  for (const std::int64_t sum : sums) result.push_back(ring.residue(sum));
  return result;
}

void run_in_pieces(MultiplierDatapath& datapath, Cycles cycles, std::mt19937& random) {
  while (cycles != 0) {
    const Cycles piece = std::min<Cycles>(cycles, 1 + random() % (1 << random() % 11));
    datapath.advance(piece);
    cycles -= piece;
  }
}

void run(MultiplierDatapath& datapath, const Multiplication& operation) {
  datapath.advance(datapath.start(operation));
}

std::vector<std::uint64_t> counts(MultiplierDatapath& datapath) {
  return {datapath.probe().counts().begin(), datapath.probe().counts().end()};
}

Cycles cycles_of(const MultiplierConfig& config) {
  Values zeros(config.ring.n);
  return make_multiplier(config)->start({.d = zeros, .b = zeros, .u = zeros, .w = zeros});
}

// Keeps every value of every plane.
struct Recorder : traces::ProbeListener {
  std::map<std::pair<std::string, unsigned>, Values> planes;

  void chunk(const traces::Probe& probe, Cycles /*first*/, std::size_t count) override {
    for (std::size_t i = 0; i < probe.signals().size(); ++i) {
      const traces::Signal& signal = probe.signals()[i];
      for (unsigned plane = 0; plane < signal.planes(); ++plane) {
        Values& values = planes[{signal.name, plane}];
        const std::uint16_t* column = probe.column(i, plane);
        values.insert(values.end(), column, column + count * signal.copies);
      }
    }
  }
  void change(const traces::Probe&, std::size_t, Cycles, std::uint32_t, unsigned) override {}
  void clocked(const traces::Probe&, Cycles, Cycles) override {}
};

TEST_CASE("every multiplier equals the ring's arithmetic, however its cycles are split") {
  std::mt19937 random(1);
  for (const MultiplierKind& kind : multiplier_kinds()) {
    for (int trial = 0; trial < 60; ++trial) {
      const MultiplierConfig config = random_config(std::string(kind.name), random);
      INFO(describe(config));
      const auto whole = kind.make(config);
      const auto split = kind.make(config);
      for (int operation = 0; operation < 2; ++operation) {
        Operands in(config.ring, random);
        const Values expected = reference(config, in);
        run(*whole, in.operation());
        REQUIRE(in.w == expected);

        Multiplication in_place = in.operation();
        Values& addend = random() % 2 == 0 ? in.u : in.v;
        Values& result = addend.empty() ? (in.w = Values(config.ring.n)) : addend;
        in_place.w = result;
        run_in_pieces(*split, split->start(in_place), random);
        REQUIRE(result == expected);
        REQUIRE(counts(*split) == counts(*whole));
      }
    }
  }
}

TEST_CASE("an operation that a reset has cut short leaves no trace in the next") {
  std::mt19937 random(13);
  for (const MultiplierKind& kind : multiplier_kinds()) {
    for (int trial = 0; trial < 30; ++trial) {
      const MultiplierConfig config = random_config(std::string(kind.name), random);
      INFO(describe(config));
      const auto datapath = kind.make(config);
      Operands abandoned(config.ring, random);
      datapath->advance(random() % datapath->start(abandoned.operation()));
      Operands in(config.ring, random);
      run(*datapath, in.operation());
      REQUIRE(in.w == reference(config, in));
    }
  }
}

TEST_CASE("the manual's example of a new multiplier equals the ring's arithmetic") {
  std::mt19937 random(8);
  for (int trial = 0; trial < 20; ++trial) {
    const MultiplierConfig config = random_config("schoolbook", random);
    const auto datapath = build<Direct>(config);
    Operands in(config.ring, random);
    run_in_pieces(*datapath, datapath->start(in.operation()), random);
    REQUIRE(in.w == reference(config, in));
  }
}

TEST_CASE("every multiplier is right at the largest ring") {
  std::mt19937 random(2);
  for (const MultiplierKind& kind : multiplier_kinds()) {
    const MultiplierConfig config{
        {1024, 61441}, std::string(kind.name), 7, kind.has_lanes ? 32U : 1};
    INFO(describe(config));
    Operands in(config.ring, random);
    run(*kind.make(config), in.operation());
    REQUIRE(in.w == reference(config, in));
  }
}

TEST_CASE("the vector kernels give the plain ones' values in every cycle") {
  for_each_vector_target([] {
    std::mt19937 random(3);
    for (int trial = 0; trial < 90; ++trial) {
      MultiplierConfig config;
      do {
        config = random_config(std::string(multiplier_kinds()[trial % 6].name), random);
      } while (config.ring.q > 1 << 14);
      INFO(describe(config));
      const auto vector = make_multiplier(config);
      config.plain = true;
      const auto plain = make_multiplier(config);
      Recorder expected;
      Recorder actual;
      plain->probe().set_listener(&expected);
      vector->probe().set_listener(&actual);
      for (int operation = 0; operation < 2; ++operation) {
        Operands in(config.ring, random);
        run(*plain, in.operation());
        run_in_pieces(*vector, vector->start(in.operation()), random);
      }
      for (const auto& [plane, values] : expected.planes) {
        INFO(plane.first);
        REQUIRE((actual.planes.at(plane) == values));
      }
      REQUIRE(counts(*vector) == counts(*plain));
    }
  });
}

// Compares each value with the one a cycle before it, and nothing cleverer.
struct Recount : Recorder {
  [[nodiscard]] std::uint64_t toggles_of(const traces::Signal& signal) const {
    std::uint64_t toggles = 0;
    for (unsigned plane = 0; plane < signal.planes(); ++plane) {
      const Values& values = planes.at({signal.name, plane});
      for (std::size_t i = 0; i < values.size(); ++i) {
        const unsigned before = i < signal.copies ? 0 : values[i - signal.copies];
        toggles += std::popcount(values[i] ^ before);
      }
    }
    return toggles;
  }

  [[nodiscard]] std::uint64_t product_toggles_of(const std::vector<traces::Signal>& signals,
                                                 std::size_t index) const {
    const traces::Signal& signal = signals[index];
    const Values left = joined(signals[signal.left]);
    const Values right = joined(signals[signal.right]);
    std::uint64_t toggles = 0;
    for (unsigned bit = 0; bit < signals[signal.right].width; ++bit) {
      const auto row = [&](std::size_t i) { return left[i] * (right[i] >> bit & 1); };
      for (std::size_t i = 0; i < left.size(); ++i) {
        toggles += std::popcount(row(i) ^ (i < signal.copies ? 0 : row(i - signal.copies)));
      }
    }
    return toggles;
  }

  [[nodiscard]] Values joined(const traces::Signal& signal) const {
    Values values = planes.at({signal.name, 0});
    if (signal.planes() == 1) return values;
    const Values& high = planes.at({signal.name, 1});
    for (std::size_t i = 0; i < values.size(); ++i) values[i] |= high[i] << 16;
    return values;
  }
};

TEST_CASE("toggles that are tallied or shared are those of the values, whoever listens when") {
  std::mt19937 random(7);
  for (int trial = 0; trial < 36; ++trial) {
    const auto config = random_config(std::string(multiplier_kinds()[trial % 6].name), random);
    INFO(describe(config));
    const auto heard = make_multiplier(config);
    const auto unheard = make_multiplier(config);
    Recount recount;
    heard->probe().set_listener(&recount);
    for (int operation = 0; operation < 3; ++operation) {
      Operands in(config.ring, random);
      run_in_pieces(*heard, heard->start(in.operation()), random);
      run(*unheard, in.operation());
    }
    REQUIRE(counts(*unheard) == counts(*heard));
    for (std::size_t i = 0; i < heard->probe().signals().size(); ++i) {
      const traces::Signal& signal = heard->probe().signals()[i];
      if (!signal.is_wire()) continue;
      INFO(signal.name);
      if (signal.kind == traces::SignalKind::products) {
        REQUIRE(counts(*unheard)[i] == recount.product_toggles_of(heard->probe().signals(), i));
        continue;
      }
      REQUIRE(counts(*unheard)[i] == recount.toggles_of(signal));
      // A listener that came now would start from the right values.
      const std::uint16_t* last = unheard->probe().column(i) - signal.copies;
      REQUIRE(std::equal(last, last + signal.copies, heard->probe().column(i) - signal.copies));
    }
  }
}

TEST_CASE("an operand that changes counts from then on") {
  const MultiplierConfig config{{32, 7681}, "signed", 5};
  std::mt19937 random(4);
  Operands in(config.ring, random);
  const Values before = reference(config, in);
  const auto datapath = make_multiplier(config);
  const Cycles cycles = datapath->start(in.operation());
  const Cycles half = 16 * 32 + 1;  // sixteen rows have been read
  datapath->advance(half);
  std::ranges::reverse(in.b);
  datapath->advance(cycles - half);
  Values expected = reference(config, in);
  std::copy(before.begin() + 16, before.end(), expected.begin() + 16);
  CHECK(in.w == expected);
}

TEST_CASE("the serial multipliers take the published cycles, within 1%") {
  const auto near = [](double cycles) { return Approx(cycles).epsilon(0.01); };
  CHECK(cycles_of({{256, 7681}, "schoolbook"}) == near(65802));
  CHECK(cycles_of({{256, 7681}, "signed", 5}) == near(65536));
  CHECK(cycles_of({{256, 7681}, "signed", 5, 2}) == near(32768));
  CHECK(cycles_of({{256, 256}, "binary"}) == near(65536 + 256));
  CHECK(cycles_of({{512, 256}, "binary"}) == near(262144 + 512));
  CHECK(cycles_of({{256, 256}, "binary-shift"}) == near(65792));
  CHECK(cycles_of({{512, 256}, "binary-shift"}) == near(262656));
}

TEST_CASE("cycles follow the formulas of the manual") {
  CHECK(cycles_of({{40, 7681}, "signed", 5, 16}) == 3 * 40 + 7);
  CHECK(cycles_of({{40, 1024}, "schoolbook"}) == 40 * 40 + 5);
  CHECK(cycles_of({{40, 256}, "binary"}) == 40 * 41 + 2);
  CHECK(cycles_of({{256, 7681}, "fft"}) == 5 * (2 * 8 + 3) + 3);
  CHECK(cycles_of({{256, 7681}, "ntt", 0, 4}) == (3 * 8 + 4) * 256 / 8 + 6 * (3 * 8 + 2));

  const auto with_v = [](const MultiplierConfig& config, Command command = Command::multiply) {
    Values zeros(config.ring.n);
    return make_multiplier(config)->start({command, false, zeros, zeros, zeros, zeros, zeros});
  };
  CHECK(with_v({{256, 7681}, "fft"}) == 98 + 5);
  CHECK(with_v({{256, 7681}, "ntt"}) == 3740 + 256 + 6);
  const MultiplierConfig ml_kem{{256, 3329}, "ntt", 0, 2, 2};
  CHECK(with_v(ml_kem, Command::transform) == 896 / 2 + 42);
  CHECK(with_v(ml_kem, Command::inverse) == 1152 / 2 + 48 + (256 / 2 + 6));
  CHECK(with_v(ml_kem, Command::base_multiply) == 640 / 2 + 12 + (256 / 2 + 6));
}

TEST_CASE("the transforms use the published roots of unity") {
  CHECK(Roots(128, 3329).power(1) == 17);
  CHECK(Roots(256, 7681).power(1) == 62);
  CHECK(Roots(256, 8380417).power(1) == 1753);
  CHECK(Roots(512, 12289).power(1) == 49);
}

TEST_CASE("reduction is exact for every modulus of 16 bits, and for a sample of those up to 24") {
  std::mt19937 random(5);
  for (unsigned q = 65; q < 1U << Ring::kMostBits; q += q < 65536 ? 1 : 1 + random() % 500) {
    const Ring ring{16, q};
    if (std::has_single_bit(q)) continue;
    const unsigned bits = 1 + random() % ring.bits();
    const Reducer reducer = Reducer::exact(ring, bits);
    const std::uint64_t largest = (q - 1) * std::min<std::uint64_t>(low_bits(bits), q - 1);
    for (int trial = 0; trial < (q == 7681 ? 100000 : 16); ++trial) {
      const std::uint64_t x =
          trial == 0 ? largest : (std::uint64_t{random()} << 32 | random()) % largest;
      const unsigned residue = reducer.residue(reducer.rest(x, reducer.quotient(x)));
      if (residue != x % q) FAIL(x << " modulo " << q << " gave " << residue);
    }
  }
  SUCCEED();
}

TEST_CASE("an impossible multiplier is refused with what would work") {
  const auto refusal = [](const MultiplierConfig& config) {
    return multiplier_kind(config.kind).refusal(config).value_or("");
  };
  CHECK(refusal({{256, 7680}, "fft"}).find("such as 7681") != std::string::npos);
  CHECK(refusal({{320, 7681}, "ntt"}).find("256 or 512") != std::string::npos);
  CHECK(refusal({{256, 7681}, "ntt", 0, 64}).find("at most 32") != std::string::npos);
  CHECK(refusal({{256, 64}, "signed", 6}).find("1 to 5") != std::string::npos);
  CHECK(refusal({{256, 3329}, "ntt", 0, 1, 2}).empty());
}

// By their definitions, point i of the transform is the polynomial modulo x^size - zeta^(2j + 1),
// where j is i with its bits reversed.
struct StandardTransform {
  unsigned q, zeta, size;

  Values operator()(const Values& f) const {
    const unsigned points = 256 / size;
    Values result(f.size());
    for (unsigned i = 0; i < f.size(); ++i) {
      std::uint64_t gamma = 1;
      for (unsigned k = 0; k <= 2 * reverse_bits(i / size, std::countr_zero(points)); ++k)
        gamma = gamma * zeta % q;
      for (unsigned j = points; j-- > 0;)
        result[i] = (result[i] * gamma + f[size * j + i % size]) % q;
    }
    return result;
  }
};

TEST_CASE("the three commands on transforms give the values of FIPS 203 and FIPS 204") {
  const auto transform =
      GENERATE(StandardTransform{3329, 17, 2}, StandardTransform{8380417, 1753, 1});
  std::mt19937 random(6);
  for (int trial = 0; trial < 18; ++trial) {
    const MultiplierConfig config{{256, transform.q}, "ntt", 0, 1U << trial % 6, transform.size};
    const auto datapath = make_multiplier(config);
    const auto execute = [&](const Multiplication& operation) {
      run_in_pieces(*datapath, datapath->start(operation), random);
    };
    Operands plain(config.ring, random);
    Operands points = plain;
    for (Values* values : {&points.d, &points.b, &points.u, &points.v}) {
      if (values->empty()) continue;
      const Values expected = transform(*values);
      execute({.command = Command::transform, .d = *values, .w = *values});
      REQUIRE(*values == expected);
    }
    const Values expected = reference(config, plain);
    execute(points.operation(Command::base_multiply));
    REQUIRE(points.w == transform(expected));

    execute({.command = Command::base_multiply, .d = points.d, .b = points.b, .w = points.w});
    execute({Command::inverse, plain.negate, points.w, {}, plain.u, plain.v, points.w});
    REQUIRE(points.w == expected);
  }
}

// What a datapath shows of itself: every value on its wires, and its writes to memory.
struct Watcher : traces::ProbeListener {
  void chunk(const traces::Probe& probe, Cycles /*first*/, std::size_t count) override {
    last_cycle.clear();
    for (std::size_t i = 0; i < probe.signals().size(); ++i) {
      const traces::Signal& signal = probe.signals()[i];
      if (signal.name == "wide_writes") {
        writes = std::accumulate(probe.column(i), probe.column(i) + count, writes);
      }
      for (unsigned plane = 0; signal.is_wire() && plane < signal.planes(); ++plane) {
        const std::uint16_t* end = probe.column(i, plane) + count * signal.copies;
        last_cycle.insert(last_cycle.end(), end - signal.copies, end);
      }
    }
  }
  void change(const traces::Probe&, std::size_t, Cycles, std::uint32_t, unsigned) override {}
  void clocked(const traces::Probe&, Cycles, Cycles) override {}

  Values last_cycle;
  unsigned writes = 0;
};

TEST_CASE("erasing zeroes any number of slots at once, and leaves the pipeline empty") {
  const unsigned q = GENERATE(3329, 8380417);
  std::mt19937 random(7);
  for (unsigned trial = 0; trial < 12; ++trial) {
    const MultiplierConfig config{{256, q}, "ntt", 0, 1U << trial % 6, q == 3329 ? 2U : 1U};
    const auto datapath = make_multiplier(config);
    Operands in(config.ring, random);
    datapath->advance(datapath->start(in.operation(Command::base_multiply)));

    std::vector<Values> slots(trial, Values(256, q - 1));
    Watcher watcher;
    datapath->probe().set_listener(&watcher);
    const Cycles cycles =
        datapath->start({.command = Command::erase, .erased = {slots.begin(), slots.end()}});
    run_in_pieces(*datapath, cycles, random);
    CHECK(cycles == 128 / config.lanes + 6);
    CHECK(watcher.writes == 256 * (slots.size() + 2));
    CHECK(slots == std::vector(trial, Values(256)));
    CHECK(std::ranges::max(watcher.last_cycle) == 0);
  }
}

}  // namespace
}  // namespace ringvp::models
