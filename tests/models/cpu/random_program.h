#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

#include "models/cpu/instruction_table.h"

namespace ringvp::models::test {

// Random machine code that loops, faults, touches a device and rewrites itself. Its trap handler
// goes on at an address that depends on the cycle count, so that any error in timing spreads.
class RandomProgram {
 public:
  using Word = std::uint32_t;
  static constexpr Word kBase = 0x8000'0000;
  static constexpr Word kFlash = 0x2000'0000;  // It has a copy of the memory.
  static constexpr Word kDevice = 0x1000'0000;
  static constexpr Word kHandler = 0x4000;

  RandomProgram(unsigned seed, std::size_t memory_bytes, bool in_flash)
      : memory(memory_bytes), random_(seed) {
    for (std::size_t i = kData - 2048; i < kData + 2048; ++i) memory[i] = random_();
    const bool rewrites = seed % 2 == 0;
    while (at_ < kCodeBytes) put(instruction(rewrites));
    put(jump(0, -at_));
    at_ = kHandler;
    put_handler(in_flash ? kFlash : kBase);
  }

  std::vector<std::uint8_t> memory;

 private:
  static constexpr Word kCodeBytes = 1024;
  static constexpr Word kData = 0x8000;
  // Registers that the handler sets. Between traps, other code may overwrite them.
  static constexpr Word kToData = 8;
  static constexpr Word kToFlash = 26;
  static constexpr Word kToEnd = 27;
  static constexpr Word kToCode = 28;
  static constexpr Word kToDevice = 29;

  static Word immediate(Word opcode, Word rd, Word function, Word rs1, Word value) {
    return value << 20 | rs1 << 15 | function << 12 | rd << 7 | opcode;
  }
  static Word store(Word function, Word rs1, Word rs2, Word offset) {
    return immediate(0x23, offset & 31, function, rs1, (offset & ~31U) | rs2);
  }
  static Word branch(Word function, Word rs1, Word rs2, Word offset) {
    const Word field = (offset >> 1 & 0x800) | (offset & 0x7fe) | (offset >> 11 & 1);
    return store(function, rs1, rs2, field) | 0x40;
  }
  static Word jump(Word rd, Word offset) {
    return (offset >> 20 & 1) << 31 | (offset & 0x7fe) << 20 | (offset >> 11 & 1) << 20 |
           (offset & 0xff000) | rd << 7 | 0x6f;
  }
  static Word upper(Word rd, Word value) { return (value & ~0xfffU) | rd << 7 | 0x37; }

  Word below(Word limit) { return random_() % limit; }
  Word earlier() { return starts_[starts_.size() - 1 - below(std::min<Word>(starts_.size(), 12))]; }

  Word instruction(bool rewrites) {
    starts_.push_back(at_);
    Word rd = below(32);
    if ((rd == kToData || rd >= kToFlash) && below(20) != 0) rd = 9 + below(9);
    const Word rs1 = below(3) == 0 ? rd : below(32);
    const Word rs2 = below(5) == 0 ? rd : below(32);
    const Word function = below(8);
    const Word shift_kind = function == 5 ? below(2) << 10 : 0;
    const Word size = below(3);
    const Word offset = (below(256) - 128) & (below(10) == 0 ? ~0U : ~0U << size);
    const std::array<Word, 4> pointers = {kToEnd, kToDevice, rs1, rewrites ? kToCode : kToData};
    const Word pointer = below(12) == 0 ? pointers[below(4)] : kToData;
    const Word kind = below(100);
    if (kind < 8) return of_an_extension(rd, rs1, rs2, pointer);
    if (kind < 18) {
      return immediate(0x33, rd, function, rs1,
                       (function == 0 ? below(2) << 10 : shift_kind) | rs2);
    }
    if (kind < 26) return immediate(0x33, rd, function, rs1, 32 | rs2);
    if (kind < 42) {
      return immediate(0x13, rd, function, rs1, function % 4 == 1 ? shift_kind | rs2 : random_());
    }
    if (kind < 46) return upper(rd, random_()) ^ below(2) << 5;
    if (kind < 56) {
      const Word source = below(5) == 0 ? kToFlash : pointer;
      return immediate(0x03, rd, size < 2 ? size | below(2) << 2 : 2, source, offset);
    }
    if (kind < 66) return store(size, pointer, rs2, offset);
    if (kind < 76) {
      const Word distance = below(3) == 0 ? earlier() - at_ : 4 + 4 * below(6);
      return branch(function < 4 ? function % 2 : function, rs1, rs2, distance);
    }
    if (kind < 78) return jump(rd, 4 + 4 * below(8));
    if (kind < 79) return immediate(0x67, rd, 0, kToCode, earlier() | below(2));
    if (kind < 80) return immediate(0x73, rd, 2, 0, 0xb00 + 2 * below(2));  // mcycle, minstret
    if (kind < 83) {
      const Word number =
          std::array<Word, 8>{0x300, 0x300, 0x300, 0x340, 0x341, 0x342, 0x343, 0x344}[below(8)];
      return immediate(0x73, rd * below(2), 1 + below(3) + 4 * below(2), rs1 * below(2), number);
    }
    return (random_() & 0xdffc & (below(2) == 0 ? 0x1fff : ~0U)) | below(3);
  }

  Word of_an_extension(Word rd, Word rs1, Word rs2, Word pointer) {
    const InstructionSpec* spec = nullptr;
    do {
      spec = &kInstructions[below(kInstructions.size())];
    } while (spec->extension == Extension::base);
    const bool has_one_source = spec->format == Format::unary || spec->format == Format::reserve;
    return spec->match |
           immediate(0, rd, 0, spec->bytes != 0 ? pointer : rs1, has_one_source ? 0 : rs2);
  }

  void put_handler(Word code) {
    put(upper(kToData, kBase + kData));
    put(upper(kToEnd, kBase + memory.size()));
    put(upper(kToCode, code));
    put(upper(kToFlash, kFlash + kData));
    put(upper(kToDevice, kDevice));
    put(store(2, kToDevice, 0, 0));
    put(immediate(0x73, 31, 2, 0, 0xb00));            // csrr x31, mcycle
    put(immediate(0x33, 30, 0, 30, 31));              // add x30, x30, x31
    put(immediate(0x13, 31, 7, 30, kCodeBytes - 4));  // andi
    put(immediate(0x33, 31, 0, 31, kToCode));         // add
    put(immediate(0x73, 0, 1, 31, 0x341));            // csrw mepc, x31
    put(0x3020'0073);                                 // mret
  }

  void put(Word bits) {
    const unsigned length = (bits & 3) == 3 ? 4 : 2;
    std::memcpy(&memory[at_], &bits, length);
    at_ += length;
  }

  std::mt19937 random_;
  Word at_ = 0;
  std::vector<Word> starts_;
};

}  // namespace ringvp::models::test
