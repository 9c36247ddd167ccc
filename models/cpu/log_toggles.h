#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ringvp::models {

// There is a count for each half of each word in a group of four, the low half first.
using HalfToggles = std::array<std::uint16_t, 8>;

// Counts the bits in which each word differs from the one `stride` before it. A vector past `count`
// may be read, and no count may pass 16 bits.
HalfToggles count_half_toggles(const std::uint32_t* words, std::size_t count, std::size_t stride);

// Sums `partial_product_toggles` over `count` groups of four words, of which the first two are the
// factors. The group before the first is read too, and a vector past the last may be.
std::uint64_t count_product_toggles(const std::uint32_t* words, std::size_t count);

}  // namespace ringvp::models
