#pragma once

#include <array>
#include <map>
#include <vector>

#include "models/accelerators/multiplier/datapaths/kernels.h"

namespace ringvp::models {

// Pipelined butterflies, each an rtl/butterfly.sv, that work through a schedule. The `fft` and
// `ntt` multipliers differ in their schedules, and in where values wait between two passes.
class ButterflyArray : public MultiplierDatapath {
 public:
  Cycles start(const Multiplication& operation) final;

 protected:
  static constexpr unsigned kLatency = 5;  // from a butterfly's inputs to its outputs

  // `first` and `second` are working polynomials. A `constant` is its own index.
  enum class Bank : std::uint8_t { none, constant, d, b, u, v, w, first, second };
  struct Place {
    Bank bank = Bank::none;
    unsigned index = 0;
  };
  // sum = x + twiddle * y, difference = x - twiddle * y. Nowhere reads as 0.
  struct Job {
    Place x, y, twiddle, sum, difference;
  };
  // Its jobs enter in order, one a butterfly and cycle, and none needs another's result.
  // The next pass starts `rest` cycles later.
  struct Pass {
    std::vector<Job> jobs;
    unsigned rest;
  };
  using Schedule = std::vector<Pass>;

  struct Shape {
    Ring ring;
    Reducer reducer;
    unsigned butterflies;
    unsigned memory_ports;
    // Working polynomials in memory. With none, values go straight from the butterflies' outputs
    // to their inputs.
    unsigned scratch_polynomials;
  };
  ButterflyArray(const Shape& shape, Kernels kernels);

  // It may depend on the command, on `negate` and on which addends there are.
  [[nodiscard]] virtual Schedule plan(const Multiplication& operation) const = 0;

  // to = addend +- factor * y
  static Job multiply_add(Place to, Place addend, bool negate, Place y, Place factor);
  // Where a result goes, and what it starts from.
  static Place u_of(const Multiplication& operation, unsigned index);
  static Place w_of(const Multiplication& operation, unsigned index);
  // The pass that adds V to what `w_of` holds; `one` is the twiddle that changes nothing.
  [[nodiscard]] Pass add_v(Coefficient one, unsigned rest) const;

  [[nodiscard]] Ring ring() const { return shape_.ring; }

 private:
  using Jobs = std::span<const Job>;
  // One cycle of an operation.
  struct Beat {
    Jobs entering, leaving;
    unsigned reads = 0, writes = 0;
    bool waits = false;  // what enters may need what leaves in this cycle, or just before it
  };
  struct Program {
    Schedule schedule;
    std::vector<Beat> beats;
  };

  [[nodiscard]] std::vector<Beat> beats_of(const Schedule& schedule) const;
  [[nodiscard]] unsigned accesses_to(std::initializer_list<Place> places) const;
  std::size_t simulate(std::size_t most) final;
  void compute(std::size_t first, std::size_t count);
  void retire(const Beat* beats, std::size_t first, std::size_t end);
  void issue(const Beat* beats, std::size_t first, std::size_t end);

  Shape shape_;
  Kernels kernels_;
  ProductColumns products_;
  std::vector<Coefficient> first_, second_, zeros_, discarded_;
  std::array<const Coefficient*, 9> sources_{};  // for each bank
  std::array<Coefficient*, 9> targets_{};
  // Each is a memory of its own, so while erasing they take what `first` takes, in the same cycle.
  std::vector<Polynomial> mirrors_;
  std::map<unsigned, Program> programs_;
  const Beat* next_beat_ = nullptr;
};

}  // namespace ringvp::models
