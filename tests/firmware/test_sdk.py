"""The runtime, the drivers and the examples, built as a user builds them."""

import hashlib
import re
import subprocess

import pytest
from product import SHARE


@pytest.fixture(scope="module")
def checks(sdk_programs):
    return sdk_programs / "checks.elf"


@pytest.fixture(scope="module")
def examples(cross_build):
    return cross_build(SHARE / "sdk/examples")


@pytest.mark.parametrize("name", ["c_library", "timer", "exception", "time_out", "notify"])
def test_the_runtime_and_the_drivers_keep_their_promises(ringvp, checks, name):
    assert ringvp("run", checks, "--strict", "--", name).stdout == ""


def test_each_misuse_has_its_result_code(ringvp, checks):
    assert ringvp("run", checks, "--", "results").stdout == ""


@pytest.mark.parametrize("name", ["c_library", "exception"])
def test_the_runtime_works_on_qemu(qemu, checks, name):
    result = qemu(name, elf=checks)
    assert (result.returncode, result.stdout) == (0, "")


def test_an_unhandled_trap_is_reported_from_where_it_arose(ringvp, qemu, checks):
    assert re.search(
        r"(?is)illegal.*crash", ringvp("run", checks, "--", "crash", status=125).stderr
    )
    result = qemu("crash", elf=checks)
    assert result.returncode == 125
    assert "cause 0x2" in result.stderr


def test_the_uart_driver_sleeps_until_input_comes(ringvp, checks):
    assert ringvp("run", checks, "--strict", "--", "uart", stdin="echo.").stdout == "echo."


def test_the_generator_is_chacha8(qemu, checks):
    # The published stream of the all-zero key, which is the key on QEMU.
    assert qemu("generator", elf=checks).stdout == "3e00ef2f895f40d67f5bb8e81f09a5a1"


def test_the_keccak_driver_hashes_and_saves_its_state(ringvp, checks):
    result = ringvp("run", checks, "--strict", "--design", "ml-kem-512", "--", "keccak")
    assert result.stdout == hashlib.sha3_256().hexdigest()


def test_the_multiplier_erases_the_slots_that_it_is_given(ringvp, checks):
    assert ringvp("run", checks, "--strict", "--design", "ml-kem-512", "--", "erase").stdout == ""


def test_a_missing_slot_is_not_erased_and_a_busy_keccak_state_not_written(ringvp, checks):
    result = ringvp("run", checks, "--design", "ml-kem-512", "--", "refusals")
    assert result.stdout == ""
    assert "slot 8, which is no wide slot" in result.stderr


def test_the_examples_pass_under_ctest(examples):
    subprocess.run(
        ["ctest", "--test-dir", examples, "--output-on-failure", "--no-tests=error"], check=True
    )


def test_polling_costs_more_energy_than_sleeping(ringvp, examples):
    regions = ringvp.report("run", examples / "polling.elf")["regions"]
    polling, sleeping = regions["decrypt polling"], regions["decrypt sleeping"]
    assert polling["cycles"] == pytest.approx(sleeping["cycles"], rel=0.02)
    assert polling["energy_nj"] > 1.3 * sleeping["energy_nj"]


def test_interrupts_let_the_cpu_work_beside_the_accelerator(ringvp, examples):
    regions = ringvp.report("run", examples / "interrupts.elf")["regions"]
    work, queue = regions["other work"], regions["queue"]
    assert work["interrupt_cycles"] > 0
    assert work["core_cycles"] > 0.9 * work["cycles"]
    assert queue["cycles"] < 1.05 * queue["core_cycles"]


def test_two_tasks_share_the_accelerator(ringvp, examples):
    report = ringvp.report("run", examples / "tasks.elf")
    alice, bob = report["regions"]["alice"], report["regions"]["bob"]
    assert alice["count"] == bob["count"] == 2
    assert 2 * (alice["cycles"] + bob["cycles"]) > 1.5 * report["cycles"]
