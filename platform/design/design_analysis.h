#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "platform/design/design.h"

namespace ringvp::platform {

// What follows from a design without running it. An empty figure has no meaning for the design.
struct Analysis {
  struct Attack {
    std::string name;
    std::optional<double> bits;  // classical core-SVP

    [[nodiscard]] std::string title() const;
  };

  std::optional<double> sigma;  // as sampled
  std::optional<unsigned> message_bits;
  unsigned public_key_bytes = 0;
  unsigned secret_key_bytes = 0;
  std::optional<unsigned> ciphertext_bytes;
  std::optional<unsigned> signature_bytes;
  std::optional<double> failure_per_bit;
  std::optional<double> log2_failure_per_bit;
  std::optional<double> failure_per_message;
  std::optional<double> log2_failure_per_message;
  std::string security_notion;
  std::optional<unsigned> security_category;
  std::optional<unsigned> bkz_block_size;
  std::optional<double> classical_security_bits;
  std::optional<double> quantum_security_bits;
  std::optional<double> quantum_sieve_bits;
  std::array<Attack, 4> attacks = {{{"primal"}, {"decoding"}, {"dual"}, {"dual_hybrid"}}};
  std::optional<double> security_bits;  // of the cheapest attack
  std::vector<std::string> warnings;
};

Analysis analyze(const Design& design);

}  // namespace ringvp::platform
