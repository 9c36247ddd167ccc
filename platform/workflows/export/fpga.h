#pragma once

#include <map>
#include <string>

#include "platform/base/json.h"
#include "platform/base/new_files.h"

namespace ringvp::platform {

struct FpgaResources {
  double luts = 0;  // including those that serve as memory
  double flip_flops = 0;
  double dsps = 0;
  double block_rams = 0;  // of 36 kbit, so one of 18 is a half

  FpgaResources& operator+=(const FpgaResources& more);
};

struct FpgaOptions {
  // The mapping may use these two besides LUTs and flip-flops.
  bool dsps = true;
  bool block_rams = true;
  Files attachments;  // The sources include or read these.

  bool operator==(const FpgaOptions&) const = default;
};

struct FpgaFigures {
  FpgaResources total;
  std::map<std::string, FpgaResources> blocks;  // also `polyram`, and `bus` for all the rest
};

// Maps sources without clock gates to Xilinx's 7 series, with Yosys. Throws InputError.
FpgaFigures map_to_xc7(const Files& sources, const FpgaOptions& options);

json::object resources_record(const FpgaResources& resources);

}  // namespace ringvp::platform
