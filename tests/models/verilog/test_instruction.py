"""A user's Verilog behind the opcode custom-0."""

import random

import pytest
from cross import assemble, words
from product import settings
from trace_readers import changes_in, toggles_in
from user_blocks import write_instruction

# It answers after as many cycles as funct3 says, and goes on counting up to 20 by itself.
SLOW = """
  reg [2:0] waited; reg taken; reg [31:0] kept; reg [4:0] count;
  wire [31:0] now = a - 3 * b + cmd_payload_function_id;
  wire [2:0] funct3 = cmd_payload_function_id[2:0];
  assign cmd_ready = !taken;
  assign rsp_valid = (cmd_valid || taken) && waited == funct3;
  assign rsp_payload_outputs_0 = cmd_payload_function_id == 8 ? count : taken ? kept : now;
  always @(posedge clk) begin
    taken <= !reset && (cmd_valid || taken) && !rsp_valid;
    waited <= !reset && (cmd_valid || taken) && !rsp_valid ? waited + 1 : 0;
    if (cmd_valid) kept <= now;
    count <= reset || cmd_valid ? 0 : count + (count < 20);
  end
"""


def custom(funct3, funct7, rd="a2"):
    return f".insn r 0x0b, {funct3}, {funct7}, {rd}, a0, a1\n"


def test_without_such_a_block_the_instruction_is_illegal_and_says_why(ringvp):
    elf = assemble(ringvp.folder, custom(0, 0))
    assert "a block of the kind instruction" in ringvp("run", elf, status=125).stderr


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "interpreter"])
def test_each_answer_and_its_cycles_are_the_verilog_s(ringvp, engine):
    source = random.Random(1)
    text, expected = "", []
    for _ in range(40):
        a, b = source.getrandbits(32), source.getrandbits(32)
        funct3, funct7 = source.randrange(8), source.randrange(2, 128)
        text += f"li a0, {a}; li a1, {b}; csrr s0, mcycle\n{custom(funct3, funct7)}"
        text += "csrr s1, mcycle; sub s1, s1, s0; emit a2; emit s1\n"
        expected += [(a - 3 * b + 8 * funct7 + funct3) % 2**32, 1 + 1 + funct3]
    elf = assemble(ringvp.folder, f"li s2, 30; 1: {text} addi s2, s2, -1; bnez s2, 1b; pass")
    design = write_instruction(ringvp.folder, SLOW)
    assert list(words(ringvp.raw(elf, *design, "--engine", engine))) == 30 * expected


@pytest.mark.slow
@pytest.mark.parametrize("activity", ["on", "off"])
def test_it_works_on_between_instructions_and_is_clocked_no_longer(ringvp, activity):
    gaps = [0, 1, 2, 7, 19, 20, 21, 500]
    text = "".join(
        f"{custom(0, 0, 'x0')}.rept {gap}; nop; .endr\n{custom(0, 1)}emit a2\n" for gap in gaps
    )
    elf = assemble(ringvp.folder, text + "li a0, 100000; 1: addi a0, a0, -1; bnez a0, 1b; pass")
    design = [*write_instruction(ringvp.folder, SLOW), "--activity", activity]
    assert list(words(ringvp.raw(elf, *design))) == [min(gap, 20) for gap in gaps]
    report = ringvp.report("run", elf, *design)
    assert 150 < report["components"]["mine"]["busy_cycles"] < 2 * 22 * len(gaps)


HIDDEN_STATE = """
  assign {rsp_valid, cmd_ready} = {cmd_valid, rsp_ready};
  logic [7:0] grid[2][3];
  int sum;
  link wires();
  counter inner(.clk, .wires);
  if (1) begin : scope
    integer count = 0;
    always @(posedge clk) if (cmd_valid) count = 0; else if (count < 90) count = count + 1;
  end
  always_ff @(posedge clk) grid[1][2] <= cmd_valid ? 0 : grid[1][2] + 8'(grid[1][2] < 60);
  always_comb sum = scope.count + grid[1][2] + wires.count;
  assign {wires.clear, rsp_payload_outputs_0} = {cmd_valid, sum};
endmodule
interface link; logic clear; logic [7:0] count; endinterface
module counter(input clk, link wires);
  always_ff @(posedge clk) wires.count <= wires.clear ? 0 : wires.count + 8'(wires.count < 120);
"""


@pytest.mark.slow
def test_state_in_arrays_interfaces_and_integers_counts_like_any_other(ringvp):
    gaps = [5, 70, 100, 200, 3]
    text = "".join(
        f"{custom(0, 0)}.rept {gap}; nop; .endr\n{custom(0, 0)}emit a2\n" for gap in gaps
    )
    options = [
        assemble(ringvp.folder, text + "pass"),
        *write_instruction(ringvp.folder, HIDDEN_STATE),
    ]
    expected = [min(gap, 60) + min(gap, 90) + min(gap, 120) for gap in gaps]
    assert list(words(ringvp.raw(*options, "--trace", "t.vcd"))) == expected
    toggles = toggles_in(changes_in(ringvp.folder / "t.vcd"))
    assert min(toggles[f"ringvp.mine.{net}"] for net in ("grid", "sum", "wires.count")) > 300


@pytest.mark.slow
def test_it_is_switched_off_with_the_accelerators_and_forgets(ringvp):
    switch = "li t0, 0x04009000; li t1, {}; sw t1, 4(t0); .rept 400; nop; .endr\n"
    ask = f"li a0, 7; li a1, 1\n{custom(0, 2)}emit a2\n"
    elf = assemble(ringvp.folder, ask + switch.format(0) + ask + switch.format(1) + ask + "pass")
    design = [*write_instruction(ringvp.folder, SLOW), *settings({"power.gating": "true"})]
    assert list(words(ringvp.raw(elf, *design))) == [20, 0, 20]
    assert "switched off, so the instruction gives 0" in ringvp("run", elf, *design).stderr
