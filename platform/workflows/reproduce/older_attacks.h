#pragma once

#include "platform/design/analysis/security.h"

// Two attacks as Albrecht, Player and Scott costed them in 2015, in quantum bits by the papers'
// cost. Today's forms of both are cheaper, so these serve only to compare with published figures.
namespace ringvp::platform {

// Lindner and Peikert's: reduction, and then a search of the nearest planes.
double nearest_planes_bits(const LweProblem& problem);

// One reduction gives one short dual vector, and LLL on shuffled bases gives the others.
double rerandomised_dual_bits(const LweProblem& problem);

}  // namespace ringvp::platform
