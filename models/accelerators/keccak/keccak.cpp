#include "models/accelerators/keccak/keccak.h"

namespace ringvp::models {

Keccak::Keccak(const sc_core::sc_module_name& name, const BlockContext& context,
               unsigned rounds_per_cycle)
    : DatapathBlock(name, context), datapath_(make_keccak(rounds_per_cycle)) {}

void Keccak::reset(Cycles at) {
  DatapathBlock::reset(at);
  is_clear_ = true;
  is_lent_ = false;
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

bool Keccak::lend(Cycles at) {
  settle(at);
  if (busy()) return false;
  use_state(Words().set(), at);
  return is_lent_ = true;
}

void Keccak::read_lanes(std::span<std::uint64_t> lanes, Cycles at) {
  settle(at);
  for (unsigned i = 0; i < lanes.size(); ++i)
    lanes[i] = datapath_->word(2 * i) | std::uint64_t{datapath_->word(2 * i + 1)} << 32;
}

Cycles Keccak::permute(Cycles at) { return launch(regs::KeccakCommand::permute, at); }

void Keccak::refuse_while_lent(Cycles at) {
  refuse(regs::keccak::error_busy, at, "the sampler is still reading its state");
}

void Keccak::start(std::uint32_t code, Cycles at) {
  const auto command = static_cast<regs::KeccakCommand>(code);
  if (name_of(command).empty()) return refuse_unknown(code, at);
  if (is_lent_) return refuse_while_lent(at);
  launch(command, at);
}

Cycles Keccak::launch(regs::KeccakCommand command, Cycles at) {
  using Command = KeccakOperation::Command;
  is_clear_ = command == regs::KeccakCommand::clear;
  if (!is_clear_) use_state(Words().set(), at);
  lost_.reset();
  Cycles cycles = 0;
  run(name_of(command), {}, at,
      [&] { return cycles = datapath_->start({is_clear_ ? Command::clear : Command::permute}); });
  return cycles;
}

void Keccak::follow_secrets(SlotUse /*slots*/) {
  set_secrecy(regs::keccak::state, is_clear_ ? Secrecy{} : secrecy_of_state());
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
  if (is_lent_) return refuse_while_lent(at);
  if (absorbs) {
    use_state(Words().set(index), at);
    const std::uint32_t word = device().base + regs::keccak::state.offset + 4 * index;
    const std::uint32_t input = device().base + spec.offset + 4 * index;
    secrets().store(word, 4, secrets().load(input, 4) | secrets().load(word, 4));
  }
  is_clear_ = false;
  lost_.reset(index);
  schedule_.run_at_once(
      *datapath_, at,
      datapath_->start({absorbs ? Command::absorb : Command::replace, index, value}));
}

}  // namespace ringvp::models
