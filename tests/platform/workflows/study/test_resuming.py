"""Nothing finished is lost, and nothing stale is used."""

import resource
import shutil
import signal
import subprocess

import pytest
from product import BUNDLED_FIRMWARE, PROGRAM, SHARE
from studies import (
    LONG,
    SMALL,
    finished_points,
    journal_files,
    rows_in,
    run_study,
    simulated,
    start_study,
    wait_until,
)


def test_a_widened_sweep_runs_only_its_new_points(ringvp):
    assert simulated(run_study(ringvp, SMALL)) == 12
    first = rows_in(ringvp)
    assert simulated(run_study(ringvp, SMALL)) == 0
    assert rows_in(ringvp) == first
    assert simulated(run_study(ringvp, SMALL.replace("[256,", "[128, 256,"))) == 4
    assert simulated(run_study(ringvp, SMALL.replace("minimize", "maximize"))) == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_study_resumes(ringvp, how):
    study = start_study(ringvp, LONG, "--jobs", "1")
    wait_until(lambda: finished_points(ringvp) >= 3)
    study.send_signal(how)
    study.communicate()
    assert study.returncode != 0
    assert not (ringvp.folder / "out" / "results.json").exists()
    finished = finished_points(ringvp)
    assert simulated(run_study(ringvp, LONG)) == 60 - finished
    assert {row["status"] for row in rows_in(ringvp)} == {"ok"}


def test_a_study_resumes_after_the_disk_refused_a_write(ringvp):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    study = start_study(ringvp, SMALL, preexec_fn=limit_files)
    assert "resumes" in study.communicate()[1]
    assert study.returncode == 2
    finished = finished_points(ringvp)
    assert 0 < finished < 12
    assert simulated(run_study(ringvp, SMALL)) == 12 - finished
    run_study(ringvp, SMALL, out="fresh")
    assert rows_in(ringvp) == rows_in(ringvp, "fresh")


def test_a_damaged_result_is_simulated_again(ringvp):
    run_study(ringvp, SMALL)
    first = rows_in(ringvp)
    [journal] = journal_files(ringvp)
    journal.write_text(journal.read_text().replace('"cycles":', '"cycles":1', 1))
    assert simulated(run_study(ringvp, SMALL)) == 1
    assert rows_in(ringvp) == first


def test_changed_inputs_are_never_answered_from_old_results(ringvp):
    files = {
        "my.elf": BUNDLED_FIRMWARE.read_bytes(),
        "tech.toml": b'base = "tech-base.toml"\n',
        "tech-base.toml": b'base = "osu018"\n',
        "design.toml": b'ring.n = 32\nenergy.technology = "tech.toml"\n',
    }
    for name, contents in files.items():
        (ringvp.folder / name).write_bytes(contents)
    text = 'designs = ["design.toml"]\nfirmware = "my.elf"\n'
    assert simulated(run_study(ringvp, text)) == 1
    for name, contents in files.items():
        assert simulated(run_study(ringvp, text)) == 0
        change = b"ring.q = 4096\n" if name == "design.toml" else b"\n"
        (ringvp.folder / name).write_bytes(contents + change)
        assert simulated(run_study(ringvp, text)) == 1, name
    assert simulated(run_study(ringvp, text, "--seed", 2)) == 1
    assert simulated(run_study(ringvp, text, "--max-cycles", 100)) == 1
    assert simulated(run_study(ringvp, text + 'args = ["errors", 1]')) == 1
    assert simulated(run_study(ringvp, text + 'until = "keygen"')) == 1


def test_another_build_of_ringvp_simulates_again(ringvp):
    run_study(ringvp, SMALL)
    other = ringvp.folder / "other" / "bin" / "ringvp"
    other.parent.mkdir(parents=True)
    (ringvp.folder / "other" / "share").symlink_to(SHARE.parent)
    shutil.copy(PROGRAM, other)
    with other.open("ab") as file:
        file.write(b"another version")
    command = [other, "study", "study.toml", "--out", "out"]
    result = subprocess.run(command, cwd=ringvp.folder, capture_output=True, text=True, check=True)
    assert simulated(result) == 12


def test_a_point_depends_on_the_build_of_the_firmware_that_it_runs(ringvp):
    prefix = ringvp.folder / "prefix"
    shutil.copytree(SHARE, prefix / "share" / "ringvp", ignore=shutil.ignore_patterns("sdk"))
    (prefix / "bin").mkdir()
    command = [shutil.copy(PROGRAM, prefix / "bin"), "study", "study.toml", "--out", "out"]
    (ringvp.folder / "study.toml").write_text(
        'designs = ["ntt-256"]\n[sweep]\n"flash.kib" = [0, 256]\n'
    )

    def run():
        return subprocess.run(
            command,
            cwd=ringvp.folder,
            capture_output=True,
            text=True,
            check=True,
        )

    assert simulated(run()) == 2
    with (prefix / "share" / "ringvp" / "firmware" / "ringvp-flash.elf").open("ab") as image:
        image.write(b"another build")
    assert simulated(run()) == 1


def test_a_second_study_in_one_folder_is_refused(ringvp):
    study = start_study(ringvp, LONG, "--jobs", "1")
    try:
        wait_until(lambda: finished_points(ringvp) >= 1)
        study.send_signal(signal.SIGSTOP)
        assert "another study is running" in run_study(ringvp, LONG, status=2).stderr
    finally:
        study.kill()
        study.communicate()


def test_other_files_in_the_folder_are_left_alone(ringvp):
    out = ringvp.folder / "out"
    out.mkdir()
    for name in ("notes.txt", "results.csv"):
        (out / name).write_text("mine")
    for _ in range(2):
        assert "results.csv is not from a study" in run_study(ringvp, SMALL, status=2).stderr
    (out / "results.csv").rename(out / "old.csv")
    run_study(ringvp, SMALL)
    assert (out / "notes.txt").read_text() == (out / "old.csv").read_text() == "mine"


def test_a_folder_of_another_format_is_refused(ringvp):
    run_study(ringvp, SMALL)
    (ringvp.folder / "out" / ".ringvp-study" / "format").write_text("2\n")
    assert "format 2" in run_study(ringvp, SMALL, status=2).stderr
    assert finished_points(ringvp) == 12
