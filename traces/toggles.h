#pragma once

#include <cstddef>
#include <cstdint>

// Vector kernels over a probe's columns, which may be read from -stride to count + Column::kSlack.
namespace ringvp::traces {

// The bits that differ between values[i] and values[i - stride], over i < count.
std::uint64_t count_toggles(const std::uint16_t* values, std::size_t count, std::size_t stride);

// Counts the toggles in the AND array of two factors.
std::uint64_t count_product_toggles(const std::uint16_t* left, const std::uint16_t* right,
                                    std::size_t count, std::size_t stride);

// Each value is below 2^15.
std::uint64_t sum_values(const std::uint16_t* values, std::size_t count);

// The instruction set that the kernels use on this host.
const char* vector_target();

}  // namespace ringvp::traces
