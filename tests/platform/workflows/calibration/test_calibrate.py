"""`ringvp calibrate`, on Debian's osu018 library and on a rewritten copy of it."""

import gzip
import json
import os
import re
import shutil
import signal
import subprocess
import time
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
import pythondata_cpu_ibex
from product import PROGRAM, SHARE, published, settings

OSU018 = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
IBEX = pythondata_cpu_ibex.data_location
SMALL = Path(__file__).with_name("small.lib")
needs_tools = pytest.mark.skipif(
    not (OSU018.exists() and shutil.which("yosys")),
    reason="needs yosys and qflow-tech-osu018",
)
TINY = ["--design", "approx-3", *settings({"scheme.accelerate": "decrypt", "ring.q": 256})]


def calibrate(ringvp, *arguments, library=OSU018):
    return ringvp.report("calibrate", "--liberty", library, "--out", "out.toml", *arguments)["rows"]


def assert_accurate(row, realistic, degenerate):
    assert {trial["realistic"] for trial in row["trials"]} == {True, False}
    for trial in row["trials"]:
        assert abs(trial["error"]) < (realistic if trial["realistic"] else degenerate), trial


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace("internal_power", "other"), "no power tables"),
        (lambda text: text.replace("rise_transition", "other"), "no delay tables"),
        (lambda text: text.replace("ff (IQ", "latch (IQ"), "flip-flop"),
        (lambda text: text.replace('"1ps"', '"1 parsec"'), "time_unit"),
        (lambda text: text.replace("nom_voltage", "other"), "nom_voltage"),
        (lambda text: text.replace('"1e7, 2e7"', '"1e7"'), "cells.lib:35: this table has 1 values"),
        (lambda text: text + text, "more follows the library's closing brace"),
        (lambda text: re.sub(r"area : (\d+)", r"area : \1,5", text), "takes one number"),
        (lambda text: text.replace("cell (", "cell (a) {} cell (", 2), "cell a is there twice"),
        (lambda text: text.replace("cell (", "include_file (a); cell (", 1), "include_file"),
        (lambda _: "library (a) {" + "a(){}" * 1_000_001, "more than 1000000 groups"),
        (lambda text: text[:900], "not a Liberty file"),
        (lambda _: "module top; endmodule", "cells.lib:1: not a Liberty file"),
    ],
)
def test_an_unfit_library_is_refused_with_the_cause(ringvp, change, message):
    (ringvp.folder / "cells.lib").write_text(change(SMALL.read_text()))
    result = ringvp("calibrate", "--liberty", "cells.lib", "--out", "out.toml", status=2)
    assert message in result.stderr
    assert not (ringvp.folder / "out.toml").exists()


def test_missing_tools_are_named(ringvp, monkeypatch):
    monkeypatch.setenv("PATH", str(ringvp.folder))
    result = ringvp("calibrate", "--liberty", SMALL, "--out", "out.toml", status=2)
    assert "apt install yosys" in result.stderr


def test_the_library_is_never_overwritten(ringvp):
    shutil.copy(SMALL, ringvp.folder / "cells.lib")
    result = ringvp("calibrate", "--liberty", "cells.lib", "--out", "./cells.lib", status=2)
    assert "same file" in result.stderr


@pytest.mark.slow
@needs_tools
def test_a_calibration_replaces_only_an_earlier_one_that_is_unedited_and_not_an_input(ringvp):
    def refusal(*arguments):
        before = out.read_text()
        words = ["--liberty", OSU018, "--out", "out.toml", *TINY, *arguments]
        said = ringvp("calibrate", *words, status=2).stderr
        assert out.read_text() == before
        return said

    out = ringvp.folder / "out.toml"
    calibrate(ringvp, *TINY, "--set", "ring.n=16")
    calibrate(ringvp, *TINY, "--set", "ring.n=24")
    assert tomllib.loads(out.read_text())["datapath"][0]["parameters"]["n"] == 24
    assert "an input" in refusal("--against", "out.toml")
    out.write_text(out.read_text().replace("flop_ge = 4", "flop_ge = 5"))
    assert "technology file" in refusal()


def test_a_design_without_hardware_has_nothing_to_calibrate(ringvp):
    result = ringvp("calibrate", "--liberty", SMALL, "--out", "o", "--design", "software", status=2)
    assert "no accelerator" in result.stderr


