// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include "models/registers/device.h"

namespace ringvp::models::regs {

enum class SamplerCommand : std::uint32_t {
  // Loads the generator from seed.
  seed = 1,
  // Fills target with the design's noise.
  noise = 2,
  // Fills target with uniform values.
  uniform = 3,
  // ML-KEM: fills target from 64 eta bytes of stream.
  stream_binomial = 4,
  // ML-KEM: appends to target, from fill on, the 12-bit values below q in length bytes of stream.
  stream_uniform = 5,
  // Fills target from Keccak: those fields of argument bits that, cut to q's width, are below q.
  sponge_uniform = 6,
  // Fills target from Keccak: the ones among argument bits minus those among the next argument, for
  // an argument from 1 to 4.
  sponge_binomial = 7,
  // ML-DSA: fills target from Keccak as RejBoundedPoly does, with argument as eta.
  sponge_bounded = 8,
  // ML-DSA: fills target from Keccak with 2^(argument - 1) minus each field of argument bits.
  sponge_mask = 9,
  // ML-DSA: fills target from Keccak as SampleInBall does, with argument as tau.
  sponge_challenge = 10,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(SamplerCommand value) {
  switch (value) {
    case SamplerCommand::seed:
      return "seed";
    case SamplerCommand::noise:
      return "noise";
    case SamplerCommand::uniform:
      return "uniform";
    case SamplerCommand::stream_binomial:
      return "stream_binomial";
    case SamplerCommand::stream_uniform:
      return "stream_uniform";
    case SamplerCommand::sponge_uniform:
      return "sponge_uniform";
    case SamplerCommand::sponge_binomial:
      return "sponge_binomial";
    case SamplerCommand::sponge_bounded:
      return "sponge_bounded";
    case SamplerCommand::sponge_mask:
      return "sponge_mask";
    case SamplerCommand::sponge_challenge:
      return "sponge_challenge";
  }
  return {};
}

namespace sampler {
inline constexpr std::uint32_t base = 0x04001000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x534d0001, 0xffffffff, 0x0};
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
inline constexpr RegisterSpec target{"target", 0x20, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec seed{"seed", 0x24, 5, 0x0, 0x0, 0xffffffff};
inline constexpr RegisterSpec eta{"eta", 0x38, 1, 0x2, 0x3, 0x3};
inline constexpr RegisterSpec length{"length", 0x3c, 1, 0x0, 0xff, 0xff};
inline constexpr RegisterSpec fill{"fill", 0x40, 1, 0x0, 0x1ff, 0x1ff};
inline constexpr RegisterSpec argument{"argument", 0x44, 1, 0x0, 0xff, 0xff};
inline constexpr RegisterSpec rate{"rate", 0x48, 1, 0x0, 0xff, 0xff};
inline constexpr RegisterSpec stream{"stream", 0x100, 48, 0x0, 0x0, 0xffffffff};
inline constexpr std::array<RegisterSpec, 13> all{
    identity, command,  status, error, interrupt_enable, target, seed, eta, length,
    fill,     argument, rate,   stream};
inline Device device() { return {"sampler", base, size, all, 65, 0x2}; }
}  // namespace sampler

}  // namespace ringvp::models::regs
