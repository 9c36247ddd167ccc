#include "platform/cli/command.h"

namespace ringvp::platform {

// Each is defined in the file of its name.
Command compare_command();
Command run_command();
Command designs_command();
Command analyze_command();
Command reproduce_command();
Command study_command();
Command calibrate_command();
Command capture_command();
Command leakage_command();
Command new_command();
Command export_command();

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
      compare_command(),   run_command(),   designs_command(),   analyze_command(),
      reproduce_command(), study_command(), calibrate_command(), capture_command(),
      leakage_command(),   new_command(),   export_command(),
  };
  return all;
}

}  // namespace ringvp::platform
