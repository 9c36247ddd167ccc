"""A user's Verilog on the bus. alarm.sv describes its registers."""

import random
import subprocess

import pytest
from background import waiting_for_gdb
from cross import assemble, words
from product import settings
from rtl_tools import replay_in_icarus
from trace_readers import by_component, changes_in, toggles_in
from user_blocks import VERILOG, copy_of, write_design

pytestmark = pytest.mark.slow

START = "li s0, 0x05030000\n"
ROUTE = """
li t0, 0x0c000000; li t1, 1; sw t1, 4 * 75(t0)
li t0, 0x0c002000; li t1, 1 << 11; sw t1, 8(t0); csrs mie, t1
"""
SPIN = "li a0, {}; 1: addi a0, a0, -1; bnez a0, 1b\n"


def alarm(ringvp, *change):
    source = copy_of(VERILOG / "alarm.sv", ringvp.folder, *change)
    return write_design(ringvp.folder, "peripheral", [source], more="slot = 3")


def run(ringvp, text, *design):
    return list(words(ringvp.raw(assemble(ringvp.folder, START + text + "\npass"), *design)))


def test_an_access_takes_two_cycles_and_its_wait_states_and_strobes_its_bytes(ringvp):
    timed = "csrr a0, mcycle; lw a2, 8(s0); csrr a1, mcycle; sub a1, a1, a0; emit a1; emit a2\n"
    text = timed + "li t0, 0x11223305; sw t0, 8(s0)\n" + timed
    text += "li t0, 0xaa; sb t0, 10(s0); lhu a2, 10(s0); emit a2"
    assert run(ringvp, text, *alarm(ringvp)) == [3, 0, 8, 0x11223305, 0x11AA]


def test_the_clock_runs_only_in_accesses_and_while_busy_or_without_that_port_always(ringvp):
    text = f"lw a2, 4(s0); emit a2; li t0, 50; sw t0, 0(s0); {SPIN.format(3000)}"
    text += "csrr a3, mcycle; lw a2, 4(s0); emit a2; emit a3"
    first, second, _ = run(ringvp, text, *alarm(ringvp))
    assert (first, second) == (1, 2 + 2 + 50 + 1)
    for design in (
        [*alarm(ringvp), *settings({"clock.gating": "false"})],
        alarm(ringvp, "busy", "working"),
    ):
        _, edges, cycle = run(ringvp, text, *design)
        assert edges == cycle + 2


@pytest.mark.parametrize("waits", ["wfi", "1: j 1b", "1: lw a0, 12(s0); j 1b"])
def test_the_interrupt_comes_in_its_cycle_whatever_the_cpu_does(ringvp, waits):
    delays = []
    for count in 10, 1010, 30010:
        text = f"""{ROUTE} la t0, 2f; csrw mtvec, t0; csrsi mstatus, 8
            li t0, {count}; csrr s1, mcycle; sw t0, 0(s0); {waits}
            .balign 256; 2: .rept 32; .option norvc; j 3f; .endr
            3: csrr a0, mcycle; sub a0, a0, s1; emit a0"""
        delays.append(run(ringvp, text, *alarm(ringvp))[0] - count)
    assert len(set(delays)) == 1
    assert 5 <= delays[0] <= 10


def test_what_an_access_prevents_never_happens(ringvp):
    text = f"{ROUTE}{SPIN.format(2000)} li t0, 300; sw t0, 0(s0); {SPIN.format(70)}"
    text += f"sw zero, 0(s0); {SPIN.format(200)} csrr a0, mip; srli a0, a0, 11; bnez a0, ."
    text += "; li t0, 5; sw t0, 0(s0)"
    elf = assemble(ringvp.folder, f"{START}{text}; wfi; pass")
    assert ringvp("run", elf, *alarm(ringvp), "--quiet", "--max-cycles", 1e5).stderr == "rings\n"


def random_program(seed):
    source = random.Random(seed)
    steps = [
        lambda: f"li t0, {source.randrange(400)}; sw t0, 0(s0)\n",
        lambda: f"lw t0, {source.choice([0, 4, 8, 12])}(s0)\n",
        lambda: f"li t0, {source.getrandbits(8)}; sb t0, {source.randrange(8, 12)}(s0)\n",
        lambda: SPIN.format(source.choice([1, 2, 10, 60, 300])),
    ]
    return START + "".join(source.choice(steps)() for _ in range(400)) + "pass"


