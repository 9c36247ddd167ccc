#pragma once

#include <string>
#include <vector>

#include "models/subsystem/hardware.h"
#include "platform/workflows/calibration/stimulus.h"

namespace ringvp {

// One configuration of a datapath, to be calibrated.
struct Subject {
  Declaration declaration;
  std::map<std::string, std::string> literals;  // the twin's further parameters
  // Those for training, and those that the fit is judged on, which have other seeds and
  // distributions.
  std::function<std::vector<Trial>()> trials;
};

Subject multiplier_subject(const MultiplierConfig& config);
Subject sampler_subject(const SamplerConfig& config);
Subject keccak_subject(unsigned rounds_per_cycle);

// A design's datapaths. Two narrower ones stand for a datapath with too many lanes to simulate.
std::vector<Subject> subjects_of(const Hardware& hardware);

// Every bundled design's datapaths that are small enough, and the widths between and around them.
std::vector<Subject> calibration_grid();

}  // namespace ringvp
