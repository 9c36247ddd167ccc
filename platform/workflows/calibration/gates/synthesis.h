#pragma once

#include <filesystem>

#include "models/block/calibration_case.h"
#include "models/cpu/variant.h"
#include "platform/base/tool_folder.h"
#include "platform/design/user_blocks/user_block.h"
#include "platform/workflows/calibration/gates/netlist.h"

// Yosys maps Verilog to a library's cells. All of these throw InputError.
namespace ringvp::platform {

// Maps a twin for speed. Its clocks are not gated.
Netlist synthesise_twin(const models::CalibrationCase& tested, const CellLibrary& library,
                        const ToolFolder& folder);

// Maps the exported accelerators, with their clock gates. Their memories stay outside. Mapping the
// twins as `synthesise_twin` does takes longer, and matters only to their own energy.
Netlist synthesise_export(const std::vector<std::pair<std::string, std::string>>& sources,
                          bool twins_for_speed, const CellLibrary& library,
                          const ToolFolder& folder);

// Maps a user's block as `synthesise_twin` does a twin.
Netlist synthesise_user_block(const LoadedBlock& block, const CellLibrary& library,
                              const ToolFolder& folder);

// A copy of Ibex's sources, and a Yosys that reads SystemVerilog.
class IbexSynthesis {
 public:
  // Checks that they are there, and that the library can gate a clock.
  IbexSynthesis(const std::string& sources, const CellLibrary& library);

  // Maps the module of cpu.sv for speed, with clock gates.
  [[nodiscard]] Netlist run(models::CpuVariant variant, const ToolFolder& folder) const;

 private:
  std::filesystem::path sources_;
  const CellLibrary& library_;
  std::vector<std::string> yosys_;  // A script's name completes this command.
};

}  // namespace ringvp::platform
