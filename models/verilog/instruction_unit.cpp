#include "models/verilog/instruction_unit.h"

namespace ringvp::models {

Interface InstructionUnit::interface() {
  using enum PortSpec::Direction;
  return {
      .clock = "clk",
      .reset = "reset",
      .anchor = "cmd_valid",
      .ports = {{"clk", input},
                {"reset", input},
                {"cmd_valid", input},
                {.name = "cmd_ready", .direction = output, .valid_while = {{"cmd_valid", true}}},
                {"cmd_payload_function_id", input, 10},
                {"cmd_payload_inputs_0", input, 32},
                {"cmd_payload_inputs_1", input, 32},
                {"rsp_valid", output},
                {"rsp_ready", input},
                {.name = "rsp_payload_outputs_0",
                 .direction = output,
                 .width = 32,
                 .valid_while = {{"rsp_valid", true}}}}};
}

InstructionUnit::InstructionUnit(const sc_core::sc_module_name& name, const BlockContext& context,
                                 const VerilogModule& module)
    : ClockedBlock(name, context, TappedModule(module)),
      may_remember_(module.has_processes),
      cmd_valid_(circuit().port("cmd_valid")),
      cmd_ready_(circuit().port("cmd_ready")),
      function_(circuit().port("cmd_payload_function_id")),
      a_(circuit().port("cmd_payload_inputs_0")),
      b_(circuit().port("cmd_payload_inputs_1")),
      rsp_valid_(circuit().port("rsp_valid")),
      rsp_ready_(circuit().port("rsp_ready")),
      result_(circuit().port("rsp_payload_outputs_0")) {}

// The operands stay until the next instruction, so the CPU's other work does not stir the block.
Coprocessor::Answer InstructionUnit::execute(unsigned function, std::uint32_t a, std::uint32_t b,
                                             Cycles at) {
  if (at < awake_at()) {
    warn_of_use_while_off(at, "the instruction gives 0");
    return {0, 1};
  }
  Circuit& unit = circuit();
  open(at);
  unit.set(function_, function);
  unit.set(a_, a);
  unit.set(b_, b);
  unit.set(cmd_valid_, 1);
  unit.set(rsp_ready_, 1);
  std::uint32_t result = 0;
  bool is_taken = false, is_answered = false;
  while (!is_answered && sample(is_taken ? "rsp_valid" : "cmd_ready")) {
    is_taken = is_taken || unit.get(cmd_ready_) != 0;
    is_answered = is_taken && unit.get(rsp_valid_) != 0;
    result = unit.get(result_);
    unit.edge();
    unit.set(cmd_valid_, is_taken ? 0 : 1);
  }
  const Cycles cycles = close() - at;
  context_.listener.completed({component(), "execute", at, cycles});
  return {result, cycles};
}

Secrecy InstructionUnit::follow(Secrecy operands) {
  if (may_remember_) held_ = held_ | operands;
  return operands | held_;
}

}  // namespace ringvp::models