@needs_tools
def test_an_interruption_leaves_nothing_behind(tmp_path):
    command = [PROGRAM, "calibrate", "--liberty", OSU018, "--out", "out.toml", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": tmp_path}) as process:
        while process.poll() is None and not list(tmp_path.glob("*/log")):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@needs_tools
@pytest.mark.parametrize("design", ["approx-3", "binary-256"])
def test_the_shipped_weights_have_not_drifted(ringvp, design):
    multiplier, sampler = calibrate(ringvp, "--design", design, "--against", "osu018")
    for row in multiplier, sampler:
        shipped = row["against"]
        assert shipped["basis"] == "calibrated"
        assert_accurate(row, 0.05, 0.2)
        assert_accurate(shipped, 0.05, 0.2)
        for figure in "area_ge", "fmax_mhz", "leakage_uw":
            assert shipped[figure] == pytest.approx(row[figure], rel=0.03)
    assert multiplier["against"]["correlation"] >= 0.8


@pytest.mark.slow
@needs_tools
@pytest.mark.parametrize(
    "changes",
    [
        {"ring.q": 1024},
        {"ring.q": 2053, "multiplier.magnitude_bits": 3},
        {"multiplier.kind": "ntt", "ring.q": 10753},
        {"ring.q": 5003, "sampler.sigma": 4.51, "sampler.magnitude_bits": 4},
        {"ring.q": 769, "ring.n": 128, "sampler.kind": "table", "sampler.generator": "lfsr"},
    ],
)
def test_a_configuration_off_the_grid_is_within_15_percent(ringvp, changes):
    for row in calibrate(ringvp, "--design", "approx-3", *settings(changes), "--against", "osu018"):
        assert row["against"]["basis"] == "interpolated"
        assert_accurate(row["against"], 0.15, 0.2)
        assert row["against"]["area_ge"] == pytest.approx(row["area_ge"], rel=0.2)


@pytest.mark.slow
@needs_tools
def test_a_binary_multiplier_that_must_reduce_has_its_top_clock_within_20_percent(ringvp):
    ring = settings({"ring.n": 64, "ring.q": 257})
    against = calibrate(ringvp, "--design", "binary-256", *ring, "--against", "osu018")[0][
        "against"
    ]
    assert against["basis"] == "interpolated"
    assert abs(against["fmax_error"]) < 0.2
    assert abs(against["leakage_error"]) < 0.2


@pytest.mark.slow
@needs_tools
@pytest.mark.parametrize("technology", ["osu018", "sg13g2"])
def test_the_shipped_cpu_and_macros_have_not_drifted(ringvp, technology):
    files = [OSU018]
    if technology == "sg13g2":
        files = sorted(published("libraries/sg13g2/typical").glob("*.lib.gz"))
    options = ["--design", "software", "--ibex", IBEX, "--against", technology, "--keep", "kept"]
    # Each variant takes a minute.
    worst_errors = {"ibex": 0.12}
    if technology == "osu018":
        options += settings({"cpu.isa": "rv32imc_zbb", "cpu.multiplier": "single-cycle"})
        worst_errors["ibex_bitmanip_single_cycle"] = 0.15
    cpus = ringvp.report("calibrate", "--liberty", *files, "--out", "out.toml", *options)["rows"]
    assert [cpu["twin"] for cpu in cpus] == list(worst_errors)
    for cpu, worst in zip(cpus, worst_errors.values(), strict=True):
        for judged in cpu, cpu["against"]:
            assert len(judged["trials"]) >= 10
            assert judged["mean_error"] < 0.06
            assert all(
                abs(t["error"]) < worst and t["correlation"] >= 0.8 for t in judged["trials"]
            )
        for error in "area_error", "fmax_error", "leakage_error":
            assert abs(cpu["against"][error]) < 0.03
        for fresh, shipped in zip(cpu["trials"], cpu["against"]["trials"], strict=True):
            assert shipped["model_pj"] == pytest.approx(fresh["model_pj"], rel=0.02)
    assert (ringvp.folder / "kept/ibex/netlist.v").read_text().startswith("module top")

    made = tomllib.loads((ringvp.folder / "out.toml").read_text())
    shipped = tomllib.loads((SHARE / "technologies" / f"{technology}.toml").read_text())
    assert made.get("macro") == shipped.get("macro")
    assert made["corner"] == shipped["corner"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--dont-use", "nothing*"], "nothing* matches no cell"),
        (["--dont-use", "NAN?"], "needs a two-input NAND gate"),
        (["--liberty", "hot.lib"], "hot.lib is for 1.5 V, but the files before it are for 2 V"),
        (["--liberty", "cut.lib.gz"], "cut.lib.gz"),
        (["--ibex", "."], "has no rtl/ibex_top.sv"),
        (["--ibex", IBEX], "needs a clock gate"),
        (["--keep", "."], "new or empty"),
    ],
)
def test_options_that_cannot_work_are_refused_with_the_cause(ringvp, options, message):
    (ringvp.folder / "hot.lib").write_text(SMALL.read_text().replace(": 2000", ": 1500"))
    (ringvp.folder / "cut.lib.gz").write_bytes(gzip.compress(SMALL.read_bytes())[:-20])
    words = [
        "--liberty",
        SMALL,
        "--out",
        "out.toml",
        "--design",
        "software" if "--ibex" in options else "signed",
    ]
    assert message in ringvp("calibrate", *words, *options, status=2).stderr


