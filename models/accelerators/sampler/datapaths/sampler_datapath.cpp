#include "models/accelerators/sampler/datapaths/sampler_datapath.h"

#include "models/accelerators/sampler/datapaths/samplers.h"

namespace ringvp::models {

std::unique_ptr<SamplerDatapath> make_sampler(const SamplerConfig& config) {
  return config.takes_stream() ? make_stream_sampler(config) : make_noise_sampler(config);
}

std::map<std::string, std::string> sampler_twin_tables(const SamplerConfig& config) {
  if (config.takes_stream()) return {};
  const std::vector<std::uint32_t> tails = magnitude_tails(config.noise);
  if (tails.empty()) return {};
  std::string literal = std::to_string(32 * tails.size()) + "'h";
  for (std::size_t digit = 8 * tails.size(); digit-- > 0;) {
    literal += "0123456789abcdef"[tails[digit / 8] >> (digit % 8 * 4) & 15];
  }
  return {{"TAILS", literal}};
}

}  // namespace ringvp::models
