// The `binary` and `binary-shift` multipliers; rtl/binary_multiplier.sv is their twin.
//
// Both first load B into a ring of n bits, which then offers B[n-1] ... B[0] in every row. Row r
// sums coefficient n-1 - r of W; its step i takes D[(i - r) mod n], negated where i < r. `binary`
// selects that coefficient in memory and keeps the signs in a second ring. `binary-shift` loads D
// into a ring of registers, which turns in every step but the last of a row.
#include "models/accelerators/multiplier/datapaths/serial_multiplier.h"
#include "models/accelerators/multiplier/datapaths/shift_register.h"

namespace ringvp::models {
namespace {

enum Net : std::size_t {
  // clang-format off
  d_address, d_data, b_data, u_data, v_data, w_data, wide_reads, small_reads, wide_writes,
  step, b_ring, b, negative, term, sum_next, sum, turning, second_ring
  // clang-format on
};

Declaration declare(Ring ring, bool rotates) {
  using enum traces::SignalKind;
  const unsigned address = std::bit_width(ring.n - 1);
  const unsigned wide = ring.bits();
  return {
      "binary_multiplier",
      {{"N", ring.n}, {"Q", ring.q}, {"ROTATE", rotates ? 1 : 0}},
      {{"d_address", address, memory_pins},
       {"d_data", wide, memory_pins},
       {"b_data", 1, memory_pins},
       {"u_data", wide, memory_pins},
       {"v_data", 1, memory_pins},
       {"w_data", wide, memory_pins},
       {"wide_reads", wide, reads},
       {"small_reads", 1, reads},
       {"wide_writes", wide, writes},
       {"step", address},
       {.name = "b_ring", .width = ring.n, .tallied = true},
       {"b", 1, logic},
       {"negative", 1, logic},
       {"term", wide, logic},
       {"sum_next", wide, logic},
       {.name = "sum", .width = wide, .follows = traces::Signal::Source{sum_next}},
       {"turning", 1, logic},
       rotates ? traces::Signal{.name = "d_ring", .width = wide, .copies = ring.n, .tallied = true}
               : traces::Signal{.name = "sign_ring", .width = ring.n, .tallied = true}}};
}

// Here row 0 is the pass that loads, and row r + 1 sums.
class BinaryMultiplier final : public SerialMultiplier {
 public:
  BinaryMultiplier(const MultiplierConfig& config, bool rotates)
      : SerialMultiplier(declare(config.ring, rotates), config.ring, config.ring.n + 1,
                         kernels_for(config)),
        rotates_(rotates),
        b_ring_(probe(), b_ring),
        second_ring_(probe(), second_ring),
        carried_(ring_.bits() + 1, ring_.n) {}

  // After the rows, the last data and the last write take a cycle each.
  Cycles start(const Multiplication& operation) override {
    operation_ = operation;
    cycle_ = 0;
    // A reset may have stopped the rings part of the way round.
    b_ring_.realign();
    second_ring_.realign();
    return steps_ + 2;
  }

 private:
  // The rings go before the adder, which needs what they were loaded with in this chunk.
  std::size_t simulate(std::size_t cycles) override {
    refresh_d();
    for_each_run(0, cycles, [this](const Run& run) { issue(run); });
    for_each_run(1, cycles, [this](const Run& run) { fetch(run); });
    for_each_run(2, cycles, [this](const Run& run) { turn_rings(run); });
    for_each_run(1, cycles, [this](const Run& run) { add(run); });
    for_each_run(2, cycles, [this](const Run& run) { write_back(run); });
    b_ring_.end_chunk(cycles);
    second_ring_.end_chunk(cycles);
    cycle_ += cycles;
    return cycles;
  }

  static bool adds(const Run& run) { return run.active && run.row != 0; }
  [[nodiscard]] bool reads_d(const Run& run) const { return run.active && adds(run) != rotates_; }

  // Visits the steps below the diagonal, in which D's index has wrapped round, and then the rest.
  template <typename Visit>
  void for_each_side(const Run& run, Visit visit) const {
    const unsigned diagonal = std::max(run.row, 1U) - 1;
    const unsigned below =
        std::min<std::size_t>(run.cycles, diagonal - std::min(diagonal, run.step));
    if (below != 0) {
      visit(Run{run.at, below, true, run.row, run.step}, run.step + ring_.n - diagonal, true);
    }
    if (below != run.cycles) {
      visit(Run{run.at + below, run.cycles - below, true, run.row, run.step + below},
            run.step + below - diagonal, false);
    }
  }

  void copy_in_order_of_d(traces::Column values, const Run& run, Net net) {
    for_each_side(run, [&](const Run& side, unsigned index, bool /*wrapped*/) {
      (column(net) + side.at).copy_from(values + index, side.cycles);
    });
  }

