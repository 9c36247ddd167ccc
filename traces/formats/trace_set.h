#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The headers of trace sets. Rows follow them as they are in memory. A header's size does not
// depend on the number of rows, so a set that ends early gets a new one in place.
namespace ringvp::traces {

inline constexpr std::string_view kNpySamples = "<i2";
inline constexpr std::string_view kNpyBytes = "|u1";

std::string npy_header(std::string_view type, std::uint64_t rows, std::uint64_t columns);

// Riscure's format, version 2. A row is its parameters' bytes, then its 16-bit samples.
struct TrsLayout {
  static constexpr std::size_t kMostParameterBytes = INT16_MAX;

  struct Parameter {
    std::string name;
    std::size_t bytes;  // not 0
  };

  std::uint32_t samples;
  double seconds_per_sample;
  double scale_pj;
  std::string description;
  std::vector<Parameter> parameters;

  [[nodiscard]] std::string header(std::uint32_t traces) const;
};

}  // namespace ringvp::traces
