#include "models/accelerators/keccak/keccak.h"

namespace ringvp::models {

Keccak::Keccak(const sc_core::sc_module_name& name, const BlockContext& context,
               unsigned rounds_per_cycle)
    : DatapathBlock(name, context), datapath_(make_keccak(rounds_per_cycle)) {}

void Keccak::reset(Cycles at) {
  DatapathBlock::reset(at);
  is_clear_ = true;
  lost_.reset();
}

void Keccak::switch_off(Cycles at) {
  const Words lost = is_clear_ ? lost_ : Words().set();
  DatapathBlock::switch_off(at);
  lost_ = lost;
}

void Keccak::use_state(Words words, Cycles at) {
  if ((lost_ & words).any()) warn_of_loss(at, "the Keccak state");
}

void Keccak::start(std::uint32_t code, Cycles at) {
  using Command = KeccakOperation::Command;
  const auto command = static_cast<regs::KeccakCommand>(code);
  const bool clears = command == regs::KeccakCommand::clear;
  if (!clears && command != regs::KeccakCommand::permute) return refuse_unknown(code, at);
  if (!clears) use_state(Words().set(), at);
  is_clear_ = clears;
  lost_.reset();
  run(name_of(command), {}, at,
      [&] { return datapath_->start({clears ? Command::clear : Command::permute}); });
}

std::uint32_t Keccak::read(const Spec& spec, unsigned index, const Access& access) {
  if (spec != regs::keccak::state) return DatapathBlock::read(spec, index, access);
  if (busy()) schedule_.catch_up(access.at);
  if (busy() && !access.debug) {
    context_.listener.misuse(access.at, "result not done",
                             "the Keccak state is read before its result is done");
  }
  if (!access.debug) use_state(Words().set(index), access.at);
  return datapath_->word(index);
}

// Changing a word takes the write's own cycle, and is no command: it leaves the status alone.
void Keccak::write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) {
  using Command = KeccakOperation::Command;
  const bool absorbs = spec == regs::keccak::absorb;
  if (!absorbs && spec != regs::keccak::state) return DatapathBlock::write(spec, index, value, at);
  if (busy()) return refuse_while_busy(at);
  if (absorbs) use_state(Words().set(index), at);
  is_clear_ = false;
  lost_.reset(index);
  schedule_.run_at_once(
      *datapath_, at,
      datapath_->start({absorbs ? Command::absorb : Command::replace, index, value}));
}

}  // namespace ringvp::models
