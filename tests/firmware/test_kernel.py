"""The SDK and the regions under a pre-emptive kernel that owns the timer and the interrupts."""

import re

import pytest
from product import SOURCE

KERNEL = SOURCE / "tests/firmware/kernel"
TICK_US = 50
BOTH_WAYS = pytest.mark.parametrize("hooks", [[], ["hooks"]], ids=["sleeping", "blocking"])


@pytest.fixture(scope="module")
def elf(cross_build):
    return cross_build(KERNEL) / "tasks.elf"


@pytest.fixture
def scenario(ringvp, elf):
    def run(*words, options=(), stdin=""):
        limits = ["--strict", "--max-cycles", "1e7"]
        result = ringvp("run", elf, *limits, *options, "--", *words, stdin=stdin)
        found = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", result.stdout)}
        return found | {"dots": result.stdout.count(".")}

    return run


@BOTH_WAYS
@pytest.mark.parametrize("name", ["wait", "time-out"])
def test_waiting_leaves_no_request_behind_and_loses_no_tick(scenario, name, hooks):
    figures = scenario(name, *hooks)
    assert figures["ticks"] > 30
    assert figures["us"] // TICK_US - figures["ticks"] in range(2)


@pytest.mark.parametrize("name", ["wait", "time-out"])
def test_a_task_that_blocks_leaves_the_cpu_to_the_others(scenario, name):
    sleeping, blocking = (scenario(name, *hooks) for hooks in ([], ["hooks"]))
    assert blocking["spins"] / blocking["us"] > 1.5 * sleeping["spins"] / sleeping["us"]


def test_a_wait_keeps_the_kernel_s_requests_and_priorities(scenario):
    expected = {"own_pending": 1, "our_pending": 0, "priority": 5, "raised": 3, "dots": 0}
    assert scenario("plic") == expected


@BOTH_WAYS
def test_one_task_sends_while_another_receives(scenario, hooks):
    figures = scenario("uart", *hooks, options=["--set", "uart.baud=1000000"], stdin="abc")
    assert figures["dots"] == 200


@pytest.mark.parametrize("engine", ["auto", "interpreter"])
def test_each_task_s_calls_are_counted(ringvp, elf, engine):
    options = ["--region", "work", "--strict", "--engine", engine]
    report = ringvp.report("run", elf, *options, "--", "calls")
    work, marked = report["regions"]["work"], report["regions"]["marked"]
    assert work["count"] == marked["count"] == 30
    # Three tasks take turns, so each call lasts three times as long as its share of the run.
    assert work["cycles"] == pytest.approx(report["cycles"] / 10, rel=0.1)
    # Its array, and the registers of a task that is switched out.
    assert 400 + 128 <= work["stack_bytes"] == marked["stack_bytes"] < 600


def test_overlapping_calls_are_captured_one_at_a_time(ringvp, elf):
    options = ["--region", "work", "--count", 5, "--out", "set.npy"]
    report = ringvp.report("capture", elf, *options, "--", "calls")
    assert report["count"] == 5
    assert report["min_cycles"] > 2000 * 10


def test_a_declared_stack_may_not_run_into_its_neighbour(ringvp, elf):
    (warning,) = ringvp.report("run", elf, "--", "overflow")["warnings"]
    lines = (KERNEL / "tasks.c").read_text().splitlines()
    (line,) = (i + 1 for i, text in enumerate(lines) if text.endswith("// too deep"))
    assert "has 2048 bytes" in warning["message"]
    assert warning["backtrace"][0] == f"fill_the_stack at tasks.c:{line}"
