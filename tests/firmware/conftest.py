"""Fixtures for tests of the firmware."""

import subprocess

import pytest
from product import BUILD, BUNDLED_FIRMWARE, SOURCE, settings

# Below every datapath's top clock, so that the only warnings left are those of misuse.
SLOW_CLOCK = {"clock.mhz": 10}


class Chip:
    """One design, running the bundled firmware. Any misuse of the hardware fails the test."""

    def __init__(self, ringvp, design, changes):
        self.ringvp = ringvp
        self.folder = ringvp.folder
        self.options = ["--design", design, *settings(SLOW_CLOCK | changes)]

    def __call__(self, *verb, status=0, seed=1):
        options = [*self.options, "--seed", seed, "--strict", "--quiet", "--activity", "off"]
        return self.ringvp("run", *options, "--", *verb, status=status)

    def report(self, *verb, options=()):
        return self.ringvp.report("run", *self.options, "--strict", *options, "--", *verb)

    def analysis(self):
        return self.ringvp.report("analyze", *self.options)


@pytest.fixture
def chip(ringvp):
    return lambda design, changes=None: Chip(ringvp, design, changes or {})


@pytest.fixture
def qemu(tmp_path):
    def run(*arguments, elf=BUNDLED_FIRMWARE):
        command = ["qemu-system-riscv32", "-M", "virt", "-bios", "none", "-nographic"]
        command += ["-semihosting", "-kernel", elf]
        if arguments:
            command += ["-semihosting-config", ",".join(f"arg={word}" for word in arguments)]
        return subprocess.run(
            command, cwd=tmp_path, input="", capture_output=True, text=True, timeout=20
        )

    return run


@pytest.fixture(scope="session")
def cross_build(tmp_path_factory):
    """Builds a CMake project against the SDK, and gives its build folder."""

    def build(source):
        folder = tmp_path_factory.mktemp("cross")
        toolchain = BUILD / "lib/cmake/ringvp/toolchain.cmake"
        configure = ["cmake", "-GNinja", "-S", source, "-B", folder, "--toolchain", toolchain]
        subprocess.run([*configure, "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON"], check=True)
        subprocess.run(["cmake", "--build", folder], check=True)
        return folder

    return build


@pytest.fixture(scope="session")
def sdk_programs(cross_build):
    """The folder with the programs of tests/firmware/sdk."""
    return cross_build(SOURCE / "tests/firmware/sdk")