@pytest.mark.parametrize("change", [(), ("busy", "working")])
def test_running_ahead_equals_icarus_which_goes_cycle_by_cycle(ringvp, change):
    elf = assemble(ringvp.folder, random_program(len(change)))
    ringvp("export", *alarm(ringvp, *change), "--firmware", elf, "--out", "export")
    export = ringvp.folder / "export"
    rings = ringvp("run", elf, "--design", "design.toml").stderr.count("rings")
    shown = replay_in_icarus(export)
    assert "PASSED" in shown
    assert shown.count("rings") == rings > 10

    copy_of(export / "rtl/user/mine/alarm.sv", export / "rtl/user/mine", "left == 1", "left == 2")
    with pytest.raises(AssertionError, match="FAILED in cycle"):
        replay_in_icarus(export)


def test_a_waveform_has_its_nets_and_the_toggles_of_the_report(ringvp):
    options = [assemble(ringvp.folder, random_program(3)), *alarm(ringvp)]
    plain = ringvp.report("run", *options)
    traced = ringvp.report("run", *options, "--trace", "t.vcd")
    assert traced["components"] == plain["components"]
    changes = changes_in(ringvp.folder / "t.vcd")
    assert by_component(toggles_in(changes))["mine"] == plain["components"]["mine"]["toggles"]
    edges = [value for _, value in changes["ringvp.mine.edges"]]
    assert edges == list(range(len(edges)))


def test_a_debugger_s_read_changes_nothing(ringvp):
    text = "lw a0, 12(s0); here: lw a0, 12(s0); addi a0, a0, -1; bnez a0, .; pass"
    elf = assemble(ringvp.folder, START + text)
    with waiting_for_gdb(ringvp.folder, elf, *alarm(ringvp), "--max-cycles", 1000) as target:
        commands = ["break here", "continue", *3 * ["output *(int*)0x0503000c"], "continue"]
        shown = subprocess.run(target.gdb_command(elf, commands), capture_output=True, text=True)
        assert "111" in shown.stdout
        assert target.report()["exit"] == {"reason": "exit", "code": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lw a0, 16(s0)", "(mine+0x10), to which the block answers with PSLVERR"),
        ("lw a0, 20(s0)", "alarm.sv:19: the block mine never answers: PREADY is still low"),
        (ROUTE + "wfi", "an external interrupt (the mine is idle)"),
    ],
)
def test_what_goes_wrong_is_named(ringvp, text, message):
    elf = assemble(ringvp.folder, START + text)
    assert message in ringvp("run", elf, *alarm(ringvp), status=125).stderr


def test_a_sleep_for_an_interrupt_under_another_name_is_explained(ringvp):
    elf = assemble(ringvp.folder, f"{START}{ROUTE} li t0, 5; sw t0, 0(s0); wfi")
    result = ringvp("run", elf, *alarm(ringvp, "IRQ", "ringing"), status=125)
    assert "the block mine has no output irq" in result.stderr


def test_two_blocks_of_an_export_may_share_a_file_but_not_only_a_name(ringvp):
    elf = assemble(ringvp.folder, f"{START} lw a0, 8(s0); li s0, 0x05000000; lw a0, 8(s0); pass")
    options = [*alarm(ringvp), "--firmware", elf, *settings({"block.other.kind": "peripheral"})]
    ringvp("export", *options, *settings({"block.other.sources": "alarm.sv"}), "--out", "shared")
    assert "PASSED" in replay_in_icarus(ringvp.folder / "shared")

    newer = (ringvp.folder / "alarm.sv").read_text().replace("left == 1", "left == 2")
    (ringvp.folder / "newer.sv").write_text(newer)
    options += [*settings({"block.other.sources": "newer.sv"}), "--out", "clash"]
    message = "newer.sv of the block other declares alarm, as alarm.sv of another block does"
    assert message in ringvp("export", *options, status=2).stderr
    assert not (ringvp.folder / "clash").exists()


def test_a_block_that_never_rests_is_ended_by_the_limit(ringvp):
    elf = assemble(ringvp.folder, f"{START}{ROUTE} wfi")
    design = alarm(ringvp, "busy", "working")
    assert ringvp.report("run", elf, *design, "--max-cycles", 1e6, status=124)["cycles"] == 1e6
