"""The package's batch calls give what the program does."""

import json

import numpy as np
import pytest
from cross import assemble, compile_stock

import ringvp as package


def test_reports_are_the_program_s(ringvp):
    rows = package.compare("approx-3", "ntt-256", set={"clock.mhz": 50, "clock.gating": False})
    options = ["--set=clock.mhz=50", "--set=clock.gating=false"]
    assert rows == ringvp.report("compare", "approx-3", "ntt-256", *options)["rows"]
    assert package.analyze("signed") == package.analyze(design="signed")
    assert package.analyze("signed") == ringvp.report("analyze", "signed")
    ours = package.run(design="signed", seed=3, activity=False, region=["main", "puts"])
    options = ["--design=signed", "--seed=3", "--activity=off", "--region=main", "--region=puts"]
    theirs = ringvp.report("run", *options)
    assert {key: ours[key] for key in theirs} | {"host": 0} == theirs | {"host": 0}


def test_words_and_input_reach_the_firmware_as_they_are(tmp_path, monkeypatch):
    text = r"""
        #include <stdio.h>
        int main(int argc, char** argv) { printf("%s %c", argv[1], getchar()); return 2; }
        """
    compile_stock(tmp_path, text).rename(tmp_path / "-a b;.elf")
    monkeypatch.chdir(tmp_path)
    report = package.run("-a b;.elf", args=["$HOME;--json"], input="?")
    assert (report["stdout"], report["exit"]["code"]) == ("$HOME;--json ?", 2)


def test_a_crash_is_a_report_that_says_why(tmp_path):
    report = package.run(assemble(tmp_path, "unimp"))
    assert report["exit"]["reason"] == "trap"
    assert "illegal instruction" in report["stderr"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: package.compare("schoolbok"), "^.*schoolbok.*schoolbook"),
        (lambda: package.run("absent.elf"), "absent.elf"),
        (lambda: package.run(set={"ring.q": 1}), "ring.q cannot be"),
        (lambda: package.run(max_cycle=5), "max-cycles"),
        (lambda: package.run(json="report.json"), "result is returned"),
        (lambda: package.run(args="keygen"), "list of words"),
        (lambda: package.run(strict=True, set={"clock.mhz": 9000}), "above"),
        (lambda: package.study("absent.toml"), "absent.toml"),
        (lambda: package.capture(region="decrypt", count=9, max_cycles=500_000), "cycles"),
        (lambda: package.Chip("absent.elf"), "absent.elf"),
    ],
)
def test_bad_input_raises_with_the_program_s_message(call, message):
    with pytest.raises(package.Error, match=message):
        call()


def test_a_study_keeps_its_files_only_if_asked(tmp_path):
    (tmp_path / "study.toml").write_text('designs = ["signed"]\nsweep."ring.n" = [32, 64]')
    rows = package.study(tmp_path / "study.toml")["rows"]
    assert [row["design"]["ring"]["n"] for row in rows] == [32, 64]
    assert package.study(tmp_path / "study.toml", tmp_path / "out")["rows"] == rows
    assert json.loads((tmp_path / "out/results.json").read_text())["rows"] == rows


def test_a_capture_is_the_program_s_set_and_a_leak_is_a_result(ringvp):
    options = {"design": "ntt-256", "region": "decrypt", "count": 8}
    captured = package.capture(**options, components=["multiplier", "polyram"])
    words = [f"--{name}={value}" for name, value in options.items()]
    ringvp("capture", *words, "--components=multiplier,polyram", "--out=set.npy")
    assert np.array_equal(captured.traces, np.load(ringvp.folder / "set.npy"))
    assert np.array_equal(captured.attachments["input"], np.load(ringvp.folder / "set.input.npy"))
    assert captured.energy_pj.max() == captured.traces.max() * captured.report["scale_pj"]

    report = package.leakage(**options | {"count": 400}, check=["timing", "power"])
    assert (report["timing"]["leaks"], report["power"]["leaks"]) == (False, True)
