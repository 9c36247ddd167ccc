#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>
#include "models/block/trial.h"

namespace ringvp::models {

// One configuration of a datapath, with all that calibrating its Verilog twin takes.
struct CalibrationCase {
  Declaration declaration;
  std::map<std::string, std::string> literals;  // the twin's further parameters
  // Some trials are for training. The fit is judged on the others, which have other seeds and
  // distributions.
  std::function<std::vector<Trial>()> trials;
  std::string block;
};

// Two narrower datapaths stand for one with too many lanes to simulate at gate level.
template <typename Config>
std::vector<CalibrationCase> narrowed_cases(Config config, CalibrationCase (*make)(const Config&)) {
  constexpr unsigned kMostLanes = 4;
  if (config.lanes <= kMostLanes) return {make(config)};
  config.lanes = kMostLanes;
  const CalibrationCase several = make(config);
  // The twin of an array is the same for any number of lanes.
  if (!several.declaration.parameters.contains("LANES")) return {several};
  config.lanes = 1;
  return {make(config), several};
}

}  // namespace ringvp::models
