// One instruction at a time: the definition of the core.
#include <cstring>

#include "models/cpu/core.h"

namespace ringvp::models {

void Core::step() {
  if (is_followed() || fast_.watched.size != 0 || (!stops_.empty() && stops_.contains(pc()))) {
    environment_.reached(pc());
    if (state_ == State::stopped) return;
  }
  const DirectMemory& code = fast_.memory.at(pc());
  const std::optional<std::uint32_t> bits = code.instruction_at(pc());
  if (!bits) {
    const std::uint32_t address = code.holds(pc(), 2) ? pc() + 2 : pc();
    return take(exception(Exception::fetch_fault, pc(), address), timing::kException);
  }
  const unsigned length = length_of(*bits);
  Retired retired{.pc = pc(),
                  .bits = *bits,
                  .instruction = decode(*bits),
                  .start = now_,
                  .next_pc = pc() + length,
                  .in_interrupt = in_interrupt()};
  Instruction& instruction = retired.instruction;
  if (!options_.variant.isa.has(spec_of(instruction.op).extension)) instruction = {};
  const Issue issue = issue_of(*bits, instruction);
  if (is_marker(instruction)) {
    environment_.marker(static_cast<Marker>(instruction.immediate), x(instruction.rs1));
    if (state_ == State::stopped) return;
  } else if (instruction.op == Op::ebreak && is_semihosting_call()) {
    retired.cycles = environment_.semihost();
    instruction.op = Op::fence;
  }
  const std::uint32_t a = x(instruction.rs1), b = x(instruction.rs2);
  if (fast_.secrets != nullptr) follow_secrets_before(instruction);

  Fetching fetching{Prefetcher(fast_.hart.position.buffer, code.wait_states)};
  Prefetcher& prefetcher = fetching.prefetcher;
  const unsigned fetch_cycles = prefetcher.issue(pc(), length);
  const Cycles issued = now_ + fetch_cycles;
  fast_.hart.position.buffer = prefetcher.state();
  count_reads(code, now_, prefetcher.take_fetches());
  drive<Wire::pc>(issued, retired.pc);
  drive<Wire::instruction>(issued, retired.bits);
  drive_operands(issued, issue);
  retired.cycles += fetch_cycles + timing::cycles(instruction.op, options_.variant);
  if (const std::optional<Trap> trap = execute(retired, fetching)) {
    return take(*trap, retired.cycles - 1 + timing::kException);
  }
  if (fast_.secrets != nullptr) follow_secrets_after(retired, a, b);
  if (options_.counting) {
    count<Wire::compressed>(issued, length == 2 ? 1 : 0);
    count_phases(energy_class_of(instruction.op), issued, retired.cycles - fetch_cycles);
    if (is_update(instruction.op))
      count_phases(EnergyClass::store, issued + timing::kAccess, timing::kAccess);
  }
  if (fetching.jumps) {
    retired.cycles += prefetcher.jump(retired.cycles - fetch_cycles);
  } else {
    prefetcher.finish(retired.cycles - fetch_cycles, fetching.shared_accesses);
  }
  count_reads(code, now_ + retired.cycles - 1, prefetcher.take_fetches());
  fast_.hart.position = {retired.next_pc, prefetcher.state()};
  ++instructions_;
  if (is_followed()) environment_.retired(retired);
  now_ += retired.cycles;
  if (instruction.op == Op::mret) {
    set_trap_stack(trap_stack_ >> 1);
    reservation_.reset();
  }
  if (instruction.op == Op::wfi && !fast_.hart.csrs.wakes() && state_ == State::running) {
    state_ = State::asleep;
  }
}

void Core::count_reads(const DirectMemory& memory, Cycles at, unsigned words) {
  &memory == &fast_.memory.ram ? count<Wire::ram_reads>(at, words)
                               : count<Wire::flash_reads>(at, words);
}

void Core::drive_operands(Cycles at, const Issue& issue) {
  drive<Wire::decoded>(at, issue.decoded);
  const std::uint32_t a = x(issue.port_a());
  const std::uint32_t b = x(issue.port_b());
  drive<Wire::selects>(at, selects_of(issue.decoded));
  if (options_.counting && options_.variant.single_cycle_multiplier) {
    count<Wire::partial_products>(
        at, partial_product_toggles(value_of<Wire::port_a>(probe_), value_of<Wire::port_b>(probe_),
                                    a, b));
  }
  drive<Wire::port_a>(at, a);
  drive<Wire::port_b>(at, b);
  drive<Wire::operand_b>(at, issue.takes_port_b ? b : issue.immediate);
  drive<Wire::factor_b>(at, low_half(b));
}

// A division by zero ends before its phases do.
void Core::count_phases(EnergyClass energy_class, Cycles first, Cycles cycles) {
  if (energy_class == EnergyClass::plain) return;
  for (std::size_t i = 0; i < kPhases.size(); ++i) {
    const Phase& phase = kPhases[i];
    if (phase.of != energy_class) continue;
    const Cycles end = std::min<Cycles>(phase.first + phase.cycles_in(options_.variant), cycles);
    for (Cycles cycle = phase.first; cycle < end; ++cycle)
      probe_.count(kFirstPhase + i, first + cycle);
  }
}

bool Core::is_semihosting_call() const {
  // slli x0, x0, 31; ebreak; srai x0, x0, 7
  constexpr std::array<std::uint32_t, 3> kCall = {0x01f01013, 0x00100073, 0x40705013};
  const DirectMemory& memory = fast_.memory.at(pc());
  return memory.holds(pc() - 4, sizeof kCall) &&
         std::memcmp(memory.bytes + (pc() - 4 - memory.base), kCall.data(), sizeof kCall) == 0;
}

std::optional<Trap> Core::execute(Retired& retired, Fetching& fetching) {
  const auto [op, rd, rs1, rs2, immediate] = retired.instruction;
  const std::uint32_t following = retired.next_pc;
  std::optional<std::uint32_t> target;
  const InstructionSpec& spec = spec_of(op);
  switch (spec.effect) {
    case Effect::compute: {
      const std::uint32_t a = spec.format == Format::upper_from_pc ? retired.pc : x(rs1);
      const std::uint32_t b = spec.format == Format::registers ? x(rs2) : immediate;
      if (is_division(op) && b == 0) retired.cycles -= timing::cycles(op) - timing::kDivisionByZero;
      if (is_multiplication(op) && options_.counting) {
        for (Cycles left = timing::multiplicand_cycles(op, options_.variant); left != 0; --left)
          count<Wire::multiplicand_ones>(now_ + retired.cycles - left, std::popcount(a));
      }
      write_result(retired, spec.meaning(a, b));
      break;
    }
    case Effect::load:
    case Effect::store:
      if (const std::optional<Trap> fault = access_memory(retired, fetching)) return fault;
      break;
    case Effect::atomic:
      if (const std::optional<Trap> fault = access_atomically(retired, fetching)) return fault;
      break;
    case Effect::branch:
      if (spec.meaning(x(rs1), x(rs2)) == 0) break;
      retired.cycles += timing::kTakenBranchExtra;
      target = retired.pc + immediate;
      if (options_.counting) {
        const Cycles cycles = timing::cycles(op) + timing::kTakenBranchExtra;
        count_phases(EnergyClass::taken_branch, now_ + retired.cycles - cycles, cycles);
        drive_operands(now_ + retired.cycles - 1, fast_.memory.at(retired.pc).issue_at(following));
      }
      break;
    case Effect::jump:
      target = ((spec.format == Format::jump ? retired.pc : x(rs1)) + immediate) & ~1U;
      write_result(retired, following);
      break;
    case Effect::nothing:
      break;
    case Effect::csr:
      if (access_csr(retired)) break;
      return exception(Exception::illegal_instruction, retired.pc, retired.bits);
    case Effect::system:
      if (op == Op::ecall) return exception(Exception::environment_call, retired.pc, 0);
      if (op == Op::ebreak) return exception(Exception::breakpoint, retired.pc, 0);
      if (op == Op::illegal || (op == Op::custom && !ask_coprocessor(retired)))
        return exception(Exception::illegal_instruction, retired.pc, retired.bits);
      if (op == Op::fence_i) target = following;
      if (op == Op::mret) target = fast_.hart.csrs.leave();
      break;
  }
  retired.next_pc = target.value_or(following);
  fetching.jumps = target.has_value();
  return std::nullopt;
}

// A result is there in its instruction's last cycle, and in its register in the next. The ALU
// computes one even for x0.
void Core::write_result(const Retired& retired, std::uint32_t value) {
  const Cycles end = now_ + retired.cycles;
  if (has_result(retired.instruction)) drive<Wire::result>(end - 1, value);
  if (retired.instruction.rd == 0) return;
  if (retired.instruction.rd == kStackPointer && !fast_.hart.stack.contains(value))
    environment_.moves_stack(retired, value);
  const std::uint32_t old = std::exchange(fast_.hart.x[retired.instruction.rd], value);
  if (options_.counting) count<Wire::overwritten_register>(end, std::popcount(old ^ value));
}

std::optional<std::uint32_t> Core::read_csr(std::uint32_t number) const {
  constexpr std::uint32_t kTime = 0xc01;
  constexpr std::uint32_t kTimeHigh = 0xc81;
  if (number == kTime) return devices_.mtime(now_);
  if (number == kTimeHigh) return devices_.mtime(now_) >> 32;
  return fast_.hart.csrs.read(number, {now_, instructions_});
}

bool Core::access_csr(Retired& retired) {
  const auto [op, rd, rs1, rs2, number] = retired.instruction;
  const std::optional<std::uint32_t> old = read_csr(number);
  if (!old) return false;
  const InstructionSpec& spec = spec_of(op);
  if (writes_csr(retired.instruction)) {
    const std::uint32_t value = spec.meaning(*old, spec.format == Format::csr ? x(rs1) : rs1);
    const Elapsed end{now_ + retired.cycles, instructions_ + 1};
    if (!fast_.hart.csrs.write(number, value, {now_, instructions_}, end)) return false;
    if (may_set_csr_bits(retired.instruction) && Csrs::flushes(number))
      retired.cycles += timing::kFlushExtra;
  }
  write_result(retired, *old);
  return true;
}

bool Core::ask_coprocessor(Retired& retired) {
  const auto [op, rd, rs1, rs2, function] = retired.instruction;
  const auto answer = devices_.custom(function, x(rs1), x(rs2), now_ + retired.cycles - 1);
  if (!answer) return false;
  retired.cycles += answer->cycles - 1;
  write_result(retired, answer->value);
  return true;
}

void Core::take(const Trap& trap, Cycles cycles) {
  const bool interrupt = (trap.cause & Trap::kInterruptBit) != 0;
  const DirectMemory& code = fast_.memory.at(pc());
  Prefetcher prefetcher(fast_.hart.position.buffer, code.wait_states);
  cycles += prefetcher.jump(cycles);
  count_reads(code, now_ + cycles - 1, prefetcher.take_fetches());
  fast_.hart.position = {pc()};

  const std::uint32_t handler = fast_.hart.csrs.handler_of(trap.cause);
  // A handler that is not in memory, or whose first instruction traps, would trap for ever.
  if (!fast_.hart.csrs.has_handler() || !fast_.memory.at(handler).holds(handler, 2) ||
      (!interrupt && handler == trap.pc)) {
    environment_.unhandled(trap);
  } else {
    environment_.trapped(trap);
    fast_.hart.csrs.enter(trap);
    reservation_.reset();
    set_trap_stack(trap_stack_ << 1 | (interrupt ? 1 : 0));
    fast_.hart.position = {handler};
  }
  now_ += cycles;
}

void Core::set_trap_stack(std::uint64_t stack) {
  interrupt_cycles_ = interrupt_cycles();
  interrupted_at_ = now_;
  trap_stack_ = stack;
}

}  // namespace ringvp::models
