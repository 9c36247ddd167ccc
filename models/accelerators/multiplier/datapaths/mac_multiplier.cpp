// The `schoolbook` and `signed` multipliers; rtl/mac_multiplier.sv is their twin.
//
// A row of n steps gives each lane one coefficient of W, from the top down. In step i of the row
// that starts at position p, lane k is at p + k + i: it multiplies D[i] by B[n-1 - position],
// and past position n - 1 it wraps round, which changes the sign.

#include "models/accelerators/multiplier/datapaths/serial_multiplier.h"

namespace ringvp::models {
namespace {

// In the order of their declaration. The last five exist only where q needs reduction.
enum Net : std::size_t {
  // clang-format off
  d_address, b_address, d_data, b_data, u_data, v_data, w_data, wide_reads, small_reads, wide_writes,
  step, d, b, signs, partial_products, product_next, product, negative, term_next, term, sum_next, sum,
  quotient, rest_next, rest, residue_next, residue
  // clang-format on
};

SmallFormat format_of(const MultiplierConfig& config) {
  if (config.kind != "signed") return {};
  return {SmallFormat::Kind::sign_magnitude, config.magnitude_bits};
}

Reducer reducer_of(Ring ring, SmallFormat format) {
  return Reducer::exact(ring, format.magnitude_bits == 0 ? ring.bits() : format.magnitude_bits);
}

unsigned sign_stages_of(Ring ring) { return std::has_single_bit(ring.q) ? 1 : 3; }

Declaration declare(Ring ring, SmallFormat format, unsigned lanes) {
  using enum traces::SignalKind;
  const Reducer reducer = reducer_of(ring, format);
  const unsigned address = std::bit_width(ring.n - 1);
  const unsigned wide = ring.bits();
  const unsigned small = format.bits(ring);
  std::vector<traces::Signal> signals = {
      {"d_address", address, memory_pins},
      {"b_address", address, memory_pins, lanes},
      {"d_data", wide, memory_pins},
      {"b_data", small, memory_pins, lanes},
      {"u_data", wide, memory_pins, lanes},
      {"v_data", small, memory_pins, lanes},
      {"w_data", wide, memory_pins, lanes},
      {"wide_reads", wide, reads},
      {"small_reads", small, reads},
      {"wide_writes", wide, writes},
      {"step", address},
      {"d", wide, flop, lanes},
      {"b", reducer.factor_bits, flop, lanes},
      {"signs", sign_stages_of(ring), flop, lanes},
      {"partial_products", wide * reducer.factor_bits, products, lanes, d, b},
      {"product_next", reducer.product_bits(), logic, lanes},
      {"product", reducer.product_bits(), flop, lanes},
      {"negative", 1, flop, lanes},
      {"term_next", wide, logic, lanes},
      {"term", wide, flop, lanes},
      {"sum_next", wide, logic, lanes},
      {"sum", wide, flop, lanes}};
  if (reducer.method != Reducer::Method::none) {
    signals.push_back({"quotient", reducer.factor_bits, logic, lanes});
    signals.push_back({"rest_next", reducer.rest_bits(), logic, lanes});
    signals.push_back({"rest", reducer.rest_bits(), flop, lanes});
    signals.push_back({"residue_next", wide, logic, lanes});
    signals.push_back({"residue", wide, flop, lanes});
  }
  signals[step].follows = {d_address, false};
  if (lanes == 1) signals[d].follows = {d_data};
  for (const Net net : {product, term, sum, rest, residue}) {
    if (net < signals.size()) signals[net].follows = {net - 1};  // its `_next`
  }
  return {
      "mac_multiplier",
      {{"N", ring.n}, {"Q", ring.q}, {"MAGNITUDE_BITS", format.magnitude_bits}, {"LANES", lanes}},
      std::move(signals),
      lanes};
}

class MacMultiplier final : public SerialMultiplier {
 public:
  MacMultiplier(const MultiplierConfig& config, Kernels kernels)
      : SerialMultiplier(declare(config.ring, format_of(config), config.lanes), config.ring,
                         (config.ring.n + config.lanes - 1) / config.lanes, kernels),
        format_(format_of(config)),
        lanes_(config.lanes),
        address_line_(std::bit_width(ring_.n - 1), line_size()),
        b_line_(format_.bits(ring_), line_size()),
        flip_line_(1, line_size()),
        b_seen_(ring_.n),
        addends_(ring_.bits(), lanes_),
        flips_(1, probe().capacity() * lanes_),
        scratch_(1, probe().capacity() * lanes_, 4 * lanes_) {
    for (unsigned i = 0; i < 2 * ring_.n; ++i) address_line_.set(i, ring_.n - 1 - i % ring_.n);
    connect_pipeline();
  }

