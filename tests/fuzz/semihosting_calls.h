#pragma once

#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {

// Makes semihosting calls in a folder with links that lead out, and checks that none got out.
void make_semihosting_calls(Choices choices);

}  // namespace ringvp::platform
