// The `ntt` multiplier: a few butterflies share the layers of an in-place negacyclic transform.
// ML-KEM's transform is the same on 128 points, each a pair of coefficients.
#include "models/accelerators/multiplier/datapaths/butterfly_array.h"
#include "models/accelerators/multiplier/datapaths/roots.h"

namespace ringvp::models {
namespace {

class NttMultiplier final : public ButterflyArray {
 public:
  // Memory holds two working polynomials. The tables of constants are logic.
  explicit NttMultiplier(const MultiplierConfig& config)
      : ButterflyArray({config.ring, Reducer::exact(config.ring, config.ring.bits()), config.lanes,
                        2 * config.lanes, 2},
                       kernels_for(config)),
        point_size_(config.point_size),
        points_(config.ring.n / point_size_),
        layers_(std::countr_zero(points_)),
        roots_(points_, config.ring.q) {}

 private:
  // A pass reads what the one before wrote: the pipeline drains, and then an address goes out.
  static constexpr unsigned kRest = kLatency + 1;

  [[nodiscard]] Schedule plan(const Multiplication& operation) const override {
    Schedule schedule;
    switch (operation.command) {
      case Multiplication::Command::transform:
        forward(schedule, Bank::d, Bank::first, Bank::w);
        return schedule;
      case Multiplication::Command::erase:
        add_pass(schedule, ring().n / 2, [](unsigned i) {
          return Job{.sum = {Bank::first, 2 * i}, .difference = {Bank::first, 2 * i + 1}};
        });
        return schedule;
      case Multiplication::Command::inverse:
        inverse(schedule, Bank::d, operation);
        break;
      case Multiplication::Command::base_multiply:
        point_size_ == 2 ? multiply_pairs(schedule, operation)
                         : multiply_points(schedule, operation);
        break;
      case Multiplication::Command::multiply:
        forward(schedule, Bank::d, Bank::first, Bank::first);
        forward(schedule, Bank::b, Bank::second, Bank::second);
        add_pass(schedule, ring().n, [](unsigned i) {
          return Job{{}, {Bank::first, i}, {Bank::second, i}, {Bank::first, i}};
        });
        inverse(schedule, Bank::first, operation);
        break;
    }
    if (!operation.v.empty()) schedule.push_back(add_v(1, kRest));
    return schedule;
  }

  template <typename MakeJob>
  static void add_pass(Schedule& schedule, unsigned jobs, MakeJob make_job) {
    Pass& pass = schedule.emplace_back(Pass{{}, kRest});
    for (unsigned i = 0; i < jobs; ++i) pass.jobs.push_back(make_job(i));
  }

  // Butterfly i of a layer that pairs coefficients `distance` apart.
  [[nodiscard]] Job butterfly(unsigned i, unsigned distance, Bank from, Bank to,
                              int exponent) const {
    const unsigned low = i / distance * 2 * distance + i % distance;
    return {{from, low},
            {from, low + distance},
            {Bank::constant, roots_.power(exponent)},
            {to, low},
            {to, low + distance}};
  }

  // Leaves the points in bit-reversed order, as Algorithm 9 of FIPS 203 does.
  void forward(Schedule& schedule, Bank source, Bank working, Bank target) const {
    for (unsigned layer = 0; layer < layers_; ++layer) {
      const unsigned distance = ring().n / 2 >> layer;
      add_pass(schedule, ring().n / 2, [&](unsigned i) {
        const unsigned exponent = reverse_bits((1U << layer) + i / distance, layers_);
        return butterfly(i, distance, layer == 0 ? source : working,
                         layer + 1 == layers_ ? target : working, static_cast<int>(exponent));
      });
    }
  }

  // A cyclic transform, so that the forward butterfly serves; the scaling pass untwists it.
  void inverse(Schedule& schedule, Bank source, const Multiplication& operation) const {
    for (unsigned layer = 0; layer < layers_; ++layer) {
      const unsigned distance = point_size_ << layer;
      add_pass(schedule, ring().n / 2, [&](unsigned i) {
        const unsigned exponent = i % distance / point_size_ * (points_ >> layer);
        return butterfly(i, distance, layer == 0 ? source : Bank::first, Bank::first,
                         -static_cast<int>(exponent));
      });
    }
    add_pass(schedule, ring().n, [&](unsigned i) {
      return multiply_add(w_of(operation, i), u_of(operation, i), operation.negate,
                          {Bank::first, i}, {Bank::constant, roots_.untwist(i / point_size_)});
    });
  }

  void multiply_points(Schedule& schedule, const Multiplication& operation) const {
    add_pass(schedule, ring().n, [&](unsigned i) {
      return multiply_add(w_of(operation, i), u_of(operation, i), operation.negate, {Bank::d, i},
                          {Bank::b, i});
    });
  }

  // (d0 + d1 x)(b0 + b1 x) = (d0 b0 + gamma d1 b1) + (d0 b1 + d1 b0) x, modulo x^2 - gamma.
  void multiply_pairs(Schedule& schedule, const Multiplication& operation) const {
    add_pass(schedule, points_, [&](unsigned i) {
      const Coefficient gamma = roots_.power(static_cast<int>(2 * reverse_bits(i, layers_) + 1));
      return Job{{}, {Bank::d, 2 * i + 1}, {Bank::constant, gamma}, {Bank::second, 2 * i}};
    });
    schedule.back().rest = 0;  // the next pass needs none of it
    add_pass(schedule, ring().n, [&](unsigned i) {
      return multiply_add({Bank::first, i}, u_of(operation, i), operation.negate,
                          {Bank::d, i & ~1U}, {Bank::b, i});
    });
    add_pass(schedule, ring().n, [&](unsigned i) {
      return multiply_add(w_of(operation, i), {Bank::first, i}, operation.negate,
                          {i % 2 == 0 ? Bank::second : Bank::d, i}, {Bank::b, i ^ 1});
    });
  }

  unsigned point_size_;
  unsigned points_;
  unsigned layers_;
  Roots roots_;
};

}  // namespace

template <>
std::unique_ptr<MultiplierDatapath> build<struct Ntt>(const MultiplierConfig& config) {
  return std::make_unique<NttMultiplier>(config);
}

}  // namespace ringvp::models
