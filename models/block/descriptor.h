#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "models/block/parameters.h"
#include "models/block/rtl.h"
#include "traces/power_domain.h"

namespace ringvp::models {

class Accelerator;
struct BlockContext;
struct CalibrationCase;
struct VerilogSocket;

// The `accelerators` domain, which includes polynomial RAM, is the core whose area and energy
// reports give by themselves.
using traces::PowerDomain;

// All that the rest of the product knows of a kind of accelerator. Only `device`, `is_wanted` and
// `make` must be given.
struct BlockDescriptor {
  // The configurations in which a block's Verilog twin is calibrated.
  struct Twin {
    std::function<std::vector<CalibrationCase>(const Parameters&)> of_design;
    std::function<std::vector<CalibrationCase>()> grid;  // for a whole technology
    bool comes_first = false;  // A calibration's plot shows the cycles of its first case.
  };

  // The whole block in SystemVerilog, as the module NAME_block in its folder `rtl`.
  struct Rtl {
    std::function<std::vector<RtlConstant>(const Parameters&)> constants;
    std::function<LogicSize(const Parameters&, SlotShape)> size;
    // The instances from the block's module down to one twin of a datapath, such as {"core"}.
    std::function<std::vector<std::string>(const Parameters&, const std::string& twin,
                                           unsigned number)>
        path;
    // Says why it cannot be built like this, although the model can.
    std::function<std::optional<std::string>(const Parameters&)> refusal;
  };

  // This is the block's name in reports and traces.
  [[nodiscard]] const std::string& component() const {
    return own_component.empty() ? device.name : own_component;
  }

  regs::Device device;  // A block that is not on the bus has only a name.
  std::string own_component;
  PowerDomain power_domain = PowerDomain::accelerators;
  std::vector<Key> keys;
  std::function<bool(const Parameters&)> is_wanted;
  // Says why the block cannot be built like this, and what would work.
  std::function<std::optional<std::string>(const Parameters&)> refusal;
  // The block that computes on the small slots decides how they hold their values.
  std::function<SmallFormat(const Parameters&)> small_format;
  bool has_dma = false;
  std::function<std::unique_ptr<Accelerator>(const BlockContext&)> make;
  std::optional<Twin> twin;
  std::optional<Rtl> rtl;
  const VerilogSocket* socket = nullptr;
};

}  // namespace ringvp::models
