// The two ways into firmware: reset and traps.
        .cfi_sections .debug_frame
// Relaxation would use gp before it is set, and leave debuggers with the functions' old sizes.
        .option norelax

        .section .reset, "ax"
        .globl _start
        .type _start, @function
_start:
        .cfi_startproc
        .cfi_undefined ra
        la gp, __global_pointer$
        la sp, __stack
        la tp, __tls_base
        la t0, __data_start
        la t2, __data_source
        beq t0, t2, 2f
        la t1, __data_end
1:      lw a0, 0(t2)
        sw a0, 0(t0)
        addi t0, t0, 4
        addi t2, t2, 4
        bltu t0, t1, 1b
        fence.i
2:      la t0, __bss_start
        la t1, __bss_end
        j 2f
1:      sw zero, 0(t0)
        sw zero, 4(t0)
        sw zero, 8(t0)
        sw zero, 12(t0)
        addi t0, t0, 16
2:      bltu t0, t1, 1b
        call ringvp_start
        .cfi_endproc
        .size _start, . - _start

// A load or a store of each register but sp, at its place in a struct ringvp_frame.
        .macro each_register operation
        .irp i, 1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        \operation x\i, 4 * \i(sp)
        .cfi_offset \i, 4 * \i - 128
        .endr
        .endm

        .section .text.ringvp_trap_entry, "ax"
        .globl ringvp_trap_entry
        .type ringvp_trap_entry, @function
        .balign 4
ringvp_trap_entry:
        .cfi_startproc
// With this, a backtrace from a handler goes on into the interrupted code.
        .cfi_signal_frame
        .cfi_return_column mepc
        .cfi_remember_state
        addi sp, sp, -128
        .cfi_def_cfa_offset 128
        each_register sw
        csrr t0, mepc
        sw t0, 0(sp)
        .cfi_offset mepc, -128
        addi t0, sp, 128
        sw t0, 8(sp)
        mv a0, sp
        call ringvp_trap
        mv sp, a0
        lw t0, 0(sp)
        csrw mepc, t0
        each_register lw
        lw sp, 8(sp)
        .cfi_restore_state
        mret
        .cfi_endproc
        .size ringvp_trap_entry, . - ringvp_trap_entry

// Ibex has only vectored interrupts, and ignores the low 8 bits of a table's address. Exceptions
// come to the first word, and interrupt i to word i.
        .section .text.ringvp_trap_vectors, "ax"
        .globl ringvp_trap_vectors
        .type ringvp_trap_vectors, @function
        .option push
        .option norvc
        .balign 256
ringvp_trap_vectors:
        .rept 32
        j ringvp_trap_entry
        .endr
        .size ringvp_trap_vectors, . - ringvp_trap_vectors
        .option pop

// The load's fault comes to the first instruction, which is why that stands on such an address.
        .section .text.ringvp_read_if_there, "ax"
        .globl ringvp_read_if_there
        .type ringvp_read_if_there, @function
        .type end_read, @function
        .balign 256
end_read:
        csrw mtvec, t0
        mv a0, t1
        ret
        .size end_read, . - end_read
ringvp_read_if_there:
        li t1, 0
        la t0, end_read
        csrrw t0, mtvec, t0
        lw t1, 0(a0)
        j end_read
        .size ringvp_read_if_there, . - ringvp_read_if_there
