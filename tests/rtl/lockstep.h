#pragma once

#include <functional>

#include "tests/rtl/twin.h"

namespace ringvp::models {

// Runs an operation of `cycles` cycles, already started on the datapath, on both it and its twin.
// Throws, naming the cycle and the signal, unless every declared wire equals its net in every
// cycle. Copy k of a signal is at [k * width +: width] of the net.
//
// `each_cycle` gets the cycle's number before the comparison and the clock edge: it sets the twin's
// inputs and plays its memory. The datapath runs ahead, so the twin needs a memory of its own.
void run_in_lockstep(Datapath& datapath, Twin& twin, Cycles cycles,
                     const std::function<void(Cycles)>& each_cycle);

}  // namespace ringvp::models
