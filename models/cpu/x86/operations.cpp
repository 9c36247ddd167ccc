#include "models/cpu/x86/operations.h"

#include <bit>

#include "models/cpu/code_map.h"
#include "models/cpu/x86/translations.h"

namespace ringvp::models::x86 {

namespace {

// Gives a constant, eax or `place_for(rd)`.
Operand emit_value(HartAssembler& as, const BlockStep& step) {
  const auto [op, rd, rs1, rs2, immediate] = step.instruction;
  const bool two_registers = spec_of(op).format == Format::registers;
  if (!two_registers && rs1 == 0) {
    return constant(spec_of(op).meaning(spec_of(op).format == Format::upper_from_pc ? step.pc() : 0,
                                        immediate));
  }
  const Operand b = two_registers ? as.guest(rs2) : Operand(constant(immediate));
  const Gp out = two_registers && rd == rs2 && rd != rs1 ? Gp(eax) : as.place_for(rd);
  const Translation& translation = translation_of(op);
  if (translation.method == Translation::Method::sequence) {
    as.move(eax, as.guest(rs1));
    if (spec_of(op).format != Format::unary) as.move(ecx, b);
    translation.sequence(as);
    return eax;
  }
  if (op == Op::addi) {
    as.lea(out, ptr(as.in_register(rs1, eax).r64(), static_cast<int>(immediate)));
  } else if (op == Op::add && rs1 == 0) {
    as.move(out, b);
  } else if (translation.method == Translation::Method::compare) {
    as.xor_(ecx, ecx);
    as.emit(Inst::kIdCmp, as.in_register(rs1, eax), b);
    as.set(translation.condition, cl);
    as.mov(out, ecx);
  } else {
    const bool shifts_by_register =
        two_registers && translation.method == Translation::Method::shift;
    if (shifts_by_register) as.move(ecx, b);
    as.move(out, as.guest(rs1));
    as.emit(translation.instruction, out, shifts_by_register ? Operand(cl) : b);
  }
  return out;
}

// These three take the access's offset in eax.
void check_place(HartAssembler& as, const BlockStep& step, Word memory_size, const Label& unusual) {
  const unsigned size = spec_of(step.instruction.op).bytes;
  if (step.misalignment() != 0) {
    as.cmp(eax, constant(memory_size - size));
    as.ja(unusual);
    as.lea(ecx, ptr(rax, -static_cast<int>(step.misalignment())));
    as.test(cl, 3);
  } else if (std::has_single_bit(memory_size)) {
    as.test(eax, constant(~(memory_size - 1) | (size - 1)));
  } else {
    as.cmp(eax, constant(memory_size));
    as.jae(unusual);
    as.test(eax, size - 1);
  }
  as.jnz(unusual);
}

void check_for_code(HartAssembler& as, int byte, const Label& unusual) {
  as.lea(ecx, ptr(rax, byte));
  as.shr(ecx, CodeMap::kShift);
  as.add(rcx, field(offsetof(Hart, code_map), 8));
  as.cmp(byte_ptr(rcx), 0);
  as.jne(unusual);
}

// The data is in ecx, and stays there.
void log_data(HartAssembler& as, const BlockStep& step) {
  const unsigned first_part = step.first_part();
  if (first_part == 0) return as.log_access(eax, ecx);
  as.push(rcx);
  as.and_(ecx, (1U << 8 * first_part) - 1);
  as.log_access(eax, ecx);
  as.mov(ecx, dword_ptr(rsp));
  as.shr(ecx, 8 * first_part);
  as.add(eax, first_part);
  as.log_access(eax, ecx);
  as.sub(eax, first_part);
  as.pop(rcx);
}

}  // namespace

void emit_arithmetic(HartAssembler& as, const BlockStep& step, const Label& unusual) {
  const Operand value = emit_value(as, step);
  if (step.instruction.rd == kStackPointer) {
    as.move(ecx, value);
    as.sub(ecx, field(offsetof(Hart, stack.first)));
    as.cmp(ecx, field(offsetof(Hart, stack.size)));
    as.jae(unusual);
  }
  as.write(step.instruction.rd, value);
}

// High products and quotients, in 64 bits.
void emit_wide(HartAssembler& as, const BlockStep& step, const Label& unusual) {
  const auto [op, rd, rs1, rs2, immediate] = step.instruction;
  const Translation& translation = translation_of(op);
  const auto widen = [&](const Gp& to, unsigned index, bool sign) {
    sign ? as.emit(Inst::kIdMovsxd, to, as.guest(index))
         : as.emit(Inst::kIdMov, to.r32(), as.guest(index));
  };
  widen(rax, rs1, translation.signs != Translation::Signed::neither);
  widen(rcx, rs2, translation.signs == Translation::Signed::both);
  if (is_division(op)) {
    as.test(ecx, ecx);
    as.jz(unusual);
    as.push(rdx);
    as.cqo(rdx, rax);
    as.idiv(rdx, rax, rcx);
    as.mov(eax, translation.method == Translation::Method::remainder ? edx : eax);
    as.pop(rdx);
  } else {
    as.imul(rax, rcx);
    as.shr(rax, 32);
  }
  as.write(rd, eax);
}

void emit_access(HartAssembler& as, const BlockStep& step, const DirectMemories& memories,
                 const Label& unusual) {
  const auto [op, rd, rs1, rs2, immediate] = step.instruction;
  const unsigned size = spec_of(op).bytes;
  const bool from_flash = step.loads_from_flash();
  const DirectMemory& memory = from_flash ? memories.flash : memories.ram;
  as.lea(eax, ptr(as.in_register(rs1, eax).r64(), static_cast<int>(immediate - memory.base)));
  check_place(as, step, memory.size, unusual);
  if (is_store(op)) check_for_code(as, 0, unusual);
  if (is_store(op) && step.first_part() != 0)
    check_for_code(as, static_cast<int>(size) - 1, unusual);
  if (from_flash) as.mov(rcx, memory.bytes);
  const Mem place = ptr(from_flash ? Gp(rcx) : kRam, rax, 0, 0, size);
  const auto narrow = [size](const Gp& value) -> Gp {
    return size == 4 ? value : size == 2 ? Gp(value.r16()) : Gp(value.r8());
  };
  const auto widen = [&](const Gp& to, const Operand& from, bool sign) {
    as.emit(size == 4 ? Inst::kIdMov : sign ? Inst::kIdMovsx : Inst::kIdMovzx, to, from);
  };
  if (is_store(op)) {
    if (as.counting()) {
      widen(ecx, narrow(as.in_register(rs2, ecx)), false);
      log_data(as, step);
      as.xor_(narrow(ecx), place);
      as.tally_ones(ecx, ecx, WireLog::kOverwrittenInRam);
    }
    as.mov(place, narrow(as.in_register(rs2, ecx)));
    return;
  }
  const bool sign = spec_of(op).meaning == meaning::sign_extended;
  const Gp result = as.place_for(rd);
  if (as.counting()) {
    widen(ecx, place, false);
    log_data(as, step);
    widen(result, narrow(ecx), sign);
  } else {
    widen(result, place, sign);
  }
  as.write(rd, result);
}

void emit_csr(HartAssembler& as, const BlockStep& step, const Label& unusual) {
  const auto [op, rd, rs1, rs2, number] = step.instruction;
  const auto word_of = [](Csrs::Word word) {
    return field(offsetof(Hart, csrs) + Csrs::offset_of(word));
  };
  const auto [word, writable] = Csrs::plain(number).value();
  if (word == Csrs::mstatus && may_set_csr_bits(step.instruction)) {
    as.mov(eax, word_of(Csrs::mip));
    as.test(word_of(Csrs::mie), eax);
    as.jnz(unusual);
  }
  as.mov(eax, word_of(word));
  if (writes_csr(step.instruction)) {
    // ecx gets the bits that change.
    as.move(ecx, spec_of(op).format == Format::csr ? as.guest(rs1) : Operand(Imm(rs1)));
    if (spec_of(op).meaning == meaning::bits_or) as.or_(ecx, eax);
    spec_of(op).meaning == meaning::bits_clear ? as.and_(ecx, eax) : as.xor_(ecx, eax);
    as.and_(ecx, constant(writable));
    as.xor_(ecx, eax);
    as.mov(word_of(word), ecx);
  }
  if (rd != 0) as.write(rd, eax);
}

}  // namespace ringvp::models::x86
