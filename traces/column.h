#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ringvp::traces {

// A view of one signal's values, cycle after cycle. They lie in planes of 16 bits, the least
// significant first, so that vector code for 16-bit values serves any width a plane at a time.
struct Column {
  // A plane may be read and written this many values past its end, for whole vectors.
  static constexpr std::size_t kSlack = 64;

  std::uint16_t* low = nullptr;
  int plane_stride = 0;
  unsigned width = 0;

  [[nodiscard]] unsigned planes() const { return (width + 15) / 16; }
  [[nodiscard]] std::uint16_t* plane(unsigned index) const {
    return low + std::ptrdiff_t{plane_stride} * index;
  }
  Column operator+(std::ptrdiff_t values) const { return {low + values, plane_stride, width}; }
  Column operator-(std::ptrdiff_t values) const { return {low - values, plane_stride, width}; }

  // These two are for signals of up to 64 bits.
  [[nodiscard]] std::uint64_t get(std::ptrdiff_t at) const {
    std::uint64_t value = low[at];
    for (unsigned bit = 16; bit < width; bit += 16)
      value |= std::uint64_t{plane(bit / 16)[at]} << bit;
    return value;
  }
  void set(std::ptrdiff_t at, std::uint64_t value) const {
    low[at] = value;
    for (unsigned bit = 16; bit < width; bit += 16) plane(bit / 16)[at] = value >> bit;
  }

  // Sets one value of `kPlanes` planes, which is given in 64-bit words.
  template <unsigned kPlanes>
  void set_words(std::size_t at, const std::uint64_t* words) const {
    [&]<std::size_t... kPlane>(std::index_sequence<kPlane...>) {
      ((plane(kPlane)[at] = words[kPlane / 4] >> (kPlane % 4 * 16)), ...);
    }(std::make_index_sequence<kPlanes>());
  }

  // Sets `count` values from rows of `stride` words, and leaves out the bits past the width.
  void set_rows(std::size_t count, const std::uint64_t* rows, std::size_t stride) const {
    for (unsigned index = 0; index < planes(); ++index) {
      std::uint16_t* values = plane(index);
      const unsigned mask = (1U << std::min(width - 16 * index, 16U)) - 1;
      const unsigned shift = index % 4 * 16;
      for (std::size_t i = 0; i < count; ++i)
        values[i] = rows[i * stride + index / 4] >> shift & mask;
    }
  }

  // The other column has as many planes.
  void copy_from(Column other, std::size_t count) const {
    for (unsigned index = 0; index < planes(); ++index)
      std::copy_n(other.plane(index), count, plane(index));
  }
};

// Zeroed storage for a column of a datapath's own. Each plane starts on a cache line, since a
// vector that straddles two takes twice as long.
class ColumnBuffer : public Column {
 public:
  // There is room for `history` values before the first.
  ColumnBuffer(unsigned bits, std::size_t size, std::size_t history = 0) {
    constexpr std::size_t kLine = 32;
    const auto whole_lines = [](std::size_t values) {
      return (values + kLine - 1) / kLine * kLine;
    };
    width = bits;
    plane_stride = static_cast<int>(whole_lines(history) + whole_lines(size + kSlack));
    storage_.resize(kLine + std::size_t{planes()} * plane_stride);
    const std::size_t skew = reinterpret_cast<std::uintptr_t>(storage_.data()) / 2 % kLine;
    low = storage_.data() + kLine - skew + whole_lines(history);
  }
  ColumnBuffer(const ColumnBuffer&) = delete;
  ColumnBuffer& operator=(const ColumnBuffer&) = delete;

 private:
  std::vector<std::uint16_t> storage_;
};

}  // namespace ringvp::traces
