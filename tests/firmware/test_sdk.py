"""The runtime, the drivers and the examples, built as a user builds them."""

import hashlib
import re
import subprocess

import pytest
from dilithium_py.ml_dsa import ML_DSA_65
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


def test_ring_lwe_erases_on_a_gated_chip(ringvp, checks):
    chip = ["--design", "ntt-256", "--set", "power.gating=true"]
    assert ringvp("run", checks, *chip, "--strict", "--", "lwe_erase").stdout == ""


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


@pytest.mark.parametrize("signer", ["the bundled program", "dilithium-py"])
def test_the_boot_loader_starts_only_a_signed_image(ringvp, examples, tmp_path, signer):
    chip = ["--design=ml-dsa-65", "--set=scheme.partition=software", "--strict", "--quiet"]
    image = (examples / "signed_application.bin").read_bytes()
    key, secret = ML_DSA_65.key_derive(bytes(32))
    signature = ML_DSA_65.sign(secret, image, b"boot", deterministic=True)
    if signer == "the bundled program":
        for name, data in {"sk": secret, "image": image, "context": b"boot"}.items():
            (tmp_path / name).write_text(data.hex())
        verb = ["sign", "sk", "image", "-", "--context", "context"]
        signature = bytes.fromhex(ringvp("run", *chip, "--", *verb).stdout)

    size = len(image)

    def boot(status, key=key, size=size, signature=signature, image=image):
        options = ["--set=flash.kib=128", "--set=ram.kib=16"]
        manifest = size.to_bytes(4, "little") + signature
        for address, data in {0x2000F000: key, 0x20010000: manifest, 0x20012000: image}.items():
            (tmp_path / f"{address:x}").write_bytes(data)
            options.append(f"--load={address:x}@{address}")
        return ringvp("run", examples / "secure_boot.elf", *chip, *options, status=status).stdout

    assert boot(0).endswith("the application runs\n")
    for tampering in (
        {"image": image.replace(b"runs", b"ruin")},
        {"size": size - 1},
        {"key": ML_DSA_65.key_derive(b"1" * 32)[0]},
        {"signature": ML_DSA_65.sign(secret, image, deterministic=True)},
    ):
        assert boot(1, **tampering) == "boot refused: the signature is invalid\n"
    assert boot(1, size=2**32 - 1) == "boot refused: there is no image that fits flash\n"
