// The `fft` multiplier: n Montgomery butterflies do a whole layer of a 2n-point transform at once.
// Every layer has the same wiring, so values circulate through the pipeline and need no memory.
#include "models/accelerators/multiplier/datapaths/butterfly_array.h"
#include "models/accelerators/multiplier/datapaths/roots.h"

namespace ringvp::models {
namespace {

class FftMultiplier final : public ButterflyArray {
 public:
  FftMultiplier(Ring ring, Kernels kernels)
      : ButterflyArray({ring, Reducer::montgomery(ring), ring.n, ring.n, 0}, kernels),
        roots_(ring.n, ring.q),
        layers_(std::countr_zero(ring.n)) {}

 private:
  static constexpr unsigned kRest = kLatency - 1;

  [[nodiscard]] Schedule plan(const Multiplication& operation) const override {
    Schedule schedule;
    for (unsigned layer = 0; layer <= layers_; ++layer) schedule.push_back(forward(layer));
    schedule.back().rest = kRest;  // the products wait for B

    // Reduction by x^n + 1 keeps only the odd points, which end up in the upper half.
    const unsigned n = ring().n;
    Pass products{{}, kRest};
    Pass untwist{{}, kRest};
    for (unsigned i = 0; i < n; ++i) {
      products.jobs.push_back({{}, {Bank::first, n + i}, {Bank::second, n + i}, {Bank::first, i}});
      // One factor of R is for this multiplication, and one for that of the points.
      untwist.jobs.push_back(multiply_add(w_of(operation, i), u_of(operation, i), operation.negate,
                                          {Bank::first, i}, constant(times_r(roots_.untwist(i)))));
    }
    schedule.push_back(products);
    for (unsigned layer = 0; layer < layers_; ++layer) schedule.push_back(inverse(layer));
    schedule.push_back(untwist);
    if (!operation.v.empty()) schedule.push_back(add_v(times_r(1), kRest));
    return schedule;
  }

  // B follows D one cycle behind. Both are padded with n zeros.
  [[nodiscard]] Pass forward(unsigned layer) const {
    const unsigned n = ring().n;
    Pass pass{{}, kRest - 1};
    for (const auto& [source, bank] : {std::pair{Bank::d, Bank::first}, {Bank::b, Bank::second}}) {
      for (unsigned i = 0; i < n; ++i) {
        const int exponent = static_cast<int>(reverse_bits(i, layer) * (n >> layer));
        pass.jobs.push_back({{layer == 0 ? source : bank, i},
                             {layer == 0 ? Bank::none : bank, n + i},
                             constant(roots_.power(exponent)),
                             {bank, 2 * i},
                             {bank, 2 * i + 1}});
      }
    }
    return pass;
  }

  // The halved inverse: n points, on half of the butterflies.
  [[nodiscard]] Pass inverse(unsigned layer) const {
    const unsigned n = ring().n;
    Pass pass{{}, kRest};
    for (unsigned i = 0; i < n / 2; ++i) {
      const int exponent = static_cast<int>((2 * i >> (layers_ - layer)) * (n >> layer));
      pass.jobs.push_back({{Bank::first, 2 * i},
                           {Bank::first, 2 * i + 1},
                           constant(roots_.power(-exponent)),
                           {Bank::first, i},
                           {Bank::first, n / 2 + i}});
    }
    return pass;
  }

  // Montgomery's reduction divides by R = 2^bits, so constants are multiplied by it.
  [[nodiscard]] Coefficient times_r(unsigned value) const {
    return (std::uint64_t{value} << ring().bits()) % ring().q;
  }
  [[nodiscard]] Place constant(unsigned value) const { return {Bank::constant, times_r(value)}; }

  Roots roots_;
  unsigned layers_;  // of an n-point transform
};

}  // namespace

template <>
std::unique_ptr<MultiplierDatapath> build<struct Fft>(const MultiplierConfig& config) {
  return std::make_unique<FftMultiplier>(config.ring, kernels_for(config));
}

}  // namespace ringvp::models