  void issue(const Run& run) {
    if (!run.active) return hold({step, d_address}, run.at, run.cycles);
    (column(step) + run.at).copy_from(counting_up_ + run.step, run.cycles);
    if (!reads_d(run)) return hold({d_address}, run.at, run.cycles);
    copy_in_order_of_d(counting_up_, run, d_address);
  }

  void fetch(const Run& run) {
    const bool loads = run.active && !adds(run);
    fill(wide_reads, run, reads_d(run) ? 1 : 0);
    fill(wide_writes, run, 0);
    fill(small_reads, run, loads ? 1 : 0);
    hold({d_data, b_data, u_data, v_data}, run.at, run.cycles);
    if (reads_d(run)) copy_in_order_of_d(d_, run, d_data);
    for (std::size_t i = 0; loads && i < run.cycles; ++i) {
      column(b_data).low[run.at + i] = operation_.b[ring_.n - 1 - run.step - i] & 1;
    }
    if (!adds(run) || run.step != 0) return;
    if (!operation_.u.empty()) {
      fill(u_data, run, operation_.u[ring_.n - run.row]);
      count_accesses(wide_reads, run.at, 1);
    }
    if (!operation_.v.empty()) {
      fill(v_data, run, operation_.v[ring_.n - run.row] & 1);
      count_accesses(small_reads, run.at, 1);
    }
  }

  void turn_rings(const Run& run) {
    if (!run.active) {
      b_ring_.hold(run.at, run.cycles);
      second_ring_.hold(run.at, run.cycles);
    } else if (!adds(run)) {
      for (std::size_t at = run.at; at < run.at + run.cycles; ++at) {
        b_ring_.shift(at, (column(b_data) - 1).get(at));
        second_ring_.shift(at, rotates_ ? (column(d_data) - 1).get(at) : 0);
      }
    } else {
      b_ring_.rotate(run.at, run.cycles);
      turn_second_ring(run);
    }
  }

  // One step of a row is no rotation: D's ring rests in the last, and the signs gain a 1 on the
  // diagonal, which hands the next row one more negative term.
  void turn_second_ring(const Run& run) {
    const unsigned special = rotates_ ? ring_.n - 1 : run.row - 1;
    if (special < run.step || special >= run.step + run.cycles) {
      return second_ring_.rotate(run.at, run.cycles);
    }
    const std::size_t before = special - run.step;
    second_ring_.rotate(run.at, before);
    if (rotates_) return second_ring_.hold(run.at + before, 1);
    second_ring_.shift(run.at + before, 1);
    second_ring_.rotate(run.at + before + 1, run.cycles - before - 1);
  }

  // Sign control, the AND gates and the accumulator's adder.
  void add(const Run& run) {
    fill(turning, run, run.active ? 1 : 0);
    if (!adds(run)) {
      for (const Net net : {b, negative, term}) fill(net, run, 0);
      return hold({sum_next}, run.at, run.cycles);
    }
    if (rotates_ && ends_row(run)) column(turning).set(run.at + run.cycles - 1, 0);
    (column(b) + run.at).copy_from(b_ring_.words() + run.step, run.cycles);
    for_each_side(run, [&](const Run& side, unsigned index, bool wrapped) {
      const bool negates = wrapped != operation_.negate;
      fill(negative, side, negates ? 1 : 0);
      kernels_.gate(
          ring_.q, negates, rotates_ ? second_ring_.words() + index : column(d_data) + side.at,
          column(b) + side.at, column(term) + side.at, carried_ + (side.at - run.at), side.cycles);
    });
    traces::Column initial = column(sum) + run.at;
    if (run.step == 0) {
      initial = addend_;
      initial.set(0, add_modulo(operation_.u.empty() ? 0 : column(u_data).get(run.at),
                                operation_.v.empty() ? 0 : column(v_data).get(run.at), ring_.q));
    }
    kernels_.accumulate(ring_.q, 1, initial, carried_, column(sum_next) + run.at, run.cycles);
  }

  void write_back(const Run& run) {
    hold({w_data}, run.at, run.cycles);
    if (!adds(run) || !ends_row(run)) return;
    const std::size_t last = run.at + run.cycles - 1;
    const Coefficient result = column(sum).get(last);
    column(w_data).set(last, result);
    operation_.w[ring_.n - run.row] = result;
    count_accesses(wide_writes, last, 1);
  }

  bool rotates_;
  ShiftRegister b_ring_, second_ring_;
  traces::ColumnBuffer carried_;  // With its carry, a term may equal q.
  traces::ColumnBuffer addend_{ring_.bits(), 1};
};

}  // namespace

template <>
std::unique_ptr<MultiplierDatapath> build<struct Binary>(const MultiplierConfig& config) {
  return std::make_unique<BinaryMultiplier>(config, config.kind == "binary-shift");
}

}  // namespace ringvp::models
