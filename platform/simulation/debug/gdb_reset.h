#pragma once

#include <optional>
#include <vector>

#include "platform/simulation/debug/gdb_target.h"

namespace ringvp::platform {

// `monitor reset`. IDEs reset after they load, so what GDB has loaded must outlast a reset, as it
// would in flash. A variable that GDB has set must not.
class GdbReset {
 public:
  explicit GdbReset(Simulation& simulation) : simulation_(simulation) {}

  void written(gdb_target::MemoryWrite write);
  // Call it before the CPU goes on.
  void keep_if_loaded();
  void reset();

 private:
  Simulation& simulation_;
  std::vector<gdb_target::MemoryWrite> recent_;  // to RAM, in this halt
  std::vector<gdb_target::MemoryWrite> loaded_;
  std::optional<std::uint32_t> entry_;
};

}  // namespace ringvp::platform
