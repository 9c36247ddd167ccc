"""The papers' figures beside ours."""

import shutil
import subprocess

import pytest
from product import PROGRAM, SHARE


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
    share = tmp_path / "share" / "ringvp"
    (share / "reproduce").mkdir(parents=True)
    for folder in ("designs", "firmware", "technologies"):
        (share / folder).symlink_to(SHARE / folder)
    (share / "reproduce" / "figures.toml").write_text(
        '[[group]]\nsource = "paper"\nfigure = "cycles"\nnote = "why"\ndesign = "signed"\n'
        'measure = "decrypt.core_cycles"\ntolerance = 0.01\n'
        f'cases = [{{ case = "decrypt", {case} }}]'
    )
    (tmp_path / "bin").mkdir()
    program = shutil.copy(PROGRAM, tmp_path / "bin")
    result = subprocess.run([program, "reproduce"], capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    assert ("expected" in result.stderr) == (status == 1)
