#include "models/accelerators/multiplier/datapaths/butterfly_array.h"

namespace ringvp::models {
namespace {

enum Net : std::size_t {
  // clang-format off
  x_in, y_in, twiddle_in, x1, y, twiddle, partial_products, product_next,
  x2, product, quotient, rest_next, x3, rest, residue_next,
  x4, residue, sum_next, difference_next, sum, difference, wide_reads, wide_writes, sum_out, difference_out
  // clang-format on
};

// Each register is paired with its input.
constexpr std::pair<Net, Net> kRegisters[] = {{x1, x_in},
                                              {y, y_in},
                                              {twiddle, twiddle_in},
                                              {x2, x1},
                                              {product, product_next},
                                              {x3, x2},
                                              {rest, rest_next},
                                              {x4, x3},
                                              {residue, residue_next},
                                              {sum, sum_next},
                                              {difference, difference_next}};

Declaration declare(const Reducer& reducer, unsigned copies, unsigned ports, unsigned scratch) {
  using enum traces::SignalKind;
  const unsigned bits = reducer.bits;
  const traces::SignalKind input = scratch == 0 ? logic : memory_pins;
  std::vector<traces::Signal> signals = {
      {"x_in", bits, input, copies},
      {"y_in", bits, input, copies},
      {"twiddle_in", bits, input, copies},
      {"x1", bits, flop, copies},
      {"y", bits, flop, copies},
      {"twiddle", bits, flop, copies},
      {"partial_products", bits * bits, products, copies, y, twiddle},
      {"product_next", 2 * bits, logic, copies},
      {"x2", bits, flop, copies},
      {"product", 2 * bits, flop, copies},
      {"quotient", bits, logic, copies},
      {"rest_next", reducer.rest_bits(), logic, copies},
      {"x3", bits, flop, copies},
      {"rest", reducer.rest_bits(), flop, copies},
      {"residue_next", bits, logic, copies},
      {"x4", bits, flop, copies},
      {"residue", bits, flop, copies},
      {"sum_next", bits, logic, copies},
      {"difference_next", bits, logic, copies},
      {"sum", bits, flop, copies},
      {"difference", bits, flop, copies},
      {"wide_reads", bits, reads},
      {"wide_writes", bits, writes}};
  if (scratch != 0) {
    signals.push_back({"sum_out", bits, memory_pins, copies});
    signals.push_back({"difference_out", bits, memory_pins, copies});
    signals[sum_out].follows = {sum, false};
    signals[difference_out].follows = {difference, false};
  }
  for (const auto& [reg, source] : kRegisters) signals[reg].follows = {source};
  const unsigned montgomery = reducer.method == Reducer::Method::montgomery ? 1 : 0;
  return {.name = "butterfly",
          .parameters = {{"Q", reducer.q}, {"MONTGOMERY", montgomery}},
          .signals = std::move(signals),
          .memory_ports = ports,
          .scratch_polynomials = scratch,
          .pairs_rows = scratch != 0,
          .needs_flop_slots = scratch == 0,
          .instances = copies};
}

}  // namespace

ButterflyArray::ButterflyArray(const Shape& shape, Kernels kernels)
    : MultiplierDatapath(
          declare(shape.reducer, shape.butterflies, shape.memory_ports, shape.scratch_polynomials)),
      shape_(shape),
      kernels_(kernels),
      products_{shape.reducer,
                probe().values(y),
                probe().values(twiddle),
                probe().values(product_next),
                probe().values(product),
                probe().values(rest_next),
                probe().values(rest),
                probe().values(quotient),
                probe().values(residue_next)},
      first_(2 * shape.ring.n),
      second_(first_.size()),
      zeros_(first_.size()),
      discarded_(first_.size()) {}

ButterflyArray::Job ButterflyArray::multiply_add(Place to, Place addend, bool negate, Place y,
                                                 Place factor) {
  return negate ? Job{addend, y, factor, {}, to} : Job{addend, y, factor, to, {}};
}

ButterflyArray::Place ButterflyArray::u_of(const Multiplication& operation, unsigned index) {
  return {operation.u.empty() ? Bank::none : Bank::u, index};
}

// W may be V, and so must wait for it.
ButterflyArray::Place ButterflyArray::w_of(const Multiplication& operation, unsigned index) {
  return {operation.v.empty() ? Bank::w : Bank::first, index};
}

ButterflyArray::Pass ButterflyArray::add_v(Coefficient one, unsigned rest) const {
  Pass pass{{}, rest};
  for (unsigned i = 0; i < ring().n; ++i) {
    pass.jobs.push_back({{Bank::first, i}, {Bank::v, i}, {Bank::constant, one}, {Bank::w, i}});
  }
  return pass;
}

Cycles ButterflyArray::start(const Multiplication& operation) {
  const unsigned variant = static_cast<unsigned>(operation.command) * 8 + operation.negate * 4 +
                           operation.u.empty() * 2 + operation.v.empty();
  Program& program = programs_[variant];
  if (program.beats.empty()) {
    program.schedule = plan(operation);
    program.beats = beats_of(program.schedule);
  }
  // The sources are listed in the order of Bank.
  sources_ = {
      zeros_.data(),      nullptr, operation.d.data(), operation.b.data(), operation.u.data(),
      operation.v.data(), nullptr, first_.data(),      second_.data()};
  targets_ = {discarded_.data(),  nullptr,       nullptr,       nullptr, nullptr, nullptr,
              operation.w.data(), first_.data(), second_.data()};
  mirrors_ = operation.erased;
  if (operation.command == Multiplication::Command::erase) mirrors_.emplace_back(second_);
  next_beat_ = program.beats.data();
  return program.beats.size();
}

std::vector<ButterflyArray::Beat> ButterflyArray::beats_of(const Schedule& schedule) const {
  std::vector<Beat> beats(1);  // the first addresses are on their way to memory
  for (const Pass& pass : schedule) {
    const std::size_t start = beats.size();
    for (std::size_t first = 0; first < pass.jobs.size(); first += shape_.butterflies) {
      const std::size_t count = std::min<std::size_t>(shape_.butterflies, pass.jobs.size() - first);
      const bool waits = beats.size() < start + kLatency;  // the pass before may still be leaving
      beats.push_back({.entering = {&pass.jobs[first], count}, .waits = waits});
    }
    beats.resize(beats.size() + (&pass == &schedule.back() ? kLatency : pass.rest));
  }
  for (std::size_t cycle = kLatency; cycle < beats.size(); ++cycle) {
    beats[cycle].leaving = beats[cycle - kLatency].entering;
  }
  for (std::size_t cycle = 1; cycle < beats.size(); ++cycle) {
    Beat& beat = beats[cycle];
    beat.waits = beat.waits && (!beat.leaving.empty() || beats[cycle - 1].entering.empty());
    for (const Job& job : beat.entering) beat.reads += accesses_to({job.x, job.y, job.twiddle});
    for (const Job& job : beat.leaving) beat.writes += accesses_to({job.sum, job.difference});
  }
  return beats;
}

unsigned ButterflyArray::accesses_to(std::initializer_list<Place> places) const {
  return std::ranges::count_if(places, [this](Place place) {
    const Bank bank = place.bank;
    if (bank == Bank::first || bank == Bank::second) return shape_.scratch_polynomials != 0;
    return bank != Bank::none && bank != Bank::constant;
  });
}

// Up to the next beat that waits, all jobs can enter before any leaves. What leaves in a stretch's
// first cycle is in the output registers already.
std::size_t ButterflyArray::simulate(std::size_t most) {
  const Beat* beats = next_beat_;
  for (std::size_t first = 0, end = 0; first < most; first = end) {
    for (end = first + 1; end < most && !beats[end].waits;) ++end;
    retire(beats, first, first + 1);
    issue(beats, first, end);
    compute(first * shape_.butterflies, (end - first) * shape_.butterflies);
    retire(beats, first + 1, end);
  }
  next_beat_ += most;
  return most;
}

void ButterflyArray::compute(std::size_t first, std::size_t count) {
  const auto from = [&](Net net) { return probe().values(net) + first; };
  kernels_.multiply(products_, first, count);
  kernels_.add_and_subtract(shape_.ring.q, from(x4), from(residue), from(sum_next),
                            from(difference_next), count);
}

void ButterflyArray::retire(const Beat* beats, std::size_t first, std::size_t end) {
  const auto write = [this](Place place, Coefficient value) {
    targets_[static_cast<std::size_t>(place.bank)][place.index] = value;
  };
  const traces::Column sums = probe().values(sum);
  const traces::Column differences = probe().values(difference);
  for (std::size_t cycle = first; cycle < end; ++cycle) {
    std::size_t at = cycle * shape_.butterflies;
    for (const Job& job : beats[cycle].leaving) {
      write(job.sum, sums.get(at));
      write(job.difference, differences.get(at++));
    }
  }
  for (const Polynomial mirror : mirrors_) {
    for (const Beat& beat : std::span(beats + first, beats + end)) {
      for (const Job& job : beat.leaving) {
        for (const Place place : {job.sum, job.difference})
          mirror[place.index] = first_[place.index];
      }
    }
  }
}

void ButterflyArray::issue(const Beat* beats, std::size_t first, std::size_t end) {
  const auto read = [this](Place place) -> Coefficient {
    if (place.bank == Bank::constant) return place.index;
    return sources_[static_cast<std::size_t>(place.bank)][place.index];
  };
  const std::size_t width = shape_.butterflies;
  const traces::Column xs = probe().values(x_in);
  const traces::Column ys = probe().values(y_in);
  const traces::Column twiddles = probe().values(twiddle_in);
  std::uint16_t* reads = probe().column(wide_reads);
  std::uint16_t* writes = probe().column(wide_writes);
  for (std::size_t cycle = first; cycle < end; ++cycle) {
    reads[cycle] = beats[cycle].reads;
    writes[cycle] = beats[cycle].writes * (1 + mirrors_.size());
    std::size_t at = cycle * width;
    for (const Job& job : beats[cycle].entering) {
      xs.set(at, read(job.x));
      ys.set(at, read(job.y));
      twiddles.set(at++, read(job.twiddle));
    }
    const std::size_t idle = (cycle + 1) * width - at;
    if (idle == 0) continue;
    for (const traces::Column inputs : {xs, ys, twiddles})
      (inputs + at).copy_from(inputs + at - width, idle);
  }
}

}  // namespace ringvp::models
