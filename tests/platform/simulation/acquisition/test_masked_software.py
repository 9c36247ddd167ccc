"""Boolean masking on the CPU: where two shares meet, in the model and on Ibex's gates."""

import subprocess

import numpy as np
import pytest
import pythondata_cpu_ibex
from cross import assemble, compile_stock
from product import BUILD
from scipy import stats
from user_blocks import OSU018

# The shares are in a2 and SECOND, and at 0(s0) and 4(s0). a4 and a5 are fresh masks, and s1 points
# to spare words. Each gadget comes with a wire on which it leaks, between its first and last line.
GADGETS = {
    "apart": (None, "mv t0, a2", "flush", "mv t1, SECOND"),
    "results": ("cpu.result", "mv t0, a2", "mv t1, SECOND"),
    "register": ("cpu.overwritten_register", "mv t0, a2", "flush", "mv t0, SECOND"),
    "operands": ("cpu.port_a", "xor t0, a2, a4", "xor t1, SECOND, a5"),
    "loads": ("ram.data", "lw t0, 0(s0)", "li t2, 0", "li t2, 1", "lw t1, 4(s0)"),
    "stores": ("cpu.memory_data", "sw a2, 8(s1)", "li t2, 0", "li t2, 1", "sw SECOND, 16(s1)"),
    "load_store": ("cpu.memory_data", "lw t0, 0(s0)", "li t2, 0", "li t2, 1", "sw SECOND, 16(s1)"),
    "word": ("ram.overwritten_word", "sw a2, 8(s1)", "flush", "sw SECOND, 8(s1)"),
    "dropped": ("cpu.result", "sltu zero, a2, SECOND", "xor zero, a2, SECOND"),
}
# These are x13, which is a2's neighbour, and x19, whose number differs from a2's in every bit.
CASES = [(name, second) for second in ("a3", "s3") for name in GADGETS]
ROUNDS, ROUNDS_ON_GATES = 10_000, 500
SPARE = 0x8000_0040

# Ibex starts at 0x80. The stores to 24(s1) and 28(s1) show a gadget's edges on its port.
HARNESS = r"""
.option norvc
.macro flush
  lw t2, 0(s1); sw t2, 0(s1); li t2, 0
.endm
.macro enter name, second
  la s2, \name; la s4, attachment; sw s2, 0(s4)
  lbu t0, 16(s0); sb t0, 16(s4)
  li a3, 0; li s3, 0; lw a2, 0(s0); lw \second, 4(s0); lw a4, 8(s0); lw a5, 12(s0)
  li t0, 0; li t1, 0; sw zero, 8(s1); sw zero, 16(s1); flush
  sw zero, 24(s1); slti zero, s2, 0x521; flush
.endm
.macro leave
  flush; slti zero, s4, 0x523; slti zero, s2, 0x522; sw zero, 28(s1)
  addi s0, s0, 20
.endm
  j 1f
.org 0x80
1: la s0, operands; li s1, %d
2:
"""


@pytest.fixture(scope="module")
def gadgets(tmp_path_factory):
    """The program, and each execution's group by round and case."""
    folder = tmp_path_factory.mktemp("gadgets")
    words = np.random.default_rng(1).integers(0, 2**32, (ROUNDS, len(CASES), 5), np.uint32)
    words[..., 4] %= 2
    words[..., 1] = words[..., 0] ^ (words[..., 1] * words[..., 4])
    words.tofile(folder / "operands")
    lines = [HARNESS % SPARE]
    for name, second in CASES:
        body = (
            f"{line.replace('SECOND', second)}  # {name}_{second}" for line in GADGETS[name][1:]
        )
        lines += [f"enter name_{name}_{second}, {second}", *body, "leave"]
    lines += [
        "j 2b",
        ".data",
        "attachment: .word 0, group, attachment + 16, 1, 0",
        'group: .asciz "group"',
    ]
    lines += [f'name_{name}_{second}: .asciz "{name}_{second}"' for name, second in CASES]
    lines += [".balign 4", f'operands: .incbin "{folder}/operands"']
    return assemble(folder, "\n".join(lines)), words[..., 4]


def power(ringvp, elf, name, *options):
    command = ["leakage", elf, "--region", name, "--count", ROUNDS, "--check", "power"]
    return ringvp.with_report(*command, *options, status=None)


@pytest.mark.parametrize("technology", ["45nm-scaled", "sg13g2"])
@pytest.mark.parametrize("name", GADGETS)
def test_a_leak_is_put_down_to_its_wire_and_both_instructions(ringvp, gadgets, name, technology):
    elf, wire = gadgets[0], GADGETS[name][0]
    result, report = power(ringvp, elf, f"{name}_a3", "--set", f"energy.technology={technology}")
    assert result.returncode == (wire is not None)
    if wire is None:
        assert (
            f"{ROUNDS:,} executions would" in result.stdout and not report["power"]["transitions"]
        )
        return
    source = elf.with_suffix(".S").read_text().splitlines()
    lines = [i + 1 for i, text in enumerate(source) if text.endswith(f"# {name}_a3")]
    between = {(t["first"]["line"], t["second"]["line"]): t for t in report["power"]["transitions"]}
    transition = between[lines[0], lines[-1]]
    assert wire in transition["wires"]
    for text in wire, transition["first"]["text"], f"program.S:{lines[-1]}":
        assert text in result.stdout


