"""From a user's Verilog to a library, and what is said of their mistakes."""

import os
import shutil
import signal
import subprocess

import pytest
from background import started
from cross import assemble, words
from product import PROGRAM
from studies import rows_in, run_study, simulated, wait_until
from user_blocks import ADDER, AT_ONCE, INSTRUCTION, write_design, write_instruction

pytestmark = pytest.mark.slow

ASK = "li a0, 5; li a1, 7; .insn r 0x0b, 0, 0, a2, a0, a1\n"


@pytest.fixture
def elf(ringvp):
    return assemble(ringvp.folder, ASK + "emit a2; pass")


def answer(ringvp, elf, *options):
    return words(ringvp.raw(elf, "--design", "design.toml", *options))[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("a + STEP", "a + + ) STEP", "mine.v:6:"),
        ("rsp_ready", "ready", "mine.v:1: the module Cfu lacks the port rsp_ready"),
        ("[9:0]", "[2:0]", "mine.v:2: cmd_payload_function_id has 3 bits, and must have 10"),
        ("input reset", "output reset", "mine.v:2: reset is an output, and must be an input"),
        ("STEP", "STRIDE", "mine.v:1: the module Cfu has no parameter STEP; it has STRIDE"),
        ("  wire", "  string s; wire", "mine.v:5: s is a string"),
        ("  wire", "  absent part(); wire", "mine.v:5:3: Cannot find file containing module"),
        ("endmodule", "endmodule module other; endmodule", "Multiple top level modules"),
        (
            "endmodule",
            "endmodule module tb; parameter STEP = 1; Cfu unit(); endmodule",
            "tb has no ports, like a test bench; name the right one with block.mine.top",
        ),
    ],
)
def test_a_mistake_in_the_source_is_named_before_the_run(ringvp, elf, old, new, message):
    design = write_instruction(ringvp.folder, more="parameters.STEP = 2")
    (ringvp.folder / "mine.v").write_text(INSTRUCTION.format(body=ADDER).replace(old, new))
    assert message in ringvp("run", elf, *design, status=2).stderr
    assert message in ringvp("compare", "design.toml", status=2).stderr


def test_an_output_that_is_misspelt_where_it_is_assigned_is_named(ringvp, elf):
    design = write_instruction(ringvp.folder, ADDER.replace("outputs_0", "output_0"))
    warning = "mine.v:4:52: nothing drives 'rsp_payload_outputs_0' of the block mine"
    assert warning in ringvp("run", elf, *design).stderr
    assert ringvp.report("run", elf, *write_instruction(ringvp.folder))["warnings"] == []


MISTAKES = """
  wire [2:0] f = cmd_payload_function_id[2:0];
  assign cmd_ready = f != 1;
  assign rsp_valid = cmd_valid && f != 2;
  always @(posedge clk) if (cmd_valid && f == 3) $finish;
  always @(posedge clk) if (cmd_valid && f == 4) $fatal(1, "b is %0d", b);
  wire ring = f == 5 && !ring;
  reg [31:0] i, sum;
  always @* begin sum = 0; for (i = 0; f == 6 && i != b; i = i + 2) sum = sum ^ i; end
  assign rsp_payload_outputs_0 = sum + ring;
"""


@pytest.mark.parametrize(
    ("funct3", "message"),
    [
        (1, "mine.v:2: the block mine never answers: cmd_ready is still low"),
        (2, "mine.v:4: the block mine never answers: rsp_valid is still low"),
        (3, "mine.v:10: the block mine calls $finish"),
        (4, "b is 7"),
        (4, "mine.v:11: the block mine stops"),
        (5, "mine.v:12:8: the block mine seems to have a combinational loop through"),
        (6, "mine.v:1: the block mine has a for or while loop that never ends"),
    ],
)
def test_a_mistake_in_the_run_ends_it(ringvp, funct3, message):
    elf = assemble(ringvp.folder, ASK.replace("0x0b, 0", f"0x0b, {funct3}") + "pass")
    result = ringvp("run", elf, *write_instruction(ringvp.folder, MISTAKES), status=125)
    assert message in result.stderr


