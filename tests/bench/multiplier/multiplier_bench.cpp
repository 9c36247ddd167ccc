// Prints MAC cycles a CPU second of the 13x5 multiplier: the model with activity on, and its twin.
// `kinds` has the same for every architecture, with plain and vector kernels and at n = 1024.
#include <fmt/format.h>
#include <verilated_vcd_c.h>

#include <ctime>

#include "Vbare.h"
#include "Vcovered.h"
#include "Vtraced.h"
#include "tests/models/accelerators/multiplier/operands.h"

namespace ringvp::models {
namespace {

constexpr Ring kRing{256, 7681};
constexpr unsigned kMagnitudeBits = 5;

// The best of three tries, as other programs can only slow one down.
template <typename Operation>
double rate_of(Operation operation) {
  double best = 0;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const std::clock_t start = std::clock();
    double cycles = 0;
    while (std::clock() - start < CLOCKS_PER_SEC / 8) cycles += operation();
    best = std::max(best, cycles * CLOCKS_PER_SEC / (std::clock() - start));
  }
  return best;
}

Operands operands_for(Ring ring) {
  std::mt19937 random(1);
  Operands in(ring, random);
  std::normal_distribution noise(0.0, 4.51);
  for (Coefficient& value : in.d) value = random() % ring.q;
  for (Coefficient& value : in.b) value = ring.residue(std::lround(noise(random)));
  in.u = in.d;
  in.v.clear();
  in.negate = false;
  return in;
}

double model_rate(const MultiplierConfig& config, Operands& in) {
  const auto model = make_multiplier(config);
  return rate_of([&] {
    const Cycles cycles = model->start(in.operation());
    model->advance(cycles);
    return cycles;
  });
}

std::vector<std::string> rates_of_kinds() {
  std::vector<std::string> entries;
  for (const MultiplierKind& kind : multiplier_kinds()) {
    const auto rate = [&](unsigned n, bool plain) {
      Operands in = operands_for({n, 12289});
      return model_rate({{n, 12289}, std::string(kind.name), kMagnitudeBits, 1, 1, plain}, in);
    };
    entries.push_back(
        fmt::format(R"("{}": {{"scalar": {:.0f}, "vector": {:.0f}, "vector_1024": {:.0f}}})",
                    kind.name, rate(256, true), rate(256, false), rate(1024, false)));
  }
  return entries;
}

// `in.w` is the model's result, which the twin must reach too.
template <typename Verilated, typename AfterEdge>
double twin_rate(Verilated& twin, const Operands& in, AfterEdge after_edge) {
  std::vector<std::uint8_t> b;
  for (const Coefficient value : in.b) {
    const int centred = kRing.centre(value);
    b.push_back(centred < 0 ? 1 << kMagnitudeBits | -centred : centred);
  }
  std::vector<Coefficient> w(kRing.n);
  const auto tick = [&] {
    const Coefficient d_data = twin.read ? in.d[twin.d_address] : twin.d_data;
    const std::uint8_t b_data = twin.read ? b[twin.b_address] : twin.b_data;
    const Coefficient u_data = twin.read_u ? in.u[twin.addend_address] : twin.u_data;
    if (twin.write) w[twin.w_address] = twin.w_data;
    twin.clk = 1;
    twin.eval();
    twin.d_data = d_data;
    twin.b_data = b_data;
    twin.u_data = u_data;
    twin.clk = 0;
    twin.eval();
    after_edge();
  };
  twin.reset = twin.add_u = 1;
  twin.eval();
  tick();
  twin.reset = 0;
  const double rate = rate_of([&] {
    twin.start = 1;
    tick();
    twin.start = 0;
    Cycles cycles = 1;
    for (; !twin.last; ++cycles) tick();
    return cycles;
  });
  tick();
  if (w != in.w) throw std::runtime_error("the twin and the model disagree");
  return rate;
}

void measure() {
  Operands in = operands_for(kRing);
  Operands large = operands_for({1024, kRing.q});
  const double scalar = model_rate({kRing, "signed", kMagnitudeBits, 1, 1, true}, in);
  const double vector = model_rate({kRing, "signed", kMagnitudeBits}, in);
  const double vector_1024 = model_rate({{1024, kRing.q}, "signed", kMagnitudeBits}, large);

  Verilated::traceEverOn(true);
  Vbare bare("bare");
  Vcovered covered("covered");
  Vtraced traced("traced");
  VerilatedVcdC vcd;
  traced.trace(&vcd, 99);
  vcd.open("/dev/null");
  std::uint64_t time = 0;
  fmt::print(R"({{"scalar": {:.0f}, "vector": {:.0f}, "vector_1024": {:.0f}, "verilator": {:.0f}, )"
             R"("verilator_coverage": {:.0f}, "verilator_vcd": {:.0f}, "kinds": {{{}}}}})"
             "\n",
             scalar, vector, vector_1024, twin_rate(bare, in, [] {}), twin_rate(covered, in, [] {}),
             twin_rate(traced, in, [&] { vcd.dump(++time); }), fmt::join(rates_of_kinds(), ", "));
}

}  // namespace
}  // namespace ringvp::models

int main() try { ringvp::models::measure(); } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
