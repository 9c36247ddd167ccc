"""The papers' figures beside ours."""

import json
import shutil
import subprocess

import pytest
from product import PROGRAM, SHARE


def reproduce(folder, name, group, *options):
    """Runs a copy of the program whose file of figures has only that group."""
    share = folder / "share" / "ringvp"
    (share / "reproduce").mkdir(parents=True)
    for part in ("designs", "firmware", "technologies", "rtl"):
        (share / part).symlink_to(SHARE / part)
    head = '[[group]]\nsource = "paper"\nfigure = "figure"\nnote = "why"\n'
    (share / "reproduce" / name).write_text(head + group)
    (folder / "bin").mkdir()
    program = shutil.copy(PROGRAM, folder / "bin")
    return subprocess.run([program, "reproduce", *options], capture_output=True, text=True)


def test_every_figure_has_its_expected_verdict(ringvp):
    rows = ringvp.report("reproduce")["rows"]
    assert len({row["source"] for row in rows}) == 5
    assert len({(row["source"], row["figure"]) for row in rows}) == len(rows)
    assert {row["verdict"] for row in rows} == {"matches", "erratum", "differs"}
    assert all(row["note"] for row in rows if row["verdict"] != "matches")

    cycles = next(row for row in rows if row["figure"] == "cycles: encrypt")
    [compared] = ringvp.report("compare", "schoolbook")["rows"]
    assert cycles["ours"] == compared["regions"]["encrypt"]["core_cycles"]


@pytest.mark.parametrize(
    ("case", "status"),
    [
        ("published = 65536", 0),
        ("published = 64000", 1),
        ('published = 64000, verdict = "differs"', 0),
        ('published = 65536, verdict = "differs"', 1),
        ('published = 1, corrected = 65536, verdict = "erratum"', 0),
        ('published = 1, corrected = 64000, verdict = "erratum"', 1),
    ],
)
def test_an_unexpected_verdict_fails(tmp_path, case, status):
    result = reproduce(
        tmp_path,
        "figures.toml",
        'design = "signed"\nmeasure = "decrypt.core_cycles"\ntolerance = 0.01\n'
        f'cases = [{{ case = "decrypt", {case} }}]',
    )
    assert result.returncode == status, result.stderr
    assert ("expected" in result.stderr) == (status == 1)


def test_fpga_figures_say_what_to_install(ringvp, monkeypatch):
    monkeypatch.setenv("PATH", str(ringvp.folder))
    assert "apt install yosys" in ringvp("reproduce", "--fpga", status=2).stderr


@pytest.mark.slow
def test_an_fpga_figure_is_of_the_core_that_the_paper_built(ringvp):
    group = """
        design = "schoolbook"
        set = ["ring.n=16", "scheme.accelerate=decrypt"]
        without = ["dsps"]
        verdict = "any"
        published = 0
        cases = [
          { case = "DSPs", measure = "fpga.dsps" },
          { case = "LUTs", measure = "fpga.luts" },
          { case = "area-delay", measure = "fpga.luts*decrypt.core_us_at_fmax" },
        ]"""
    result = reproduce(ringvp.folder, "fpga_figures.toml", group, "--fpga", "--json", "-")
    assert result.returncode == 0, result.stderr
    dsps, luts, area_delay = (row["ours"] for row in json.loads(result.stdout)["rows"])
    assert dsps == 0
    assert luts > 13 * 13
    changes = ["--set", "ring.n=16", "--set", "scheme.accelerate=decrypt"]
    [row] = ringvp.report("compare", "schoolbook", *changes)["rows"]
    delay = row["regions"]["decrypt"]["core_cycles"] / row["fmax_mhz"]
    assert area_delay == pytest.approx(luts * delay)
