// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include "models/registers/device.h"

namespace ringvp::models::regs {

// Every accelerator has these registers.
namespace accelerator {
inline constexpr RegisterSpec command{"command", 0x04, 1, 0x0, 0x0, 0xff};
inline constexpr RegisterSpec status{"status", 0x08, 1, 0x0, 0x7, 0x2};
inline constexpr std::uint32_t status_busy = 0x1;
inline constexpr std::uint32_t status_done = 0x2;
inline constexpr std::uint32_t status_error = 0x4;
inline constexpr RegisterSpec error{"error", 0x0c, 1, 0x0, 0xf, 0xf};
inline constexpr std::uint32_t error_busy = 0x1;
inline constexpr std::uint32_t error_command = 0x2;
inline constexpr std::uint32_t error_operand = 0x4;
inline constexpr std::uint32_t error_bus = 0x8;
inline constexpr RegisterSpec interrupt_enable{"interrupt_enable", 0x10, 1, 0x0, 0x1, 0x1};
inline constexpr std::uint32_t interrupt_enable_done = 0x1;
}  // namespace accelerator

enum class Scheme : std::uint32_t {
  ring_lwe = 0,
  matrix_lwe = 1,
  ml_kem = 2,
  ml_dsa = 3,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(Scheme value) {
  switch (value) {
    case Scheme::ring_lwe:
      return "ring_lwe";
    case Scheme::matrix_lwe:
      return "matrix_lwe";
    case Scheme::ml_kem:
      return "ml_kem";
    case Scheme::ml_dsa:
      return "ml_dsa";
  }
  return {};
}

enum class Partition : std::uint32_t {
  // Firmware does everything.
  software = 0,
  // Firmware drives the blocks.
  assisted = 1,
  // The controller drives the blocks.
  offload = 2,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(Partition value) {
  switch (value) {
    case Partition::software:
      return "software";
    case Partition::assisted:
      return "assisted";
    case Partition::offload:
      return "offload";
  }
  return {};
}

enum class Noise : std::uint32_t {
  cdt = 0,
  binomial = 1,
  table = 2,
  binary = 3,
  rejection = 4,
  devroye = 5,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(Noise value) {
  switch (value) {
    case Noise::cdt:
      return "cdt";
    case Noise::binomial:
      return "binomial";
    case Noise::table:
      return "table";
    case Noise::binary:
      return "binary";
    case Noise::rejection:
      return "rejection";
    case Noise::devroye:
      return "devroye";
  }
  return {};
}

namespace config {
inline constexpr std::uint32_t base = 0x04008000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x43460001, 0xffffffff, 0x0};
inline constexpr RegisterSpec scheme{"scheme", 0x04, 1, 0x0, 0xff, 0x0};
inline constexpr RegisterSpec partition{"partition", 0x08, 1, 0x0, 0xff, 0x0};
inline constexpr RegisterSpec blocks{"blocks", 0x0c, 1, 0x0, 0x1001f, 0x0};
inline constexpr std::uint32_t blocks_controller = 0x1;
inline constexpr std::uint32_t blocks_sampler = 0x2;
inline constexpr std::uint32_t blocks_multiplier = 0x4;
inline constexpr std::uint32_t blocks_keccak = 0x8;
inline constexpr std::uint32_t blocks_packer = 0x10;
inline constexpr std::uint32_t blocks_power = 0x10000;
inline constexpr RegisterSpec n{"n", 0x10, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec q{"q", 0x14, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec rank{"rank", 0x18, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec shares{"shares", 0x1c, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec noise{"noise", 0x20, 1, 0x0, 0xff, 0x0};
inline constexpr RegisterSpec sigma{"sigma", 0x24, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec binomial_k{"binomial_k", 0x28, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec magnitude_bits{"magnitude_bits", 0x2c, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec small_max{"small_max", 0x30, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec small_min{"small_min", 0x34, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec wide_slots{"wide_slots", 0x38, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec small_slots{"small_slots", 0x3c, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec clock_khz{"clock_khz", 0x40, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec entropy{"entropy", 0x44, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec ram_kib{"ram_kib", 0x48, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec flash_kib{"flash_kib", 0x4c, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec level{"level", 0x50, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec corrects{"corrects", 0x54, 1, 0x0, 0xffffffff, 0x0};
inline constexpr RegisterSpec noise_table{"noise_table", 0x200, 128, 0x0, 0xffffffff, 0x0};
inline constexpr std::array<RegisterSpec, 23> all{
    identity,  scheme,  partition,  blocks,         n,         q,         rank,       shares,
    noise,     sigma,   binomial_k, magnitude_bits, small_max, small_min, wide_slots, small_slots,
    clock_khz, entropy, ram_kib,    flash_kib,      level,     corrects,  noise_table};
inline Device device() { return {"config", base, size, all}; }
}  // namespace config

namespace power {
inline constexpr std::uint32_t base = 0x04009000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x50570001, 0xffffffff, 0x0};
inline constexpr RegisterSpec accelerators{"accelerators", 0x04, 1, 0x3, 0x3, 0x1};
inline constexpr std::uint32_t accelerators_on = 0x1;
inline constexpr std::uint32_t accelerators_awake = 0x2;
inline constexpr RegisterSpec sleep{"sleep", 0x08, 1, 0x0, 0x1, 0x1};
inline constexpr std::uint32_t sleep_deep = 0x1;
inline constexpr RegisterSpec resume{"resume", 0x0c, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr std::array<RegisterSpec, 4> all{identity, accelerators, sleep, resume};
inline Device device() { return {"power", base, size, all}; }
}  // namespace power

namespace polyram {
inline constexpr std::uint32_t base = 0x04100000;
inline constexpr std::uint32_t size = 0x10000;
inline constexpr std::array<RegisterSpec, 0> all{};
inline Device device() { return {"polyram", base, size, all}; }
}  // namespace polyram

inline constexpr unsigned uart_line = 10;

}  // namespace ringvp::models::regs
