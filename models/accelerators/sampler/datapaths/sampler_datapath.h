#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "models/block/datapath.h"
#include "models/lattice/noise.h"
#include "models/lattice/ring.h"

namespace ringvp::models {

// A sampler with no generator takes its random bits from a stream that firmware gives it.
enum class GeneratorKind { lfsr, trivium, none };

struct SamplerConfig {
  Ring ring;
  Noise noise;  // cdt, binomial, table or binary; its magnitudes are below q/2
  GeneratorKind generator = GeneratorKind::trivium;
  unsigned lanes = 1;  // samples a cycle: a power of two, at most n

  [[nodiscard]] bool takes_stream() const { return generator == GeneratorKind::none; }
};

struct Sampling {
  enum class Command { seed, noise, uniform, stream_binomial, stream_uniform };
  Command command;
  Polynomial target;                     // n values; unused by `seed`
  std::array<std::uint32_t, 5> seed{};   // Trivium's key, then its IV; the LFSR takes 40 bits
  std::span<const std::uint8_t> stream;  // at most 192 bytes, copied at the start
  unsigned eta = 2;                      // of `stream_binomial`: 2 or 3
  unsigned fill = 0;  // of `stream_uniform`: the first coefficient to write, <= n
};

class SamplerDatapath : public Datapath {
 public:
  // Returns the cycles that the operation takes, rejections included: at least 1.
  virtual Cycles start(const Sampling& operation) = 0;
  // The index after the last coefficient that the operation has written so far.
  [[nodiscard]] virtual unsigned fill() const = 0;

 protected:
  using Datapath::Datapath;
};

std::unique_ptr<SamplerDatapath> make_sampler(const SamplerConfig& config);

// The Verilog parameters that the twin needs besides its declaration's, as Verilog literals: the
// table `TAILS` of `cdt` and `table`, and nothing for the others.
std::map<std::string, std::string> sampler_twin_tables(const SamplerConfig& config);

}  // namespace ringvp::models
