// Saves a task on its own stack, runs the kernel on another, and resumes the task that it chooses.
        .macro each_register operation
        .irp i, 1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        \operation x\i, 4 * \i(sp)
        .endr
        .endm

        .globl trap_entry, resume
        .balign 4
trap_entry:
        addi sp, sp, -128
        each_register sw
        csrr t0, mepc
        sw t0, 0(sp)
        mv a0, sp
        la sp, kernel_stack + 1024
        call schedule
resume:
        mv sp, a0
        lw t0, 0(sp)
        csrw mepc, t0
        each_register lw
        addi sp, sp, 128
        mret

        .bss
        .balign 16
kernel_stack:
        .zero 1024
        .size kernel_stack, 1024
