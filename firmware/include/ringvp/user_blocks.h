// Reaches the blocks that a design adds with its own Verilog.
//
// With power.gating they are among the accelerators, so hold those while you use one.
#pragma once

#include <stdint.h>

#include <ringvp/registers.h>

// Executes an instruction with the opcode custom-0, and gives its result. The two functions must
// be constants. The block sees funct7 * 8 + funct3.
#define RINGVP_CUSTOM(funct3, funct7, a, b)                                                 \
  __extension__({                                                                           \
    uint32_t ringvp_answer;                                                                 \
    __asm__ volatile(".insn r 0x0b, %3, %4, %0, %z1, %z2"                                   \
                     : "=r"(ringvp_answer)                                                  \
                     : "rJ"((uint32_t)(a)), "rJ"((uint32_t)(b)), "i"(funct3), "i"(funct7)); \
    ringvp_answer;                                                                          \
  })

// These give the registers of the peripheral in a slot from 0 to 7, and its line for
// ringvp_on_line.
#define RINGVP_PERIPHERAL(slot) ((volatile uint32_t*)(0x05000000u + 0x10000u * (slot)))
#define RINGVP_PERIPHERAL_LINE(slot) ((enum ringvp_line)(72 + (slot)))
