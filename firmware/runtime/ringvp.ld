/* Code, data, stack and heap follow each other from the start of RAM, so that a small program fits
 * a small ram.kib. To change the stack's size, link with -Wl,--defsym=__stack_size=BYTES. */
OUTPUT_ARCH(riscv)
ENTRY(_start)
EXTERN(_start)

MEMORY { ram (rwx) : ORIGIN = 0x80000000, LENGTH = 128M }
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); tls PT_TLS; }

PROVIDE(__stack_size = 32K);

SECTIONS {
  .text : {
    KEEP(*(.reset))
    *(.text .text.*)
  } >ram :code

  .rodata : ALIGN(8) {
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(4);
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    __fini_array_end = .;
    /* QEMU is many times slower at storing to a page that holds code. */
    . = ALIGN(4K);
  } >ram :code

  /* picolibc keeps errno in thread-local storage. The one copy is used where it is loaded. */
  .tdata : ALIGN(16) { *(.tdata .tdata.*) } >ram :data :tls
  .tbss : { *(.tbss .tbss.* .tcommon) } >ram :data :tls
  __tls_base = SIZEOF(.tdata) > 0 ? ADDR(.tdata) : ADDR(.tbss);

  /* The linker gives .tbss no room of its own. */
  .data : {
    . += SIZEOF(.tbss) + ALIGNOF(.tbss);
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.sdata .sdata.*)
  } >ram :data

  .bss (NOLOAD) : ALIGN(16) {
    __bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    __bss_end = .;
  } >ram :data

  .stack (NOLOAD) : {
    . += __stack_size;
    . = ALIGN(16);
    __stack = .;
  } >ram :data

  __heap_start = __stack;
  __heap_end = ORIGIN(ram) + LENGTH(ram);

  /* With unwind tables on, a backtrace needs this. It takes no room on the chip, but its
   * pointers are relative, so its address must be near the code. */
  .eh_frame ORIGIN(ram) (INFO) : { KEEP(*(.eh_frame)) }

  /DISCARD/ : { *(.note .note.*) }
}
