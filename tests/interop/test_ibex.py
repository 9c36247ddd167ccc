"""Cycle counts against the RTL of lowRISC's Ibex, under Verilator."""

import subprocess
from pathlib import Path

import pytest
import pythondata_cpu_ibex
from cross import assemble, compile_workload, words
from sdk_program import SdkProgram

pytestmark = pytest.mark.slow

UNCOMPRESSED = "-march=rv32im"
PROGRAMS = [
    ("branches", ["-O2"]),
    ("branches", ["-O0", UNCOMPRESSED]),
    ("calls", ["-Os"]),
    ("calls", ["-O0"]),
    ("pointers", ["-O1", UNCOMPRESSED]),
    ("hashing", ["-O3"]),
    ("arithmetic", ["-O2"]),
    ("lwe", ["-O2"]),
]

# s0 points to memory, s1 to msip; a1 is 7 and a2 is 1.
SEQUENCES = [
    "add a0, a1, a1",
    "lw a0, 0(s0)",
    "sh a0, 1(s0)",
    "lw a0, 2(s0)",
    "sw a0, 3(s0)",
    "mul a0, a1, a1",
    "mulhu a0, a1, a1",
    "div a0, a1, a1",
    "remu a0, a1, zero",
    "beq a1, zero, 1f; 1:",
    "bne a1, zero, 1f; 1:",
    "j 1f; 1:",
    ".option rvc; c.j 1f; .option norvc; 1: nop; .option rvc; c.nop; .option norvc",
    ".option rvc; c.bnez a1, 1f; .option norvc; 1: nop; .option rvc; c.nop; .option norvc",
    "fence",
    "fence.i",
    "csrr a0, mstatus",
    "csrw mscratch, a1",
    "csrw mepc, a1",
    "csrw mcause, a1",
    "csrr a0, mcycleh; csrw mcycleh, a0",
    "csrsi mie, 8",
    "csrci mstatus, 8",
    "la a0, 1f; csrw mepc, a0; li a0, 0x1800; csrw mstatus, a0; mret; 1:",
    "ecall",
    ".word 0xffffffff",
    "sw a2, 0(s1); wfi; sw zero, 0(s1)",
    "sw a2, 0(s1); csrsi mstatus, 8; nop; nop; csrci mstatus, 8",
]


@pytest.fixture(scope="module")
def ibex(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ibex")
    root = Path(pythondata_cpu_ibex.data_location)
    vendor = root / "vendor/lowrisc_ip"
    primitives = root / "dv/uvm/core_ibex/common/prim"
    library = [root / "rtl", primitives, vendor / "ip/prim/rtl", vendor / "ip/prim_generic/rtl"]
    library.append(vendor / "dv/sv/dv_utils")
    packages = [primitives / "prim_pkg.sv", root / "rtl/ibex_pkg.sv"]
    for name in ("util", "ram_1p", "secded", "mubi", "cipher", "count"):
        packages += (vendor / "ip/prim/rtl").glob(f"prim_{name}_pkg.sv")
    command = ["verilator", "--binary", "-Wno-fatal", "-Wno-lint", "-Wno-style", "-DSYNTHESIS"]
    command += ["--x-assign", "0", "--x-initial", "0", "--top-module", "ibex_bench"]
    command += [f"-I{path}" for path in library]
    command += [*packages, Path(__file__).with_name("ibex_bench.sv")]
    built = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr

    def run(elf):
        image = elf.with_suffix(".hex")
        objcopy = ["riscv64-unknown-elf-objcopy", "-Overilog", "--change-addresses=-0x80000000"]
        subprocess.run([*objcopy, elf, image], check=True)
        bench = [folder / "obj_dir/Vibex_bench", f"+image={image}"]
        lines = subprocess.run(bench, check=True, capture_output=True, text=True).stdout.split("\n")
        return bytes(int(line[5:], 16) for line in lines if line.startswith("uart "))

    return run


@pytest.mark.parametrize(("name", "flags"), PROGRAMS, ids=lambda value: "".join(value))
def test_a_program_takes_ibex_s_cycles_within_one_percent(ringvp, ibex, tmp_path, name, flags):
    elf = compile_workload(tmp_path, name, 1, flags)
    checksum, cycles = (int(word, 16) for word in ibex(elf).split())
    our_checksum, our_cycles = (int(word, 16) for word in ringvp.raw(elf).split())
    print(f"{name} {' '.join(flags)}: Ibex {cycles}, ringvp {our_cycles}")
    assert our_checksum == checksum
    assert cycles > 20_000
    assert our_cycles == pytest.approx(cycles, rel=0.01)


def test_each_kind_of_instruction_and_trap_takes_ibex_s_cycles_exactly(ringvp, ibex, tmp_path):
    measure = "nop; nop; nop; csrr s2, mcycle; {}; csrr s3, mcycle; sub s2, s3, s2; emit s2\n"
    elf = assemble(
        tmp_path,
        f"""
        .option norvc
        la t0, vectors + 1; csrw mtvec, t0
        li s0, 0x80080000; li s1, 0x2000000; li a1, 7; li a2, 1
        {"".join(measure.format(sequence) for sequence in SEQUENCES)}
        pass
        .balign 256
        vectors: j skip; nop; nop; sw zero, 0(s1); nop; nop; mret
        skip: csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret
        """,
    )
    expected = dict(zip(SEQUENCES, words(ibex(elf)), strict=True))
    assert dict(zip(SEQUENCES, words(ringvp.raw(elf)), strict=True)) == expected


def test_a_write_to_either_half_of_minstret_is_not_counted(ringvp, ibex, tmp_path):
    text = "csrw minstret, zero; {}; csrr a0, minstret; emit a0\n"
    writes = ["csrw minstreth, zero", "csrw minstret, zero", "csrw mscratch, zero"]
    elf = assemble(tmp_path, "".join(map(text.format, writes)) + "pass")
    assert words(ringvp.raw(elf)) == words(ibex(elf)) == [0, 0, 1]


# The bench has no host, so this takes the place of the SDK's start-up code.
TRAPS = r"""
#include <ringvp/interrupt.h>
#include "runtime/runtime.h"
#define SAY(byte) (*(volatile char*)0x10000000 = (byte))
#define NOWHERE 0x50000000
#define MSIP (*(volatile uint32_t*)0x02000000)
struct ringvp_frame* __wrap_ringvp_trap(struct ringvp_frame* frame) {
  uint32_t cause;
  CSR_READ(mcause, cause);
  SAY(cause);
  MSIP = 0;
  if ((int32_t)cause >= 0) frame->pc += 4;
  return frame;
}
void __wrap_ringvp_start(void) {
  SAY(ringvp_read_if_there((uint32_t*)NOWHERE));
  ringvp_interrupts_enable();
  CSR_SET(mie, 8);
  __asm__ volatile("ecall");
  MSIP = 1;
  for (volatile int i = 0; i < 9; ++i) {}
  SAY('!');
  *(volatile uint32_t*)0x100000 = 0x5555;
}
int main(void) {}
"""


def test_the_sdk_s_traps_reach_their_handler_on_ibex(ringvp, ibex, tmp_path):
    wraps = "-Wl,--wrap=ringvp_trap,--wrap=ringvp_start"
    elf = SdkProgram(tmp_path, TRAPS, flags=[wraps]).elf
    assert ibex(elf) == ringvp.raw(elf) == bytes([0, 11, 3]) + b"!"
