#pragma once

#include <optional>

#include "platform/design/technology/cost.h"

namespace ringvp::platform {

// The entry that calibrating a datapath would make, with every cost still 0.
Calibration blank_calibration(const models::Declaration& declaration);

// One twin's costs from the declaration and the cells alone.
Calibration estimate(const Technology& technology, const models::Declaration& declaration);

struct Interpolation {
  Calibration calibration;  // of one twin
  Basis basis;
};

// From the calibrations of the same circuit: the same twin and signals, and the same parameters
// at 0. Nothing if there are none.
std::optional<Interpolation> interpolate(const Technology& technology,
                                         const models::Declaration& declaration);

// A warning if an entry is meant for this datapath's twin, but has names that it does not have.
std::optional<std::string> misfit(const Technology& technology,
                                  const models::Declaration& declaration);

// The name of a signal's weight. Nets that differ only in indices or letter case share one.
std::string weight_name(const traces::Signal& signal);

}  // namespace ringvp::platform
