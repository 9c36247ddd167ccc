#include "traces/formats/trace_set.h"

#include <fmt/core.h>

#include <bit>

namespace ringvp::traces {
namespace {

static_assert(std::endian::native == std::endian::little);

enum class TrsTag : char {
  traces = 0x41,
  samples = 0x42,
  sample_coding = 0x43,
  parameter_bytes = 0x44,
  title_bytes = 0x45,
  description = 0x47,
  x_label = 0x49,
  y_label = 0x4a,
  x_scale = 0x4b,
  y_scale = 0x4c,
  version = 0x4f,
  end_of_header = 0x5f,
  parameter_definitions = 0x77,
};

template <typename Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string trs_field(TrsTag tag, const std::string& value) {
  // A long length is marked by the top bit, beside the number of its bytes.
  const std::string length = value.size() < 0x80 ? bytes_of<std::uint8_t>(value.size())
                                                 : "\x84" + bytes_of<std::uint32_t>(value.size());
  return static_cast<char>(tag) + length + value;
}

}  // namespace

std::string npy_header(std::string_view type, std::uint64_t rows, std::uint64_t columns) {
  constexpr std::size_t kSize = 128;  // the data must start at a multiple of 64
  const std::string magic("\x93NUMPY\x01\x00", 8);
  std::string header = magic + bytes_of<std::uint16_t>(kSize - magic.size() - 2) +
                       fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                                   type, rows, columns);
  header.resize(kSize - 1, ' ');
  return header + '\n';
}

std::string TrsLayout::header(std::uint32_t traces) const {
  constexpr std::uint8_t kByteArray = 1;
  constexpr std::uint8_t kInt16Samples = 2;
  std::string definitions = bytes_of<std::uint16_t>(parameters.size());
  std::uint16_t offset = 0;
  for (const auto& [name, bytes] : parameters) {
    definitions += bytes_of<std::uint16_t>(name.size()) + name + bytes_of(kByteArray) +
                   bytes_of<std::uint16_t>(bytes) + bytes_of(offset);
    offset += bytes;
  }
  return trs_field(TrsTag::traces, bytes_of(traces)) +
         trs_field(TrsTag::samples, bytes_of(samples)) +
         trs_field(TrsTag::sample_coding, bytes_of(kInt16Samples)) +
         trs_field(TrsTag::parameter_bytes, bytes_of(offset)) +
         trs_field(TrsTag::title_bytes, bytes_of<std::uint8_t>(0)) +
         trs_field(TrsTag::description, description) + trs_field(TrsTag::x_label, "s") +
         trs_field(TrsTag::y_label, "pJ") +
         trs_field(TrsTag::x_scale, bytes_of<float>(seconds_per_sample)) +
         trs_field(TrsTag::y_scale, bytes_of<float>(scale_pj)) +
         trs_field(TrsTag::version, bytes_of<std::uint8_t>(2)) +
         trs_field(TrsTag::parameter_definitions, definitions) +
         trs_field(TrsTag::end_of_header, "");
}

}  // namespace ringvp::traces