def test_the_instruction_that_a_branch_drops_is_named(ringvp, campaign):
    elf = campaign(r"""static void work(void) {
      __asm__ volatile("li a5, 0; beq a5, a5, 1f; xor a5, %0, a5; nop; 1: li a5, 0; li %0, 0"
                       : "+r"((uint32_t){*(uint32_t*)secret}) : : "a5"); }""")
    options = ["--region", "work", "--count", 500, "--check", "power"]
    transitions = ringvp.report("leakage", elf, *options, status=1)["power"]["transitions"]
    pairs = [
        tuple(t[end]["text"].split()[0] for end in ("first", "second"))
        for t in transitions
        if t["first"]
    ]
    assert ("beq", "xor") in pairs and ("xor", "addi") in pairs


HARNESS_OF_THE_MANUAL = r"""#include <ringvp/region.h>
#include <stdint.h>
static uint64_t state;
uint8_t random_bit(void) { return (state = state * 6364136223846793005 + 1) >> 63; }
int main(void) {
  for (;;) {
    uint8_t group = random_bit();
    ringvp_region_begin("empty");
    ringvp_attach("empty", "group", &group, 1);
    ringvp_region_end("empty");
  }
}"""


@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-Os", "-O3"])
def test_the_harness_does_not_leak_by_itself(ringvp, level):
    elf = compile_stock(ringvp.folder, HARNESS_OF_THE_MANUAL, flags=[level])
    report = ringvp.report("leakage", elf, "--region", "empty", "--count", 5000)
    assert report["timing"]["distance"] == 0 and report["secrets"] is None


def test_a_file_that_does_not_attach_pays_one_cycle_for_a_marker(ringvp):
    text = """#include <ringvp/region.h>
    int main(void) {
      const char *volatile names[] = {"outer", "inner"}, *outer = names[0], *inner = names[1];
      ringvp_region_begin(outer); ringvp_region_begin(inner);
      ringvp_region_end(inner); ringvp_region_end(outer);
    }"""
    regions = ringvp.report("run", compile_stock(ringvp.folder, text))["regions"]
    assert regions["outer"]["cycles"] - regions["inner"]["cycles"] == 2


def gate_level_t(folder, elf, groups):
    """The greatest |t| of each case."""
    image = folder / "image"
    subprocess.run(["riscv64-unknown-elf-objcopy", "-O", "binary", elf, image], check=True)
    cycles = 60 * groups.size
    command = [BUILD / "bin/ibex_energy", OSU018, pythondata_cpu_ibex.data_location, image, cycles]
    output = subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout
    energy, stored = np.array(output.split(), float).reshape(-1, 2).T
    first, end = (
        np.flatnonzero(stored == SPARE + offset)[: groups.size].reshape(groups.shape)
        for offset in (24, 28)
    )
    largest = {}
    for i, case in enumerate(CASES):
        (length,) = set(end[:, i] - first[:, i])
        # The model's region starts two cycles after the store. Noise keeps constant cycles finite.
        traces = energy[first[:, i, None] + np.arange(2, length)]
        traces += np.random.default_rng(i).normal(0, 0.01, traces.shape)
        t = stats.ttest_ind(*(traces[groups[:, i] == g] for g in (0, 1)), equal_var=False)
        largest[case] = np.abs(t.statistic).max()
    return largest


@pytest.mark.slow
def test_ibex_s_gates_leak_too_and_also_where_shares_are_in_neighbouring_registers(ringvp, gadgets):
    gates = gate_level_t(ringvp.folder, gadgets[0], gadgets[1][:ROUNDS_ON_GATES])
    for name, second in CASES:
        technology = ["--set", "energy.technology=osu018"]
        ours = power(ringvp, gadgets[0], f"{name}_{second}", *technology)[1]["power"]
        print(f"{name} with {second}: model {ours['max_t']:.1f}, gates {gates[name, second]:.1f}")
        assert ours["leaks"] == (name != "apart")
    leaking = {case for case, t in gates.items() if t > ours["threshold"]}
    # The model has no multiplexers inside the register file, which switch between neighbours.
    assert {("loads", "s3"), ("dropped", "s3"), *((name, "a3") for name in GADGETS)} <= leaking
    # The netlist has no RAM.
    assert ("word", "s3") not in leaking and gates["apart", "s3"] < gates["apart", "a3"] / 3
