// What a single step does to secrets.
#include <utility>

#include "models/cpu/core.h"

namespace ringvp::models {

// A device may act on a store at once, so it must already know whether the data is secret.
void Core::follow_secrets_before(const Instruction& instruction) {
  SecretFlow& flow = *fast_.secrets;
  if (const auto use = flow.use_by(instruction.op, instruction)) environment_.used_secret(*use);
  if (const Secrecy control = flow.control_by(instruction, x(instruction.rs1)))
    environment_.used_secret({SecretUse::Kind::branch, control.origin});
  if (effect_of(instruction.op) == Effect::store)
    flow.follow(instruction.op, instruction, x(instruction.rs1), 0);
  if (!is_secrecy_marker(instruction)) return;
  if (instruction.immediate == kPublicRegisterMarker) return flow.set(instruction.rs1, {});
  environment_.marks(instruction.immediate < kPublicMarkers,
                     {x(instruction.rs1), x(instruction.immediate % 32)});
}

void Core::follow_secrets_after(const Retired& retired, std::uint32_t a, std::uint32_t b) {
  SecretFlow& flow = *fast_.secrets;
  const Instruction& instruction = retired.instruction;
  const auto [op, rd, rs1, rs2, immediate] = instruction;
  const InstructionSpec& spec = spec_of(op);
  const Secrecy operands = (flow.x[rs1] | flow.x[rs2]).spread();
  if (spec.effect == Effect::atomic) {
    const Secrecy old = flow.memory.load(a, 4) | flow.x[rs1].spread();
    const bool replaces = op == Op::sc_w || op == Op::amoswap_w;
    if (retired.access && retired.access->write)
      flow.memory.store(a, 4, replaces ? operands : operands | old.spread());
    flow.set(rd, op == Op::sc_w ? Secrecy{} : old);
  } else if (spec.effect == Effect::csr) {
    Secrecy& csr = flow.csrs[immediate];
    const Secrecy given = spec.format == Format::csr ? flow.x[rs1] : Secrecy{};
    flow.set(rd, std::exchange(csr, spec.meaning == meaning::second ? given : given | csr));
  } else if (op == Op::custom) {
    flow.set(rd, flow.through_coprocessor(operands));
  } else if (const auto kept = flow.memory.kept(a + immediate);
             kept && spec.effect == Effect::load) {
    flow.set(rd, Secrecy{spec.meaning(truncated(op, kept->bits), spec.bytes), kept->origin} |
                     flow.x[rs1].spread());
  } else if (spec.effect != Effect::store) {
    flow.follow(op, instruction, a, spec.format == Format::registers ? b : immediate);
  }
}

}  // namespace ringvp::models
