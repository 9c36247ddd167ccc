"""What translators dislike gives the figures of single steps, in either engine."""

import pytest
from cross import assemble, compile_workload

# Each turn gives the loop's first instruction another constant. The loop then runs for so long that
# it is translated again, although it takes twice as long each time to be trusted.
PATCHED_LOOP = """
.option norvc
li s0, 1; li s1, 700; li a0, 0
turn: la t0, patch; lw t1, 0(t0); li t2, 1 << 20; add t1, t1, t2; sw t1, 0(t0); fence.i
mv t3, s1
patch: addi a0, a0, 0
addi t3, t3, -1; bnez t3, patch
slli s1, s1, 1; addi s0, s0, 1; li t0, 6; bne s0, t0, turn
li t0, {expected}; 1: bne a0, t0, 1b
pass
"""


def assert_all_agree(ringvp, elf):
    def figures(*options):
        return ringvp.report("run", elf, "--max-cycles", 10**6, *options) | {"host": None}

    stepped = figures("--log", "instructions")
    assert figures() == stepped
    assert figures("--engine", "interpreter") == stepped


def test_code_that_is_rewritten_after_each_translation(ringvp, tmp_path):
    expected = sum(turn * (350 << turn) for turn in range(1, 6))
    assert_all_agree(ringvp, assemble(tmp_path, PATCHED_LOOP.format(expected=expected)))


@pytest.mark.parametrize(
    ("name", "rounds"), [("misaligned", 4), ("rewritten", 5), ("critical", 1000), ("timer", 200)]
)
def test_the_benchmarks_off_the_beaten_path(ringvp, tmp_path, name, rounds):
    assert_all_agree(ringvp, compile_workload(tmp_path, name, rounds))


def test_a_power_trace_is_that_of_single_steps(ringvp, tmp_path):
    def trace(*options):
        design = ["--design", "ntt-256", "--set", "ring.n=16", "--set", "flash.kib=256"]
        ringvp("run", *design, "--trace", "power.csv", *options)
        return (tmp_path / "power.csv").read_text().splitlines()

    assert trace() == trace("--log", "instructions")
