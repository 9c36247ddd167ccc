"""Cycle counts against the RTL of lowRISC's Ibex, under Verilator."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from cross import IN_FLASH, assemble, compile_workload, words
from extensions import BITS_OF_IMMEDIATE, BITS_OF_ONE, BITS_OF_REGISTERS
from rtl_tools import ibex_options, run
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
    *(f"{op} a0, a1, a2" for op in BITS_OF_REGISTERS),
    *(f"{op} a0, a1, 3" for op in BITS_OF_IMMEDIATE),
    *(f"{op} a0, a1" for op in BITS_OF_ONE),
    "mul a0, a1, a1; mulh a0, a0, a0; ror a0, a0, zero; mul a0, a0, a1",
]
OPTIONS = ["cpu.isa=rv32imc_zba_zbb_zbs", "cpu.multiplier=single-cycle"]


class Bench:
    def __init__(self, program):
        self.program = program

    def __call__(self, elf, *settings):
        """What the program sends to the UART. `settings` are as for --set."""
        entry = int.from_bytes(elf.read_bytes()[24:28], "little")
        shift = -0x7FF0_0000 if entry == 0x8000_0000 else -entry
        image = elf.with_suffix(".hex")
        objcopy = ["riscv64-unknown-elf-objcopy", "-Overilog", f"--change-addresses={shift}"]
        subprocess.run([*objcopy, elf, image], check=True)
        options = [f"+{text}" for text in (f"image={image}", f"entry={entry:x}", *settings)]
        output = subprocess.check_output([self.program, *options], text=True)
        self.flash_reads = int(re.search(r"flash_reads (\d+)", output)[1])
        return bytes.fromhex("".join(re.findall(r"uart (..)", output)))


def build_bench(folder, *parameters):
    bench = Path(__file__).with_name("ibex_bench.sv")
    options = ["--binary", "--top-module", "ibex_bench", *parameters, *ibex_options()]
    run("verilator", *options, bench, cwd=folder)
    return Bench(folder / "obj_dir/Vibex_bench")


@pytest.fixture(scope="module")
def ibex(tmp_path_factory):
    return build_bench(tmp_path_factory.mktemp("ibex"))


@pytest.fixture(scope="module")
def ibex_with_options(tmp_path_factory):
    return build_bench(tmp_path_factory.mktemp("ibex"), "-GWITH_OPTIONS=1")


@pytest.mark.parametrize(("name", "flags"), PROGRAMS, ids=lambda value: "".join(value))
def test_a_program_takes_ibex_s_cycles_within_one_percent(ringvp, ibex, tmp_path, name, flags):
    elf = compile_workload(tmp_path, name, 1, flags)
    checksum, cycles = (int(word, 16) for word in ibex(elf).split())
    our_checksum, our_cycles = (int(word, 16) for word in ringvp.raw(elf).split())
    print(f"{name} {' '.join(flags)}: Ibex {cycles}, ringvp {our_cycles}")
    assert our_checksum == checksum
    assert cycles > 20_000
    assert our_cycles == pytest.approx(cycles, rel=0.01)


MEMORIES = {
    "two ports": ["ram.wait_states={}"],
    "one port": ["ram.wait_states={}", "ram.ports=1"],
    "flash": ["flash.kib=256", "flash.wait_states={}"],
    "both slow": ["flash.kib=256", "flash.wait_states={}", "ram.wait_states=1"],
}


@pytest.mark.parametrize("memory", MEMORIES)
@pytest.mark.parametrize(("name", "flags"), PROGRAMS, ids=lambda value: "".join(value))
def test_wait_states_cost_what_they_do_on_ibex(ringvp, ibex, tmp_path, name, flags, memory):
    in_flash = "flash.kib=256" in MEMORIES[memory]
    elf = compile_workload(tmp_path, name, 1, [*flags, IN_FLASH] if in_flash else flags)
    for waits in range(5):
        settings = [text.format(waits) for text in MEMORIES[memory]]
        checksum, cycles = (int(word, 16) for word in ibex(elf, *settings).split())
        report = tmp_path / "report.json"
        output = ringvp.raw(elf, "--json", report, *(f"--set={text}" for text in settings))
        our_checksum, our_cycles = (int(word, 16) for word in output.split())
        print(f"{name} {' '.join(flags + settings)}: {our_cycles / cycles - 1:+.3%}")
        assert our_checksum == checksum
        assert our_cycles == pytest.approx(cycles, rel=0.002)
        if in_flash:
            busy = json.loads(report.read_text())["components"]["flash"]["busy_cycles"]
            print(f"  reads: {busy / (1 + waits) / ibex.flash_reads - 1:+.3%}")
            assert busy / (1 + waits) == pytest.approx(ibex.flash_reads, rel=0.002)


@pytest.mark.parametrize("name", sorted({name for name, _ in PROGRAMS}))
def test_a_program_takes_the_cycles_of_ibex_with_its_options(
    ringvp, ibex_with_options, tmp_path, name
):
    # GCC 12.2 cannot compile for Zbs.
    elf = compile_workload(tmp_path, name, 1, ["-O2"], isa="rv32imc_zba_zbb")
    for waits in ([], ["ram.wait_states=1"], ["ram.wait_states=2", "ram.ports=1"]):
        checksum, cycles = (int(word, 16) for word in ibex_with_options(elf, *waits).split())
        output = ringvp.raw(elf, *(f"--set={text}" for text in [*OPTIONS, *waits]))
        our_checksum, our_cycles = (int(word, 16) for word in output.split())
        print(f"{name} {waits}: Ibex {cycles}, ringvp {our_cycles}")
        assert our_checksum == checksum
        assert our_cycles == pytest.approx(cycles, rel=0.002 if waits else 0)


@pytest.mark.parametrize("has_options", [False, True])
def test_each_kind_of_instruction_and_trap_takes_ibex_s_cycles_exactly(
    ringvp, request, tmp_path, has_options
):
    ibex = request.getfixturevalue("ibex_with_options" if has_options else "ibex")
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
        flags=["-march=rv32imc_zba_zbb_zbs"],
    )
    expected = dict(zip(SEQUENCES, words(ibex(elf)), strict=True))
    options = [f"--set={text}" for text in OPTIONS if has_options]
    assert dict(zip(SEQUENCES, words(ringvp.raw(elf, *options)), strict=True)) == expected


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
  CSR_READ(mtvec, ringvp_inherited_vector);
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