  Cycles start(const Multiplication& operation) override {
    operation_ = operation;
    cycle_ = 0;
    std::fill_n(flip_line_.low, ring_.n, operation.negate);
    std::fill(flip_line_.low + ring_.n, flip_line_.low + line_size(), !operation.negate);
    return steps_ + sum_stage() + 1;
  }

 private:
  [[nodiscard]] std::size_t line_size() const { return 3 * ring_.n; }

  // The stages before it: address, data, operands, product, two of reduction, and the sign.
  [[nodiscard]] unsigned sum_stage() const { return signs_.stages + 3; }
  [[nodiscard]] unsigned position(const Run& run) const { return run.row * lanes_; }
  [[nodiscard]] unsigned live_lanes(const Run& run) const {
    return std::min(lanes_, ring_.n - position(run));
  }

  void connect_pipeline() {
    const Reducer reducer = reducer_of(ring_, format_);
    const bool reduces = reducer.method != Reducer::Method::none;
    products_ = {reducer, column(d), column(b), column(product_next), column(product)};
    signs_ = {.reducer = reducer,
              .lanes = lanes_,
              .stages = sign_stages_of(ring_),
              .b_data = column(b_data),
              .residue = column(reduces ? residue : product),
              .b = column(b),
              .term_next = column(term_next),
              .flip = flips_.low,
              .signs = column(signs).low,
              .negative = column(negative).low,
              .scratch = scratch_.low};
    if (!reduces) return;
    products_.rest_next = column(rest_next);
    products_.rest = column(rest);
    products_.quotient = column(quotient);
    products_.residue_next = column(residue_next);
  }

  std::size_t simulate(std::size_t cycles) override {
    refresh_d();
    refresh_b_line();
    for_each_run(0, cycles, [this](const Run& run) { issue(run); });
    for_each_run(1, cycles, [this](const Run& run) { fetch(run); });
    for_each_run(2, cycles, [this](const Run& run) { choose_signs(run); });
    if (lanes_ != 1) kernels_.spread(column(d_data) - 1, column(d), cycles, lanes_, 0);
    kernels_.split_signs(signs_, cycles * lanes_);
    kernels_.multiply(products_, 0, cycles * lanes_);
    kernels_.apply_signs(signs_, cycles * lanes_);
    for_each_run(sum_stage(), cycles, [this](const Run& run) { accumulate(run); });
    for_each_run(sum_stage() + 1, cycles, [this](const Run& run) { write_back(run); });
    cycle_ += cycles;
    return cycles;
  }

  void issue(const Run& run) {
    if (!run.active) return hold({d_address, b_address}, run.at, run.cycles);
    (column(d_address) + run.at).copy_from(counting_up_ + run.step, run.cycles);
    slide(address_line_, run, column(b_address));
  }

  void fetch(const Run& run) {
    fill(wide_reads, run, run.active ? 1 : 0);
    fill(wide_writes, run, 0);
    fill(small_reads, run, run.active ? lanes_ : 0);
    if (!run.active) return hold({d_data, b_data, u_data, v_data}, run.at, run.cycles);
    (column(d_data) + run.at).copy_from(d_ + run.step, run.cycles);
    slide(b_line_, run, column(b_data));
    if (run.step != 0) return hold({u_data, v_data}, run.at, run.cycles);

    hold({u_data, v_data}, run.at, 1);
    for (unsigned lane = 0; lane < live_lanes(run); ++lane) {
      const std::size_t index = ring_.n - 1 - position(run) - lane;
      if (!operation_.u.empty()) {
        column(u_data).set(run.at * lanes_ + lane, operation_.u[index]);
        count_accesses(wide_reads, run.at, 1);
      }
      if (!operation_.v.empty()) {
        column(v_data).set(run.at * lanes_ + lane, encode(operation_.v[index]));
        count_accesses(small_reads, run.at, 1);
      }
    }
    hold({u_data, v_data}, run.at + 1, run.cycles - 1);
  }

