#pragma once

#include <span>
#include <string>
#include <string_view>

#include "traces/power/digitiser.h"

namespace ringvp::traces {

// An SVG picture of each sample's t between the thresholds. No extreme is lost to its resolution.
std::string t_plot(std::string_view title, std::span<const double> t, double threshold,
                   const DigitiserSettings& sampling);

}  // namespace ringvp::traces
