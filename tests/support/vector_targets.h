#pragma once

#include "tests/support/catch.h"
#include "traces/toggles.h"
#include "traces/vector_unit.h"

namespace ringvp {

// Runs `check` once for each vector instruction set that the host has, and last for the widest.
template <typename Check>
void for_each_vector_target(Check check) {
  for (std::size_t unit = 0; unit <= static_cast<std::size_t>(traces::widest_vector_unit());
       ++unit) {
    traces::vector_unit = static_cast<traces::VectorUnit>(unit);
    INFO("vector target " << traces::vector_target());
    check();
  }
}

}  // namespace ringvp