def test_any_change_to_what_it_reads_builds_it_again_and_nothing_else_does(
    ringvp, elf, monkeypatch
):
    folder = ringvp.folder / "my rtl"
    folder.mkdir()
    body = f"""{AT_ONCE}\n`include "../factor.vh"
        reg [7:0] rom[0:0]; initial $readmemh("rom.hex", rom);
        assign rsp_payload_outputs_0 = `FACTOR * a + STEP * b + rom[0];"""
    saved_on_windows = "\ufeff" + INSTRUCTION.format(body=body).replace("\n", "\r\n")
    (folder / "it's.v").write_text(saved_on_windows)
    (folder / "rom.hex").write_text("01\r\n")
    (ringvp.folder / "factor.vh").write_text("`define FACTOR 100\n")
    write_design(ringvp.folder, "instruction", ["my rtl/it's.v"])
    study = f'designs = ["design.toml"]\nfirmware = "{elf}"'
    assert answer(ringvp, elf) == 508
    assert [simulated(run_study(ringvp, study)) for _ in range(2)] == [1, 0]
    (ringvp.folder / "factor.vh").write_text("`define FACTOR 200\n")
    (folder / "rom.hex").write_text("02")
    assert "rom.hex has no line end" in ringvp("run", elf, "--design", "design.toml").stderr
    (folder / "rom.hex").write_text("02\n")
    assert answer(ringvp, elf) == 1009
    assert simulated(run_study(ringvp, study)) == 1

    (folder / "rom.hex").rename(folder / "away")
    assert (
        "cannot read its data from"
        in ringvp("run", elf, "--design", "design.toml", status=125).stderr
    )
    (folder / "away").rename(folder / "rom.hex")

    tools = ringvp.folder / "tools"
    tools.mkdir()
    real = shutil.which("verilator")
    (tools / "verilator").write_text(f'#!/bin/sh\n[ "$1" = --version ] && exec {real} "$1"\n')
    (tools / "verilator").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    assert answer(ringvp, elf) == 1009
    (tools / "verilator").write_text('#!/bin/sh\necho Verilator 9\n[ "$1" = --version ]\n')
    assert "cannot build" in ringvp("run", elf, "--design", "design.toml", status=2).stderr


def test_jobs_share_a_fresh_cache_and_a_damaged_one_mends_itself(ringvp, elf, monkeypatch):
    monkeypatch.setenv("RINGVP_CACHE", str(ringvp.folder / "cache"))
    write_instruction(ringvp.folder)
    text = f"""designs = ["design.toml"]\nfirmware = "{elf}"
        maximize = "block.mine.parameters.step"
        [sweep]\n"clock.mhz" = [1, 2, 3]\nblock.mine.parameters.STEP = {{ from = -1, to = 0 }}"""
    run_study(ringvp, text, "--jobs", 6)
    assert [(row["status"], row["pareto"]) for row in rows_in(ringvp)] == 3 * [
        ("ok", False),
        ("ok", True),
    ]
    libraries = list((ringvp.folder / "cache").glob("*.so"))
    assert len(libraries) == 2
    for library in libraries:
        library.write_bytes(library.read_bytes()[:20000])
    assert answer(ringvp, elf, "--set", "block.mine.parameters.STEP=-1") == 2**32 - 2


def test_a_cache_that_cannot_be_written_is_named(ringvp, elf, monkeypatch):
    monkeypatch.setenv("RINGVP_CACHE", str(elf))
    result = ringvp("run", elf, *write_instruction(ringvp.folder), status=2)
    assert "set RINGVP_CACHE to another folder" in result.stderr


def test_ctrl_c_ends_a_build_and_leaves_nothing(ringvp, elf):
    temporary = ringvp.folder / "temporary"
    temporary.mkdir()
    places = {**os.environ, "TMPDIR": str(temporary), "RINGVP_CACHE": str(ringvp.folder / "cache")}
    command = [PROGRAM, "run", elf, *write_instruction(ringvp.folder)]
    with started(*command, cwd=ringvp.folder, env=places, stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: any(temporary.glob("*/block.cpp")))
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == 130
    assert list(temporary.iterdir()) == []
