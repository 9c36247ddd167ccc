#pragma once

#include <cstdint>
#include <memory>

#include "models/block/datapath.h"

namespace ringvp::models {

struct KeccakOperation {
  static constexpr unsigned kWords = 50;  // of the state

  enum class Command { clear, absorb, permute, replace };
  Command command;
  unsigned word = 0;  // of `absorb` and `replace`
  std::uint32_t value =
      0;  // `absorb` XORs it into that word of the state, and `replace` puts it there
};

class KeccakDatapath : public Datapath {
 public:
  // Returns the cycles that the operation takes: 1 for all but `permute`.
  virtual Cycles start(const KeccakOperation& operation) = 0;
  // A little-endian word of the state as it is now.
  [[nodiscard]] virtual std::uint32_t word(unsigned index) const = 0;

 protected:
  using Datapath::Datapath;
};

// The core does one or two rounds a cycle.
std::unique_ptr<KeccakDatapath> make_keccak(unsigned rounds_per_cycle);

}  // namespace ringvp::models
