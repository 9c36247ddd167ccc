#pragma once

#include <array>

#include "models/block/datapath.h"
#include "models/block/gearbox.h"
#include "models/lattice/ring.h"

namespace ringvp::models {

// The packer's registers say what these mean. An operand is a polynomial, or words of packed bytes.
struct Packing {
  enum class Command { unpack, pack, check, compare, select, erase };
  enum class Format { plain, exact, scaled, offset, high, low };
  Command command;
  Format format = Format::plain;
  unsigned bits = 0;     // at most q's, and fewer unless the format is plain or exact
  unsigned limit = 0;    // an offset or a bound below q, or a count of words from 1 on
  bool takes_b = false;  // of `select`
  ConstPolynomial d, b;
  Polynomial w;
};

// Converts a few coefficients a cycle to or from fields of any width, and compares and selects a
// word a cycle, as rtl/field_packer.sv does.
class FieldPacker final : public Datapath {
 public:
  static constexpr unsigned kMostLanes = 4;  // More would wait for a word of packed bytes a cycle.
  static constexpr unsigned kMostScaledBits = 16;

  // `erase` writes to `byte_slots` memories at once.
  FieldPacker(Ring ring, unsigned lanes, unsigned byte_slots);

  // Returns the cycles that the operation takes, whatever the data.
  Cycles start(const Packing& operation);
  // This is of the operation's cycles so far.
  [[nodiscard]] bool has_failed() const { return failed_; }
  void forget() override { now_ = {}; }

 private:
  using Lanes = std::array<Coefficient, kMostLanes>;

  // A row is as many coefficients as there are lanes. It passes `inputs`, and then `results`.
  struct Registers {
    Gearbox gearbox;
    unsigned position = 0, issued = 0, retired = 0;
    Lanes inputs{}, results{};
    bool loaded = false, ready = false;
  };
  struct Wires {
    Lanes row_in{}, converted{};
    std::uint32_t word_in = 0, other_in = 0, word_out = 0;
    unsigned row_reads = 0, row_writes = 0, word_reads = 0, word_writes = 0;
    bool fails = false, last = false;
  };

  [[nodiscard]] Coefficient convert(Coefficient input) const;
  [[nodiscard]] bool is_out_of_bounds(Coefficient input) const;
  void step_words(Registers& now, Wires& wires) const;
  void step_rows(Registers& now, Wires& wires) const;
  Wires step(Registers& now) const;
  std::size_t simulate(std::size_t most) override;

  Ring ring_;
  unsigned lanes_;
  unsigned byte_slots_;
  Packing operation_{};
  Registers now_;
  bool failed_ = false;
};

}  // namespace ringvp::models
