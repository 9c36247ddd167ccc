/* Code, data, stack and heap follow each other from the start of RAM, so that a small program fits
 * a small ram.kib. Each of these can be set with -Wl,--defsym=NAME=VALUE:
 *   __flash       puts code, constants and the data's first values there, as at 0x20000000;
 *   __ram         is where the rest begins;
 *   __stack_size  is in bytes. */
OUTPUT_ARCH(riscv)
ENTRY(_start)
/* Asking for sbrk now finds the SDK's before the C library's. */
EXTERN(_start sbrk)

PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); tls PT_TLS; }

PROVIDE(__ram = 0x80000000);
PROVIDE(__stack_size = 32K);

SECTIONS {
  . = DEFINED(__flash) ? __flash : __ram;
  .text : {
    KEEP(*(.reset))
    *(.text .text.*)
  } :code

  .rodata : ALIGN(8) {
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(4);
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
    /* Newer releases of picolibc run the two lists as one. */
    PROVIDE(__bothinit_array_start = __preinit_array_start);
    PROVIDE(__bothinit_array_end = __init_array_end);
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    __fini_array_end = .;
  } :code

  /* The linker puts a section that is not named here before the next assignment to the dot.
   * QEMU is many times slower at storing to a page that holds code. */
  . = ALIGN(DEFINED(__flash) ? 64 : 4K);
  __data_source = .;
  . = DEFINED(__flash) ? __ram : .;
  __data_start = .;
  __to_source = __data_source - __data_start;

  .ramfunc : AT(ADDR(.ramfunc) + __to_source) { *(.ramfunc .ramfunc.*) } :data

  /* picolibc keeps errno in thread-local storage. The one copy is used where it is loaded. */
  .tdata ALIGN(16) : AT(ADDR(.tdata) + __to_source) { *(.tdata .tdata.*) } :data :tls
  .tbss : { *(.tbss .tbss.* .tcommon) } :data :tls
  __tls_base = SIZEOF(.tdata) > 0 ? ADDR(.tdata) : ADDR(.tbss);

  /* The linker gives .tbss no room of its own. */
  .data : AT(ADDR(.data) + __to_source) {
    . += SIZEOF(.tbss) + ALIGNOF(.tbss);
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.sdata .sdata.*)
  } :data
  . = ALIGN(4);
  __data_end = .;

  .bss (NOLOAD) : ALIGN(16) {
    __bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    __bss_end = .;
  } :data

  .stack (NOLOAD) : {
    . += __stack_size;
    . = ALIGN(16);
    __stack = .;
  } :data

  __heap_start = __stack;
  /* This is the end of QEMU's RAM. On ringvp the heap ends where the design's RAM does. */
  __heap_end = 0x88000000;

  /* With unwind tables on, a backtrace needs this. It takes no room on the chip, but its
   * pointers are relative, so its address must be near the code. */
  .eh_frame ADDR(.text) (INFO) : { KEEP(*(.eh_frame)) }

  /DISCARD/ : { *(.note .note.*) }
}
