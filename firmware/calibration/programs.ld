/* Nothing calls the programs but through the first word, so each is kept by its section. */
ENTRY(start_program)
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }

SECTIONS {
  . = 0x80000000;
  .text : {
    KEEP(*(.start))
    KEEP(*(.text))
    *(.text.* .rodata .rodata.* .srodata .srodata.*)
  } :code
  .data : ALIGN(16) { *(.data .data.* .sdata .sdata.*) } :data
  .bss : { *(.sbss .sbss.* .bss .bss.*) } :data
  ASSERT(. < 0x8001c000, "the programs reach into their stack")
  __stack = 0x80020000;

  /DISCARD/ : { *(.note .note.* .eh_frame) }
}
