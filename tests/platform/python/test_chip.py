"""A `Chip`, and the examples that use the package."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from cross import assemble, compile_stock
from product import PYTHON_PACKAGES, SHARE, SOURCE
from sdk_program import SdkProgram

from ringvp import Chip, Error, run

PROGRAM = r"""
#include <stdio.h>
#include <ringvp/block.h>
#include <ringvp/timer.h>
#include <ringvp/uart.h>
unsigned char key[4] = {1, 2, 3, 4};
int handle(int letter) { return letter + key[0]; }

// The argument says how it waits for input.
static int next(char way) {
  uint8_t byte;
  if (way == 'g') return getchar();
  while (way == 'p' ? ringvp_uart_poll(&byte) : ringvp_uart_read(&byte, RINGVP_FOREVER)) {}
  return byte;
}
int main(int argc, char** argv) {
  for (;;) {
    ringvp_uart_write("ready>", 6);
    const int letter = next(argv[1][0]);
    if (letter == 'q') return 7;
    if (letter == 'z') ringvp_delay_us(5000000);
    if (letter != EOF) printf("[%c]", handle(letter));
  }
}
"""
EACH_WAY = pytest.mark.parametrize("way", ["sleeping", "polling", "getchar"])
ENVIRONMENT = os.environ | {"PYTHONPATH": str(PYTHON_PACKAGES), "MPLBACKEND": "agg"}


@pytest.fixture(scope="module")
def elf(tmp_path_factory):
    return SdkProgram(tmp_path_factory.mktemp("chip"), PROGRAM).elf


@pytest.fixture
def chip(elf):
    with Chip(elf, args=["sleeping"]) as chip:
        chip.expect("ready>")
        yield chip


@EACH_WAY
def test_a_script_is_repeatable_to_the_cycle_however_slowly_it_goes(elf, way):
    def script(pause, **options):
        with Chip(elf, args=[way], **options) as chip:
            assert (chip.cycles, chip.energy_nj) == (0, 0)
            marks = []
            for letter, answer in ("ab", "bc"):
                chip.expect("ready>")
                time.sleep(pause)
                chip.send(letter)
                assert chip.expect("]") == f"[{answer}]"
                marks += [chip.cycles, chip.energy_nj, dict(chip.registers)]
            # A byte that is sent arrives at once.
            assert marks[3] - marks[0] < 5000
            return marks, chip.finish() | {"host": 0}

    assert script(0) == script(0.05) == script(0, engine="interpreter", quantum=7)


@EACH_WAY
def test_finish_runs_to_the_end_or_until_the_firmware_only_waits(elf, way):
    for text, end in (
        ("abq", {"reason": "exit", "code": 7}),
        ("ab", {"reason": "until", "code": 0}),
    ):
        with Chip(elf, args=[way]) as chip:
            chip.send(text)
            report = chip.finish()
            assert (report["exit"], report["warnings"]) == (end, [])
            assert "[c]ready>" in chip.output
            assert report["cycles"] < 100_000
            assert chip.finish() is report


def test_standing_still_changes_no_figure():
    with Chip(design="ml-kem-512") as chip:
        for _ in range(50):
            chip.run_for(997)
            assert chip.energy_nj > 0
        chip.run_until("ringvp_ml_kem_decapsulate")
        stepped = chip.finish()
    whole = run(design="ml-kem-512")
    assert stepped | {"host": 0} == {key: whole[key] for key in stepped} | {"host": 0}


def test_the_steps_of_a_script_do_not_hasten_its_input(elf):
    whole = run(elf, args=["sleeping"], input="abcq")["cycles"]
    for step in (7, 100, 1000):
        with Chip(elf, args=["sleeping"]) as chip:
            chip.send("abcq")
            for _ in range((whole - 50) // (step + 5)):
                chip.run_for(step)
            assert chip.finish()["cycles"] == chip.cycles == whole


def test_finish_does_not_take_work_between_polls_for_a_wait(tmp_path):
    loop = "li s0, 0x10000005; li s1, 5000; 1: lbu t0, 0(s0); addi s1, s1, -1; bnez s1, 1b; "
    with Chip(assemble(tmp_path, loop + "finish 0x73333")) as chip:
        assert chip.finish()["exit"] == {"reason": "exit", "code": 7}
    for cycles, reason in ((0, "until"), (999, "limit")):
        with Chip(assemble(tmp_path, "j .")) as chip:
            assert chip.finish(cycles)["exit"]["reason"] == reason


def test_a_warning_is_shown_by_the_call_that_brings_it(tmp_path):
    elf = assemble(tmp_path, "li sp, 0x80000100; addi sp, sp, -256; j .")
    with Chip(elf) as chip, pytest.warns(RuntimeWarning, match="stack overflow.*program.S"):
        chip.run_for(100)
    with Chip(elf, strict=True) as chip, pytest.raises(Error, match="stack overflow"):
        chip.run_for(100)


def test_it_stops_before_a_function_and_memory_can_be_changed_there(chip):
    chip.send("AB")
    for letter, offset in (("A", 2), ("B", 5)):
        chip.run_until("handle")
        assert chip.registers["a0"] == ord(letter)
        chip.write("key", bytes([offset]))
    entry = chip.registers["pc"]
    assert chip.read("handle", 4) == chip.read(entry, 4)
    assert chip.read("key", 4) == bytes([5, 2, 3, 4])
    chip.send("C")
    chip.run_until(entry)
    assert chip.expect(b"[G]") == b"[C]ready>[G]"


def test_a_wait_that_fails_says_why_and_leaves_the_chip_usable(chip):
    start = chip.cycles
    chip.send("z")
    with pytest.raises(Error, match=r"1000000 cycles have passed.*ready>"):
        chip.expect("]", max_cycles=1e6)
    assert chip.cycles == start + 1_000_000
    assert chip.expect("]") == "[{]"
    chip.send("q")
    for wait in (
        lambda: chip.expect("never"),
        lambda: chip.run_until("main"),
        lambda: chip.run_for(9),
    ):
        with pytest.raises(Error, match="exited with status 7"):
            wait()
    assert chip.read("key", 1) == b"\1"
    assert chip.finish()["exit"]["code"] == 7
    with pytest.raises(Error, match="closed"):
        chip.send("a")


def test_firmware_that_cannot_go_on_without_input_does_not_hang_the_script(elf):
    with Chip(elf, args=["getchar"]) as chip:
        with pytest.raises(Error, match="waits for input"):
            chip.expect("[")
        chip.send("a")
        assert chip.expect("]") == "ready>[b]"


def test_the_last_words_before_an_exit_are_heard(tmp_path):
    elf = compile_stock(tmp_path, '#include <stdio.h>\nint main(void) { puts("one two"); }')
    with Chip(elf) as chip:
        assert [chip.expect("one"), chip.expect("two\n")] == ["one", " two\n"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda chip: chip.read("kye", 4), "no symbol 'kye'; the nearest is key"),
        (lambda chip: chip.write("key", bytes(5)), "key has 4 bytes"),
        (lambda chip: chip.read(0x50000000, 4), "0x50000000 cannot be read"),
        (lambda chip: chip.read(1 << 32, 4), "32 bits"),
        (lambda chip: chip.read(0x80000000, -1), "16 MiB"),
        (lambda chip: chip.write(0x80000000, bytes(40 << 20)), "16 MiB"),
        (lambda chip: chip.run_until("key"), "key is no function"),
        (lambda chip: chip.run_for(-1), "from 0"),
    ],
)
def test_a_bad_call_raises_and_harms_nothing(chip, call, message):
    with pytest.raises(Error, match=message):
        call(chip)
    chip.send("a")
    assert chip.expect("]") == "[b]"


def test_chips_are_independent(elf):
    chips = [Chip(elf, args=["sleeping"]) for _ in range(5)]
    for offset, chip in enumerate(chips):
        chip.expect("ready>")
        chip.write("key", bytes([offset]))
        chip.send("a")
    assert [chip.expect("]") for chip in chips] == ["[a]", "[b]", "[c]", "[d]", "[e]"]


def workers_of(pid):
    return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def test_a_worker_that_dies_raises(elf):
    others = workers_of(os.getpid())
    with Chip(elf, args=["sleeping"]) as chip:
        (worker,) = set(workers_of(os.getpid())) - set(others)
        os.kill(worker, signal.SIGKILL)
        with pytest.raises(Error, match="killed"):
            chip.expect("ready>")


@pytest.mark.parametrize("last_line", ["input()", "chip.expect('never', max_cycles=1e18)"])
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_no_worker_outlives_its_script(tmp_path, last_line, ending):
    elf = assemble(tmp_path, "1: j 1b")
    text = f"import ringvp; chip = ringvp.Chip('{elf}'); print(flush=True); {last_line}"
    pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
    environment = ENVIRONMENT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", text], env=environment, **pipes) as script:
        script.stdout.readline()
        (worker,) = workers_of(script.pid)
        ended = os.pidfd_open(worker)
        time.sleep(0.1)
        script.send_signal(ending)
        assert select.select([ended], [], [], 30)[0]
        os.close(ended)


def test_the_examples_run(tmp_path):
    def python(*words):
        options = {"cwd": tmp_path, "env": ENVIRONMENT, "text": True}
        return subprocess.check_output([sys.executable, *words], **options)

    tested = python("-m", "pytest", "-pno:cacheprovider", SHARE / "examples/test_shell.py")
    assert "2 passed" in tested
    assert int(python(SHARE / "examples/find_leaks.py").split()[0]) > 100
    assert (tmp_path / "leaks.png").read_bytes().startswith(b"\x89PNG")


def test_the_manual_s_code_runs():
    blocks = re.findall(r"(?s)```python\n(.*?)```", (SOURCE / "docs/python.md").read_text())
    names = {}
    exec("".join(blocks), names)
    assert names["report"]["regions"]["keygen"]["count"] == 1


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [(b'{"do": "dance"}\n', "no request 'dance'"), (b" " * (64 << 20), "at most 64 MiB")],
    ids=["unknown", "endless"],
)
def test_the_worker_names_what_is_wrong_with_a_request(request_, complaint):
    with Chip() as chip:
        chip._socket.sendall(request_)
        assert complaint in json.loads(chip._replies.readline())["error"]
