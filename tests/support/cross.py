"""Builds small programs for the chip, and runs them on QEMU."""

import subprocess

from product import SOURCE

FIRMWARE = SOURCE / "firmware"
PROGRAMS = SOURCE / "tests" / "programs"
GCC = ["riscv64-unknown-elf-gcc", "-march=rv32imc", "-misa-spec=2.2", "-mabi=ilp32", "-g"]
PICOLIBC = ["--specs=picolibc.specs"]
LAYOUT = ["-nostartfiles", "-Wl,--no-warn-rwx-segments", f"-T{FIRMWARE}/runtime/ringvp.ld"]
IN_FLASH = "-Wl,--defsym=__flash=0x20000000"

# Macros for assembly programs. They overwrite t5 and t6.
PRELUDE = r"""
.macro finish value
  li t5, 0x100000
  li t6, \value
  sw t6, 0(t5)
  j .
.endm
.macro pass
  finish 0x5555
.endm
.macro emit register
  li t5, 0x10000000
  mv t6, \register
  .rept 4
  sb t6, 0(t5)
  srli t6, t6, 8
  .endr
.endm
.macro begin name
  la t6, \name
  slti x0, t6, 0x521
.endm
.macro end name
  la t6, \name
  slti x0, t6, 0x522
.endm
.text
.globl _start
_start:
"""


def gcc(elf, *arguments):
    subprocess.run([*GCC, "-o", elf, *arguments], check=True)
    return elf


def assemble(folder, text, name="program", flags=()):
    """An assembly program that starts at the bottom of RAM."""
    source = folder / f"{name}.S"
    source.write_text(PRELUDE + text + "\n")
    link = ["-nostdlib", "-Wl,-N,--no-relax,--no-warn-rwx-segments,-Ttext=0x80000000"]
    return gcc(folder / f"{name}.elf", *link, *flags, source)


def compile_stock(folder, text, name="program", flags=("-O1",)):
    """A C program with picolibc's own start-up code and semihosting, and nothing of ringvp's."""
    source = folder / f"{name}.c"
    source.write_text(text)
    layout = "__flash=0x80000000 __flash_size=2M __ram=0x80200000 __ram_size=2M __stack_size=64K"
    symbols = [f"-Wl,--defsym={symbol}" for symbol in layout.split()]
    runtime = [*PICOLIBC, "--oslib=semihost", "--crt0=semihost", f"-I{FIRMWARE}/include"]
    return gcc(folder / f"{name}.elf", *runtime, *symbols, *flags, source)


def compile_workload(folder, name, rounds, flags=("-O2",), isa=None, main="main.c"):
    """One of tests/programs, which prints its checksum and its cycles."""
    sources = [PROGRAMS / file for file in ("start.S", main, f"{name}.c")]
    if name == "lwe":
        for pattern in ("schemes/*.c", "schemes/lwe/*.c", "drivers/*.c"):
            sources += sorted(FIRMWARE.glob(pattern))
        sources += [
            FIRMWARE / "runtime" / file
            for file in ("interrupt.c", "timer.c", "power.c", "kernel.c")
        ]
        flags = [*flags, "-ffunction-sections", "-fno-strict-aliasing", "-fno-schedule-insns"]
        flags += ["-Wl,--defsym=ringvp_trap_vectors=0", "--oslib=semihost"]
    includes = [f"-I{FIRMWARE}", f"-I{FIRMWARE}/include"]
    elf = folder / f"{name}.elf"
    options = [*PICOLIBC, *flags, *includes, f"-DWORKLOAD_ROUNDS={rounds}"]
    if isa:
        # GCC has no libraries for it, so the link is a step of its own.
        sources = [
            gcc(folder / f"{i}.o", *options, f"-march={isa}", "-c", source)
            for i, source in enumerate(sources)
        ]
    return gcc(elf, *options, *LAYOUT, *sources)


def qemu_command(elf, *options, extensions=()):
    cpu = "rv32,f=false,d=false,h=false,s=false,u=false,mmu=false,pmp=false,zbc=false"
    for name in ("a", "zba", "zbb", "zbs"):
        cpu += f",{name}={str(name in extensions).lower()}"
    board = ["-M", "virt", "-cpu", cpu, "-bios", "none", "-display", "none", "-monitor", "none"]
    return ["qemu-system-riscv32", *board, "-serial", "stdio", "-kernel", elf, *options]


def run_on_qemu(elf, *options, stdin=b"", extensions=()):
    command = qemu_command(elf, *options, extensions=extensions)
    return subprocess.run(command, cwd=elf.parent, input=stdin, capture_output=True, timeout=60)


def words(output):
    """What `emit` sent."""
    return [int.from_bytes(output[i : i + 4], "little") for i in range(0, len(output), 4)]
