"""A function's executions take the attachments of the regions around them."""

import numpy as np
import pytest
from cross import compile_stock

PROGRAM = """#include <ringvp/region.h>
volatile int sink;
__attribute__((noinline)) void step(void) { sink = 1; }
#define ATTACH(region, name, value) ringvp_attach(region, name, &(char){value}, 1)
int main(void) {
  ringvp_region_begin("all");
  ATTACH("all", "run", 7);
  for (int i = 0;; ++i) { %s }
}"""
AROUND = (
    'ringvp_region_begin("outer"); %s; ATTACH("outer", "index", i); ringvp_region_end("outer");'
)


def captured(ringvp, body, count=5):
    elf = compile_stock(ringvp.folder, PROGRAM % body)
    result = ringvp("capture", elf, "--region", "step", "--count", count, "--out", "set.npy")
    files = ringvp.folder.glob("set.*.npy")
    return {f.name.split(".")[1]: np.load(f).ravel().tolist() for f in files}, result.stderr


@pytest.mark.parametrize(
    ("inside", "indices"),
    [
        ("step()", [0, 1, 2, 3, 4]),
        ("step(); step()", [0, 0, 1, 1, 2]),
        ('ringvp_region_begin("bare"); step(); ringvp_region_end("bare")', [0, 1, 2, 3, 4]),
        (
            'step(); ringvp_region_begin("next"); ATTACH("next", "other", 1); '
            'ringvp_region_end("next")',
            [0, 1, 2, 3, 4],
        ),
    ],
)
def test_even_those_that_are_made_after_it_has_returned(ringvp, inside, indices):
    attachments, messages = captured(ringvp, AROUND % inside)
    assert attachments == {"index": indices, "run": [7] * 5}
    assert "no longer" not in messages


@pytest.mark.slow
def test_a_region_that_never_ends_is_not_awaited_for_ever(ringvp):
    attachments, messages = captured(ringvp, "if (i < 5) step();")
    assert attachments == {"run": [7] * 5}
    assert "wait no longer for what region 'all' may attach" in messages


def test_a_function_of_the_bundled_firmware_can_be_tested_for_leaks(ringvp):
    options = ["--design", "software", "--region", "ringvp_decode_message", "--count", 50]
    report = ringvp.report("leakage", *options, "--check", "timing,flow", "--", "campaign")
    assert sum(group["count"] for group in report["timing"]["groups"]) == 50