  void choose_signs(const Run& run) {
    if (run.active) return slide(flip_line_, run, flips_);
    std::fill_n(flips_.low + run.at * lanes_, run.cycles * lanes_, 0);
  }

  void accumulate(const Run& run) {
    if (!run.active) return hold({sum_next}, run.at, run.cycles);
    const std::size_t first = run.at * lanes_;
    traces::Column initial = column(sum_next) + first - lanes_;
    if (run.step == 0) {
      for (unsigned lane = 0; lane < lanes_; ++lane) {
        const unsigned u = operation_.u.empty() ? 0 : column(u_data).get(first + lane);
        const unsigned v = operation_.v.empty() ? 0 : decode(column(v_data).get(first + lane));
        addends_.set(lane, add_modulo(u, v, ring_.q));
      }
      initial = addends_;
    }
    kernels_.accumulate(ring_.q, lanes_, initial, column(term) + first, column(sum_next) + first,
                        run.cycles * lanes_);
  }

  void write_back(const Run& run) {
    hold({w_data}, run.at, run.cycles);
    if (!ends_row(run)) return;
    const std::size_t last = run.at + run.cycles - 1;
    const traces::Column sums = column(sum) + last * lanes_;
    (column(w_data) + last * lanes_).copy_from(sums, lanes_);
    for (unsigned lane = 0; lane < live_lanes(run); ++lane) {
      operation_.w[ring_.n - 1 - position(run) - lane] = sums.get(lane);
    }
    count_accesses(wide_writes, last, live_lanes(run));
  }

  // B as its memory holds it, by position. Firmware may have changed it since the last chunk.
  void refresh_b_line() {
    if (std::equal(b_seen_.begin(), b_seen_.end(), operation_.b.begin())) return;
    std::copy_n(operation_.b.begin(), ring_.n, b_seen_.begin());
    for (std::size_t i = 0; i < line_size(); ++i)
      b_line_.set(i, encode(b_seen_[address_line_.get(i)]));
  }

  [[nodiscard]] unsigned encode(Coefficient value) const {
    const unsigned bits = format_.magnitude_bits;
    if (bits == 0) return value;
    const int centred = ring_.centre(value);
    const unsigned magnitude = std::abs(centred) & low_bits(bits);
    return centred < 0 && magnitude != 0 ? 1U << bits | magnitude : magnitude;
  }

  [[nodiscard]] unsigned decode(unsigned word) const {
    const unsigned bits = signs_.reducer.factor_bits;
    return word >> bits == 0 ? word : ring_.q - (word & low_bits(bits));
  }

  // Gives each lane the line's entry for its position.
  void slide(traces::Column line, const Run& run, traces::Column values) const {
    const traces::Column from = line + (position(run) + run.step);
    const traces::Column to = values + run.at * lanes_;
    if (lanes_ == 1) return to.copy_from(from, run.cycles);
    kernels_.spread(from, to, run.cycles, lanes_, 1);
  }

  SmallFormat format_;
  unsigned lanes_;
  ProductColumns products_{};
  SignColumns signs_{};
  // Lines are indexed by position. Only the lanes that pad the last row go past 2n.
  traces::ColumnBuffer address_line_, b_line_, flip_line_;
  std::vector<Coefficient> b_seen_;
  traces::ColumnBuffer addends_, flips_, scratch_;
};

}  // namespace

template <>
std::unique_ptr<MultiplierDatapath> build<struct Mac>(const MultiplierConfig& config) {
  return std::make_unique<MacMultiplier>(config, kernels_for(config));
}

}  // namespace ringvp::models
