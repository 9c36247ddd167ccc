#pragma once

#include <functional>

#include "platform/base/progress.h"
#include "platform/design/design.h"
#include "platform/workflows/export/fpga.h"

namespace ringvp::platform {

// The FPGA resources of what the papers call a core: the export without its controller and bus.
// Each is mapped once, however often it is asked for.
class FpgaCores {
 public:
  using Answer = std::function<void(const json::object& resources)>;

  // `without` is as in fpga_figures.toml.
  void ask(const Design& design, const std::vector<std::string>& without, Answer answer);
  [[nodiscard]] std::size_t size() const { return cores_.size(); }

  // Returns false if interrupted. Throws InputError.
  bool map(unsigned jobs, Progress& progress) const;

 private:
  struct Core {
    Design design;
    FpgaOptions options;
    std::vector<Answer> answers;
  };

  std::vector<Core> cores_;
};

}  // namespace ringvp::platform
