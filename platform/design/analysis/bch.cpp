#include "platform/design/analysis/bch.h"

#include <algorithm>
#include <bit>
#include <set>

namespace ringvp::platform {

// The generator has the first 2t powers of a primitive element as roots, and so their squares too.
BchCode::BchCode(unsigned n, unsigned corrects) : corrects(corrects), message_bits(n) {
  if (corrects == 0) return;
  const unsigned order = std::bit_ceil(n) - 1;
  std::set<unsigned> roots;
  for (unsigned first = 1; first < 2 * corrects; first += 2) {
    for (unsigned power = first % order; roots.insert(power).second;) power = 2 * power % order;
  }
  parity_bits = roots.size();
  const unsigned room = std::min(n, order);
  message_bits = (room - std::min(room, parity_bits)) / 8 * 8;
}

}  // namespace ringvp::platform
