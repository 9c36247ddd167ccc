#pragma once

#include "models/verilog/clocked_block.h"

namespace ringvp::models {

// A user's block with an APB port, and perhaps an interrupt.
class ApbPeripheral final : public ClockedBlock {
 public:
  static constexpr unsigned kSlots = 8;
  static constexpr std::uint32_t kBase = 0x0500'0000, kSlotBytes = 0x1'0000;
  static constexpr unsigned kFirstLine = 72;

  static Interface interface();

  ApbPeripheral(const sc_core::sc_module_name& name, const BlockContext& context,
                const VerilogModule& module);

 private:
  tlm::tlm_response_status access(const Access& access) override;
  // `sample` ends each cycle's settling, and says whether to go on.
  template <typename Sample>
  tlm::tlm_response_status transfer(const Access& access, Sample sample);

  VerilogNet psel_, penable_, pwrite_, paddr_, pwdata_, pstrb_, prdata_, pready_, pslverr_;
};

}  // namespace ringvp::models
