"""Programs written against a release keep working, and what users stored with it still opens.

Each folder here is named for a release's commit, and all in it was made with that release. Nothing
in one is ever edited. Energy is left free to be corrected, except what a technology file fixes.
"""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import interface
import pytest
import trsfile
from cross import GCC, PICOLIBC
from product import PROGRAM, SHARE
from studies import rows_in
from trace_readers import TraceSet


@pytest.fixture(params=[path.parent.name for path in Path(__file__).parent.glob("*/*.json")])
def pinned(request, tmp_path):
    """Copies a release's files into the test's folder, and gives the record of its interface."""
    shutil.copytree(Path(__file__).parent / request.param, tmp_path, dirs_exist_ok=True)
    return json.loads((tmp_path / "interface.json").read_text())


def missing(released, present):
    assert released
    return [item for item in released if item not in present]


def test_commands_flags_keys_and_designs_remain(ringvp, pinned):
    assert missing(pinned["flags"], interface.flags(ringvp)) == []
    assert missing(pinned["design_keys"], interface.design_keys(ringvp)) == []
    assert [row["name"] for row in ringvp.report("compare")["rows"]] == pinned["designs"]


@pytest.mark.parametrize(
    "report",
    [
        *interface.REPORTS,
        *(pytest.param(name, marks=pytest.mark.slow) for name in interface.SLOW_REPORTS),
    ],
)
def test_a_report_keeps_its_fields_and_their_types(ringvp, pinned, report):
    words = (interface.REPORTS | interface.SLOW_REPORTS)[report]
    assert missing(pinned["reports"][report], interface.report_fields(ringvp, words)) == []


def test_registers_stay_where_they_are(pinned):
    assert missing(pinned["registers"], interface.registers()) == []


def test_the_installed_library_keeps_its_symbols(pinned):
    assert missing(pinned["library_symbols"], interface.library_symbols()) == []


def test_the_sdk_keeps_its_declarations_and_constants(pinned, tmp_path):
    sdk = pinned["sdk"]
    lines = [f"#include <ringvp/{header}>" for header in sdk["headers"]]
    for prototype in sdk["functions"]:
        name = prototype.split("(")[0].split()[-1].lstrip("*")
        # The first line needs the header's declaration, and the second must agree with it.
        lines += [f"void* uses_{name} = {name};", prototype + ";"]
    lines += [f"void* uses_{name} = {name};" for name in sdk["inline_functions"]]
    lines += [f"#ifndef {name}\n#error {name}\n#endif" for name in sdk["macros"]]
    lines += [f'_Static_assert({name} == {n}u, "{name}");' for name, n in sdk["constants"].items()]
    (tmp_path / "api.c").write_text("\n".join(lines) + "\n")
    options = [*PICOLIBC, f"-I{SHARE}/sdk/include", "-fsyntax-only"]
    subprocess.run([*GCC, *options, tmp_path / "api.c"], check=True)


def test_the_ring_lwe_designs_keep_their_core_cycles(ringvp, pinned):
    present = interface.core_cycles(ringvp)
    assert {name: present[name] for name in pinned["core_cycles"]} == pinned["core_cycles"]


def test_firmware_already_built_says_the_same_in_the_same_cycles(ringvp, pinned, tmp_path):
    assert interface.firmware_runs(ringvp, tmp_path) == pinned["firmware_runs"]


@pytest.mark.parametrize("main", ["project/main.c", "firmware.c"])
def test_a_firmware_project_builds_and_passes(pinned, tmp_path, main):
    (tmp_path / "project/main.c").write_text((tmp_path / main).read_text())
    for command in (
        ["cmake", "-GNinja", "-B", "build", f"-DRINGVP_PROGRAM={PROGRAM}"],
        ["cmake", "--build", "build"],
        ["ctest", "--test-dir", "build", "--no-tests=error", "--output-on-failure"],
    ):
        subprocess.run(command, cwd=tmp_path / "project", input=b"", check=True)


def test_a_design_file_means_the_same(ringvp, pinned):
    (row,) = ringvp.report("compare", "design.toml")["rows"]
    for table, keys in pinned["design"]["keys"].items():
        assert keys.items() <= row["design"][table].items()
    cycles = [region["core_cycles"] for region in row["regions"].values()]
    assert cycles == pinned["design"]["core_cycles"]


def test_a_technology_file_means_the_same(ringvp, pinned):
    options = ["--set", "ring.n=32", "--set", "energy.technology=technology.toml"]
    (row,) = ringvp.report("compare", "approx-3", *options)["rows"]
    multiplier = row["regions"]["decrypt"]["components"]["multiplier"]
    released = pinned["design"]["multiplier"]
    assert {field: multiplier[field] for field in released} == pytest.approx(released)


def test_a_study_resumes_in_its_folder_and_loses_nothing(ringvp, pinned, tmp_path):
    def verdicts():
        fields = ("settings", "status", "feasible", "pareto")
        return [
            [*map(row.get, fields), {name: r["cycles"] for name, r in row["regions"].items()}]
            for row in rows_in(ringvp, "study")
        ]

    def columns():
        with open(tmp_path / "study/results.csv", newline="") as file:
            return next(csv.reader(file))

    journal = {path: path.read_bytes() for path in tmp_path.glob("study/.*/journal/*")}
    released_verdicts, released_columns = verdicts(), columns()
    (tmp_path / "study/results.json").unlink()
    ringvp("study", "study.toml", "--out", "study", "--set", "energy.technology=osu018")
    assert verdicts() == released_verdicts
    assert missing(released_columns, columns()) == []
    assert journal and all(path.read_bytes() == rows for path, rows in journal.items())


def test_keys_still_decrypt(ringvp, pinned, tmp_path):
    def run(*words):
        return ringvp("run", "--dir", "keys", "--design", *words).stdout

    lwe = ["approx-3", "--set", "ring.n=32", "--"]
    message = (tmp_path / "keys/message.txt").read_text()
    assert run(*lwe, "decrypt", "secret.txt", "cipher.txt", "-") == message
    run(*lwe, "encrypt", "public.txt", "message.txt", "new.txt")
    assert run(*lwe, "decrypt", "secret.txt", "new.txt", "-") == message

    kem = ["ml-kem-512", "--"]
    key = (tmp_path / "keys/kem-key.txt").read_text()
    assert run(*kem, "decapsulate", "dk.txt", "kem-cipher.txt", "-") == key
    key = run(*kem, "encapsulate", "ek.txt", "new.txt", "-")
    assert run(*kem, "decapsulate", "dk.txt", "new.txt", "-") == key


def test_one_reader_opens_the_released_trace_sets_and_today_s(ringvp, pinned, tmp_path):
    def read(folder):
        traces = TraceSet(folder)
        with trsfile.open(str(folder / "set.trs")) as riscure:
            assert [list(trace.samples) for trace in riscure] == traces.samples.tolist()
            parameters = list(riscure[0].parameters)
        assert traces.samples.shape == (traces.record["count"], traces.record["samples"])
        layout = {name: (rows.dtype, rows.shape) for name, rows in traces.attached.items()}
        return traces.record["schema"], traces.samples.dtype, layout, parameters

    for name in ("set.npy", "set.trs"):
        options = ["--design", "approx-3", "--set", "ring.n=16", "--region", "decrypt"]
        ringvp("capture", *options, "--count", 3, "--out", name)
    assert read(tmp_path / "traces") == read(tmp_path)
