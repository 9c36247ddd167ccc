#pragma once

#include <cmath>
#include <set>
#include <string>
#include "models/block/key.h"
#include "models/lattice/noise.h"
#include "models/lattice/ring.h"
#include "models/registers/registers.h"

namespace ringvp::models {

// What a scheme, in one partition, asks of the accelerators.
struct BlockNeeds {
  std::set<std::string, std::less<>> blocks;
  // A wide slot of polynomial RAM holds any residues, and a small one holds noise.
  unsigned wide_slots = 0;
  unsigned small_slots = 0;
  // The multiplier offers the transform, its inverse and the product of transforms, in place of
  // whole products. Each point of that transform holds `point_size` coefficients.
  bool separate_transforms = false;
  unsigned point_size = 1;
  // The sampler takes its random bits from firmware, and has no generator.
  bool samples_from_stream = false;
  // It also takes them straight from Keccak.
  bool samples_from_sponge = false;
  // The sampler and the packer have ML-DSA's functions, and the sampler has no other source.
  bool signs = false;

  // The packer brings slots that hold packed bytes.
  [[nodiscard]] bool has_byte_slots() const { return blocks.contains("packer"); }
};

struct FlashWindow {
  std::uint32_t base = 0;
  std::uint32_t size = 0;  // 0 if the chip has no flash
  unsigned wait_states = 0;
};

// All that the blocks of one chip are built from. A block finds its own keys in `keys`.
struct Parameters {
  KeyValues keys;
  regs::Scheme scheme_code{};
  regs::Partition partition{};
  Ring ring{};
  Noise noise{};  // of the secret
  BlockNeeds needs;
  SmallFormat small;  // of the small slots
  unsigned bus_width_bits = 32;
  unsigned ram_kib = 0;
  unsigned ram_wait_states = 0;
  FlashWindow flash;
  bool power_gating = false;
  double clock_mhz = 100;

  [[nodiscard]] std::uint64_t clock_hz() const { return std::llround(clock_mhz * 1e6); }
};

}  // namespace ringvp::models