@pytest.mark.slow
@needs_tools
def test_a_library_may_be_split_gzipped_continued_and_unquoted(ringvp):
    calibrate(ringvp, *TINY)
    original = (ringvp.folder / "out.toml").read_text()
    text = re.sub(r'(clear|preset) : "\((!.)\)"', r"\1 : \2", OSU018.read_text())
    assert "clear : !R" in text
    text = text.replace("capacitive_load_unit", "capacitive_load_unit \\\n")
    first, middle = text.index("\ncell ("), text.index("\ncell (INVX1")
    (ringvp.folder / "a.lib").write_text(text[:middle] + "}")
    (ringvp.folder / "b.lib.gz").write_bytes(gzip.compress((text[:first] + text[middle:]).encode()))
    calibrate(ringvp, *TINY, "--liberty", "b.lib.gz", library="a.lib")
    assert (ringvp.folder / "out.toml").read_text() == original


def in_other_units(text):
    """The same library in ps, fF and pW, with other names for its cells."""

    def thousandfold(match):
        scaled = re.sub(r"-?\d[\d.]*(e-?\d+)?", lambda n: f"{float(n[0]) * 1000:.9g}", match[2])
        return match[1] + scaled

    text = re.sub(r"((?:index_\d|values) *\()([^)]*)", thousandfold, text)
    text = re.sub(r"((?:capacitance|cell_leakage_power) *:)([^;]*)", thousandfold, text)
    text = text.replace('"1ns"', '"1ps"').replace("(1,pf)", "(1,ff)").replace('"1nW"', '"1pW"')
    return re.sub(r"^cell \((\w+)\)", lambda m: f'cell ("my_{m[1].lower()}")', text, flags=re.M)


@pytest.mark.slow
@needs_tools
def test_units_and_cell_names_do_not_matter(ringvp):
    library = ringvp.folder / "my cells; v2.lib"
    library.write_text(in_other_units(OSU018.read_text()), newline="\r\n")
    (original,) = calibrate(ringvp, *TINY)
    cells = tomllib.loads((ringvp.folder / "out.toml").read_text())["cells"]
    (rewritten,) = calibrate(ringvp, *TINY, library=library)
    assert tomllib.loads((ringvp.folder / "out.toml").read_text())["cells"] == pytest.approx(cells)
    for figure in "area_ge", "fmax_mhz", "leakage_uw":
        assert rewritten[figure] == pytest.approx(original[figure], rel=0.03)
    assert rewritten["trials"][0]["model_pj"] == pytest.approx(
        original["trials"][0]["model_pj"], rel=0.03
    )


@pytest.mark.slow
@needs_tools
def test_a_calibration_prices_a_run_and_plots_its_errors(ringvp):
    arguments = ["--liberty", OSU018, "--out", "out.toml", "--plot", "errors.svg", *TINY]
    table = ringvp("calibrate", *arguments, "--json", "errors.json").stdout
    (row,) = json.loads((ringvp.folder / "errors.json").read_text())["rows"]
    assert f"{row['correlation']:.2f}" in table
    points = ElementTree.parse(ringvp.folder / "errors.svg").findall(".//{*}circle")
    assert len(points) == len(row["trials"])

    run = ringvp.report("run", *TINY, "--set", "energy.technology=out.toml")
    multiplier = run["regions"]["decrypt"]["components"]["multiplier"]
    assert multiplier["basis"] == "calibrated"
    assert multiplier["dynamic_nj"] * 1000 / multiplier["busy_cycles"] == pytest.approx(
        row["trials"][0]["gate_level_pj"], rel=0.05
    )

    made = tomllib.loads((ringvp.folder / "out.toml").read_text())
    shipped = tomllib.loads((SHARE / "technologies" / "osu018.toml").read_text())
    for section in made.keys() - {"datapath"}:
        assert made[section] == pytest.approx(shipped[section])
