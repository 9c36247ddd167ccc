#pragma once

#include "platform/base/new_files.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// Records the ports of a design's own instruction and peripherals, in a chip that is built
// afterwards, for the test bench.
class PortRecording {
 public:
  explicit PortRecording(const Design& design);
  PortRecording(const PortRecording&) = delete;
  PortRecording& operator=(const PortRecording&) = delete;

  // Throws InputError if the run was too long.
  [[nodiscard]] Files vectors() const;

 private:
  std::map<std::string, std::string> lines_;  // by block
};

}  // namespace ringvp::platform
