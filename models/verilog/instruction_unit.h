#pragma once

#include "models/cpu/coprocessor.h"
#include "models/verilog/clocked_block.h"

namespace ringvp::models {

// A user's block behind the opcode custom-0, with the ports of CFU Playground.
class InstructionUnit final : public ClockedBlock, public Coprocessor {
 public:
  static Interface interface();

  InstructionUnit(const sc_core::sc_module_name& name, const BlockContext& context,
                  const VerilogModule& module);

  Answer execute(unsigned function, std::uint32_t a, std::uint32_t b, Cycles at) override;
  Secrecy follow(Secrecy operands) override;

 private:
  bool may_remember_;
  VerilogNet cmd_valid_, cmd_ready_, function_, a_, b_, rsp_valid_, rsp_ready_, result_;
};

}  // namespace ringvp::models
