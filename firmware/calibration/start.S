// Calls one program again and again. The host puts its address into the first word.
  .section .start, "ax"
program:
  .word 0

  // Ibex starts here.
  .org 0x80
  .global start_program
start_program:
  // The read ports follow registers that a program never uses, so those hold what is usual:
  // small numbers, pointers and whole words.
  la sp, words
  .irp number, 3, 4, 7, 9, 13, 16, 18, 21, 24, 27, 30
  lw x\number, 4 * \number(sp)
  .endr
  .irp number, 6, 11, 14, 17, 20, 23, 26, 29
  lbu x\number, 4 * \number(sp)
  .endr
  .irp number, 8, 10, 12, 15, 19, 22, 25, 28, 31
  addi x\number, sp, 52 * \number
  .endr
  la sp, __stack
  // The model and the gates are lined up by their stores, so every program needs one.
  sw sp, -4(sp)
1:
  lw t0, program
  jalr t0
  j 1b
