#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "models/block/datapath.h"
#include "models/block/gearbox.h"
#include "models/lattice/ring.h"

namespace ringvp::models {

struct SpongeSamplerConfig {
  static constexpr unsigned kMostLanes = 4;  // More would wait for Keccak's 64 bits a cycle.

  Ring ring;
  unsigned lanes = 1;
  bool signs = false;  // It has ML-DSA's three further distributions.
};

struct SpongeSampling {
  enum class Shape { uniform, binomial, bounded, mask, challenge };
  Shape shape;
  unsigned size;  // the register `argument`
  unsigned rate;  // in lanes of 64 bits
  Polynomial target;
};

// Cuts Keccak's output into fields, and makes coefficients of them, as its twin in rtl/sponge does.
// It works through one block of output at a time, and stands still while the next is made.
class SpongeSampler final : public Datapath {
 public:
  static constexpr unsigned kLargestRate = 21;
  using Block = std::array<std::uint64_t, kLargestRate>;

  explicit SpongeSampler(const SpongeSamplerConfig& config);

  // Says why the operation's size does not suit its shape.
  [[nodiscard]] std::optional<std::string> refusal(const SpongeSampling& operation) const;
  void start(const SpongeSampling& operation);
  // Returns the cycles until it is done, or has used the block up.
  Cycles feed(const Block& block);
  // This is known once those cycles have passed.
  [[nodiscard]] bool is_done() const { return done_; }
  void forget() override { now_ = {}; }

 private:
  static constexpr unsigned kMostLanes = SpongeSamplerConfig::kMostLanes;
  using Lanes = std::array<Coefficient, kMostLanes>;

  // Only a challenge leaves the first.
  enum Phase : unsigned { kFilling, kSigns, kDrawing, kMoving, kPlacing };
  struct Registers {
    Gearbox gearbox;
    unsigned cursor = 0;  // the next lane of the block
    Lanes fields{};
    bool loaded = false;
    unsigned filled = 0;
    Phase phase = kFilling;
    std::uint64_t signs = 0;
    unsigned place = 0;
  };
  struct Wires {
    std::uint64_t lane = 0;
    Lanes values{}, enables{}, rows{}, coefficients{};
    bool starved = false, last = false;
  };

  [[nodiscard]] unsigned field_bits() const;
  [[nodiscard]] std::pair<Coefficient, bool> shaped(unsigned field) const;
  unsigned choose_writes(const Registers& now, Wires& wires) const;
  void move_challenge(Registers& now, unsigned accepted) const;
  Wires step(Registers& now) const;
  std::size_t simulate(std::size_t most) override;

  SpongeSamplerConfig config_;
  SpongeSampling operation_{};
  Block block_{};
  Registers now_;
  bool done_ = false;
};

}  // namespace ringvp::models
