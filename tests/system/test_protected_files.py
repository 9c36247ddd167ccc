"""No output replaces an input, a design, study or technology file, or a file of the shell's."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from background import started
from product import BUNDLED_FIRMWARE, PROGRAM
from studies import rows_in, run_study

DESIGN = 'base = "approx-3"\n[ring]\nn = 16\n'
FILES = {
    "d.toml": DESIGN,
    "design.cfg": DESIGN,
    "design.json": DESIGN,
    "s.toml": 'designs = ["d.toml"]\n',
    "t.TOML": 'base = "osu018"\n',
    "mistake.toml": "base = approx-3\n",
    "message": "c0de\n",
}
SMALL = "run --quiet --design d.toml"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def shell(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("mistake.toml")
    shutil.copy(BUNDLED_FIRMWARE, tmp_path / "firmware")

    def run(script):
        command = ["bash", "-c", f'ringvp() {{ "$0" "$@"; }}\n{script}', PROGRAM]
        return subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)

    assert run(f"ringvp {SMALL} -- keygen pk sk; echo earlier >log").returncode == 0
    return run


TOML, INPUT, SHELL = "design, study or technology file", "an input", "open in the shell"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        *[(f"analyze --json {name}", TOML) for name in ("d.toml", "design.cfg", "s.toml", "link")],
        ("designs --json t.TOML", TOML),
        ("reproduce --json mistake.toml", TOML),
        ("run --design d.toml --json d.toml", TOML),
        ("run --design d.toml --profile d.toml", INPUT),
        ("run --trace design.json", TOML),
        ("compare --html d.toml", TOML),
        ("compare d.toml --html ./d.toml", INPUT),
        ("study s.toml --out out --json s.toml", INPUT),
        ("study s.toml --dry-run --json d.toml", INPUT),
        ("capture --region decrypt --count 1 --out design.npy", TOML),
        ("leakage --region decrypt --count 9 --json d.toml", TOML),
        (f"{SMALL} --json message -- encrypt pk message out", INPUT),
        (f"{SMALL} --json sk -- decrypt sk too-few", INPUT),
        (f"{SMALL} --profile message -- encrypt misspelt message out", INPUT),
        (f"{SMALL} --max-cycles 100 --json ./message -- encrypt pk message out", INPUT),
        (f"{SMALL} --until-output usage --json sk -- decrypt sk", INPUT),
        (f"{SMALL} -- encrypt pk message message", INPUT),
        (f"{SMALL} -- encrypt pk message ./pk", INPUT),
        (f"{SMALL} -- keygen new d.toml", INPUT),
        (f"{SMALL} -- keygen new s.toml", TOML),
        (f"{SMALL} -- keygen new firmware", "an ELF file"),
        (f"{SMALL} --json pk -- keygen pk sk", "named twice"),
        (f"{SMALL} --json log >>log", SHELL),
        (f"{SMALL} --json log 7>>log", SHELL),
        (f"{SMALL} --json log <log", SHELL),
        (f"{SMALL} --json /dev/stdin <log", "Bad file descriptor"),
        (f"{SMALL} -- noise 5 log >>log", SHELL),
        (f"{SMALL} -- encrypt pk - message <message", SHELL),
    ],
)
def test_an_output_over_such_a_file_is_refused(shell, tmp_path, words, reason):
    before = contents(tmp_path)
    result = shell(f"ringvp {words}")
    assert (result.returncode, reason in result.stderr) == (2, True), result.stderr
    assert contents(tmp_path) == before


def test_a_study_does_not_replace_a_result_that_the_shell_has_open(shell, tmp_path):
    assert shell("ringvp study s.toml --out out").returncode == 0
    assert SHELL in shell("ringvp study s.toml --out out >>out/results.csv").stderr


@pytest.mark.parametrize(
    ("path", "redirection"),
    [("/dev/stdout", ""), ("/dev/stderr", "2>&1"), ("/dev/fd/7", "7>&1"), ("/proc/self/fd/1", "")],
)
@pytest.mark.parametrize("arrow", [">", ">>"])
def test_a_descriptor_s_name_writes_on_where_the_shell_is(
    shell, tmp_path, path, redirection, arrow
):
    shell(f"(echo a; ringvp {SMALL} --json {path} {redirection}; echo b) {arrow}log")
    before, report = (tmp_path / "log").read_text().split("{", 1)
    assert before.startswith("earlier\na\n" if arrow == ">>" else "a\n") and ": ok" in before
    assert json.loads("{" + report.removesuffix("b\n"))["name"] == "d"


def test_earlier_outputs_and_empty_files_are_replaced(shell, tmp_path):
    words = f"ringvp {SMALL} --json out --profile calls --trace t.csv -- encrypt pk message cipher"
    assert shell(f"set -e; touch new.toml; {words}; {words}").returncode == 0
    assert shell("ringvp analyze --json new.toml").returncode == 0


def test_a_study_s_firmware_may_write_a_file_that_its_arguments_name(shell, ringvp):
    text = 'designs = ["d.toml"]\nargs = ["encrypt", "pk", "message", "cipher"]'
    for seed in (1, 2):
        run_study(ringvp, text, "--seed", seed)
        assert rows_in(ringvp)[0]["status"] == "ok"
    assert INPUT in run_study(ringvp, text, "--json", "message", status=2).stderr


def test_a_new_key_keeps_the_mode_of_the_old(shell, tmp_path):
    (tmp_path / "sk").chmod(0o600)
    old = (tmp_path / "sk").read_text()
    assert shell(f"ringvp {SMALL} --seed 2 -- keygen pk sk").returncode == 0
    assert (tmp_path / "sk").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "sk").read_text() != old


def test_two_runs_that_write_one_file_leave_one_whole(ringvp, tmp_path):
    def noise(seed, name):
        return ["run", "--seed", seed, "--", "noise", 200_000, name]

    with (
        started(PROGRAM, *noise(1, "both"), cwd=tmp_path) as first,
        started(PROGRAM, *noise(2, "both"), cwd=tmp_path) as second,
    ):
        assert (first.wait(60), second.wait(60)) == (0, 0)
    both = contents(tmp_path)
    assert both in [{"both": ringvp(*noise(seed, "-")).stdout.encode()} for seed in (1, 2)]


@pytest.mark.parametrize("earlier", [{}, {"out": b"1 2 3"}])
def test_a_run_that_is_cut_short_leaves_no_draft(ringvp, tmp_path, earlier):
    for name, content in earlier.items():
        (tmp_path / name).write_bytes(content)
    ringvp("run", "--max-cycles", 2_000_000, "--", "noise", "1e9", "out", status=124)
    assert contents(tmp_path) == earlier


def test_an_output_may_share_its_name_with_a_word_that_is_no_file_to_the_firmware(shell):
    words = f"ringvp {SMALL} --json keygen -- keygen pk sk"
    assert shell(f"{words} && {words}").returncode == 0


@pytest.mark.parametrize("name", ["t.vcd", "t.fst", "t.saif", "t.csv", "t.svg"])
def test_a_new_trace_keeps_the_mode_of_the_old(shell, tmp_path, name):
    (tmp_path / name).touch(0o600)
    assert shell(f"ringvp {SMALL} --trace {name} --trace-region decrypt").returncode == 0
    written = (tmp_path / name).stat()
    assert written.st_size > 0 and written.st_mode & 0o777 == 0o600


def test_attachments_of_an_earlier_set_are_pointed_out(ringvp, tmp_path):
    def capture(name):
        words = ["--set", "ring.n=16", "--region", "decrypt", "--count", 2, "--out", name]
        return ringvp("capture", *words, "--quiet", "--", "campaign").stderr

    assert capture("s.v2.npy") == capture("s.npy") == ""
    np.save(tmp_path / "s.nonce.npy", np.zeros(5))
    assert capture("s.npy").splitlines() == [
        "ringvp: warning: s.nonce.npy is older, and no part of this set"
    ]
