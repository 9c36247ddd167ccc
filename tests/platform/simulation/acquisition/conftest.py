"""Fixtures for tests of traces."""

import resource
import signal
import subprocess
import time

import pytest
from cross import compile_stock
from product import PROGRAM

CAMPAIGN = r"""#include <ringvp/region.h>
#include <stdint.h>
#include <string.h>

static uint8_t secret[16], group;
static unsigned execution;
volatile uint8_t table[256];
volatile uint32_t sink;

%s

static uint8_t random_byte(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> 56;
}

__attribute__((noinline)) static void draw(void) {
  group = random_byte() & 1;
  for (int i = 0; i < 16; ++i) secret[i] = random_byte() & -group;
}

int main(void) {
  for (; execution < 100000; ++execution) {
    draw();
    ringvp_region_begin("work");
    work();
    ringvp_attach("work", "group", &group, 1);
    ringvp_region_end("work");
  }
}
"""


@pytest.fixture
def campaign(tmp_path):
    """Builds a user's own campaign round `work()`, whose secret is all zeros in group 0."""
    return lambda work: compile_stock(tmp_path, CAMPAIGN % work, "campaign")


@pytest.fixture
def interrupt(tmp_path):
    """Runs the program, and presses Ctrl-C once it has written 100 kB."""

    def run(*arguments):
        command = [PROGRAM, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
        try:
            while all(draft.stat().st_size < 100_000 for draft in tmp_path.glob(".ringvp-*")):
                assert process.poll() is None
                time.sleep(0.005)
            process.send_signal(signal.SIGINT)
            messages = process.communicate(timeout=60)[1]
        finally:
            process.kill()
        assert process.returncode == 130, messages
        assert not list(tmp_path.glob(".ringvp-*"))
        return messages

    return run


@pytest.fixture
def on_full_disk(tmp_path):
    """Runs the program where no file can grow past 2 kB, and checks that it leaves no change."""

    def run(*arguments):
        before = {file: file.read_bytes() for file in tmp_path.iterdir()}
        result = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        )
        assert result.returncode == 2, result.stderr
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
        return result.stderr

    return run
