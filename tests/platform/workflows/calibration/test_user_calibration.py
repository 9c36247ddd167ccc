"""The example projects, calibrated and used as their users would."""

import json
import tomllib

import pytest
from cross import assemble
from product import settings
from rtl_tools import lint, replay_in_icarus
from trace_readers import TraceSet, changes_in, read_saif
from user_blocks import AT_ONCE, OSU018, example, write_instruction

pytestmark = pytest.mark.slow

EXAMPLES = {
    "instruction": ("butterfly", "lane[0].product"),
    "peripheral": ("chacha", "row[1].turned"),
}


@pytest.fixture(scope="module", params=EXAMPLES)
def project(request, tmp_path_factory):
    kind = request.param
    return kind, EXAMPLES[kind][0], example(tmp_path_factory.mktemp("project"), kind)


def test_an_example_beats_its_software_and_is_a_component_everywhere(ringvp, project):
    kind, block, options = project
    traces = [
        word for suffix in ("fst", "saif", "csv", "json") for word in ("--trace", f"t.{suffix}")
    ]
    until = ["--until", f"{kind}:2", "--trace-region", kind]
    report = ringvp.report("run", *options, *until, *traces, "--profile", "profile.out")
    assert report["warnings"] == []
    regions = report["regions"]
    for field in "cycles", "energy_nj":
        assert regions[kind][field] < regions["software"][field] / 3
    net = EXAMPLES[kind][1]
    assert len(changes_in(ringvp.folder / "t.fst")[f"ringvp.{block}.{net}"]) > 50
    exported = read_saif(ringvp.folder / "t.saif", of_export=True)[1]
    assert exported[f"user_{block}.block.core.{net}", 0]["TC"] > 10
    assert block in (ringvp.folder / "t.csv").read_text().splitlines()[0]
    assert block in json.dumps(json.loads((ringvp.folder / "t.json").read_text()))

    alone = ["--region", kind, "--components", block, "--count", 4]
    ringvp("capture", *options, *alone, "--out", "set.npy")
    captured = TraceSet(ringvp.folder)
    samples = captured.samples * captured.record["scale_pj"]
    assert samples.std(axis=0).max() > 0
    whole = ringvp.report("run", *options, "--until", f"{kind}:4")["regions"][kind]
    assert samples.sum(axis=1).mean() / 1000 == pytest.approx(
        whole["components"][block]["energy_nj"], rel=0.01
    )


def test_an_example_s_export_passes_its_bench(ringvp, project):
    kind, block, (elf, *design) = project
    cycles = 120_000 if kind == "instruction" else 15_000
    words = ["--firmware", elf, "--max-cycles", cycles, "--out", "export", "--fpga", "xc7"]
    assert ringvp.report("export", *design, *words)["fpga"]["blocks"][block]["luts"] > 50
    assert len((ringvp.folder / f"export/test/{block}_ports.txt").read_text().splitlines()) > 300
    lint(ringvp.folder / "export")
    assert "PASSED" in replay_in_icarus(ringvp.folder / "export")


def test_a_calibrated_example_is_within_10_percent_on_runs_that_it_has_not_seen(ringvp, project):
    kind, block, (elf, *design) = project
    options = [*design, "--firmware", elf, "--liberty", OSU018, "--base", "osu018"]
    options += ["--max-cycles", 250_000 if kind == "instruction" else 40_000]
    (ringvp.folder / "made").mkdir()
    ringvp("calibrate", *options, "--out", "made/mine.toml")
    written = tomllib.loads((ringvp.folder / "made/mine.toml").read_text())
    assert (written.keys(), len(written["datapath"])) == ({"base", "datapath"}, 1)

    again = ["--seed", 8, "--against", "made/mine.toml", "--out", "again.toml"]
    [row] = ringvp.report("calibrate", *options, *again)["rows"]
    [trial] = row["against"]["trials"]
    print(block, trial)
    calibrated = settings({"energy.technology": "made/mine.toml"})
    report = ringvp.report("run", elf, *design, *calibrated, "--seed", 9, *options[-2:], status=124)
    ours = report["components"][block]
    assert (ours["basis"], ours["area_ge"]) == (
        "calibrated",
        pytest.approx(row["area_ge"], rel=1e-4),
    )
    assert 1000 * ours["dynamic_nj"] / ours["busy_cycles"] == pytest.approx(
        trial["gate_level_pj"], rel=0.1
    )

    parameter = "Q=3331" if kind == "instruction" else "ROUNDS=8"
    other = ["--set", f"block.{block}.parameters.{parameter}", "--max-cycles", 10]
    result, report = ringvp.with_report("run", elf, *design, *calibrated, *other, status=124)
    assert report["components"][block]["basis"] == "estimated"
    assert "calibrated only with other sources or parameters" in result.stderr


# The first reads find words of `kept` that were never written, and `by_file` is only half filled.
ARRAYS = f"""{AT_ONCE}
  reg [7:0] kept[0:7], by_file[0:7], by_loop[0:7], read;
  integer i;
  initial $readmemh("table.hex", by_file);
  initial for (i = 0; i < 8; i = i + 1) by_loop[i] = 37 * i;
  always @(posedge clk) if (cmd_valid) begin kept[b[2:0]] <= b[15:8]; read <= kept[a[2:0]]; end
  assign rsp_payload_outputs_0 = {{read, by_file[a[5:3]], by_loop[a[8:6]]}};
"""
RANDOM_OPERANDS = """
  li s0, 1500; li a0, 1; li a3, 1103515245
  1: mul a1, a0, a3; addi a0, a1, 1235; srli a1, a0, 7; srli a4, a0, 16
  .insn r 0x0b, 0, 0, a2, a4, a1
  addi s0, s0, -1; bnez s0, 1b; pass
"""


def test_memories_and_tables_are_calibrated_and_start_as_under_verilator(ringvp):
    (ringvp.folder / "table.hex").write_text("ff ff ff ff\n")
    options = [*write_instruction(ringvp.folder, ARRAYS), "--liberty", OSU018, "--base", "osu018"]
    options += ["--firmware", assemble(ringvp.folder, RANDOM_OPERANDS), "--out", "mine.toml"]
    [row] = ringvp.report("calibrate", *options)["rows"]
    [trial] = row["trials"]
    assert abs(trial["error"]) < 0.05
    assert row["area_ge"] > 9 * 8 * 4


def test_a_falling_edge_is_refused_with_the_cause(ringvp):
    body = f"{AT_ONCE} reg [7:0] q; always @(negedge clk) q <= a; assign rsp_payload_outputs_0 = q;"
    options = [*write_instruction(ringvp.folder, body), "--liberty", OSU018, "--base", "osu018"]
    assert "falling edge" in ringvp("calibrate", *options, "--out", "mine.toml", status=2).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "name the technology of these cells with --base"),
        (["--base", "osu018", "--whole"], "are calibrated alone"),
        (["--base", "osu018"], "name a program that uses it with --firmware"),
    ],
)
def test_what_cannot_be_calibrated_is_refused(ringvp, words, message):
    options = [*write_instruction(ringvp.folder), "--liberty", OSU018, "--out", "mine.toml"]
    assert message in ringvp("calibrate", *options, *words, status=2).stderr
    assert not (ringvp.folder / "mine.toml").exists()
