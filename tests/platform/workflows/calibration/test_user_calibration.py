"""The example projects, calibrated and used as their users would."""

import json
import tomllib

import pytest
from product import settings
from rtl_tools import lint, replay_in_icarus
from trace_readers import TraceSet, changes_in, read_saif
from user_blocks import OSU018, example, write_instruction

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
