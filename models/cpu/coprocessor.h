#pragma once

#include <cstdint>

#include "models/bus/secrecy.h"
#include "traces/signal.h"

namespace ringvp::models {

// What executes the R-type instructions with the opcode custom-0.
class Coprocessor {
 public:
  struct Answer {
    std::uint32_t value;
    Cycles cycles;  // at least one
  };

  virtual ~Coprocessor() = default;
  // `function` is funct7 above funct3.
  virtual Answer execute(unsigned function, std::uint32_t a, std::uint32_t b, Cycles at) = 0;
  // Gives the secrecy of the last answer.
  virtual Secrecy follow(Secrecy operands) = 0;
};

}  // namespace ringvp::models
