#pragma once

#include "models/accelerators/sampler/datapaths/sampler_datapath.h"

namespace ringvp::models {

// Noise and uniform values from a generator of its own.
std::unique_ptr<SamplerDatapath> make_noise_sampler(const SamplerConfig& config);
// ML-KEM's two distributions from a stream of bytes.
std::unique_ptr<SamplerDatapath> make_stream_sampler(const SamplerConfig& config);

}  // namespace ringvp::models
