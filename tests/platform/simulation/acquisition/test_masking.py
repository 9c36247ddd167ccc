"""`controller.shares = 2`: what it costs, what it hides and what it does not."""

import numpy as np
import pytest
from scipy import stats
from trace_readers import TraceSet

MASKED = ["--set", "controller.shares=2"]
SMALL = ["--set", "ring.n=32"]
LEAKAGE = ["leakage", "--region", "decrypt"]


@pytest.mark.slow
def test_10000_traces_show_no_first_order_leak_in_the_multiplier(ringvp):
    report = ringvp.report(*LEAKAGE, "--count", 10_000, *MASKED, "--components", "multiplier")
    assert report["count"] == 10_000 and report["power"]["samples"] > 2 * 256**2
    # Traces that did not line up would hide a leak too.
    assert report["power"]["padded"] == report["power"]["overruns"] == 0


def test_the_mask_hides_from_the_whole_chip_what_leaks_without_it(ringvp):
    options = [*LEAKAGE, "--count", 3000, *SMALL]
    assert ringvp.report(*options, status=1)["power"]["max_t"] > 30
    assert ringvp.report(*options, *MASKED)["power"]["max_t"] < 5


def test_the_message_still_leaks_after_the_products(ringvp):
    options = [*LEAKAGE, "--count", 1000, *SMALL, *MASKED, "--components", "bus"]
    power = ringvp.report(*options, "--", "campaign", "--vary", "input", status=1)["power"]
    end = ["--cycle-range", f"{power['samples'] - 200}:"]
    assert ringvp.report(*options, *end, "--", "campaign", "--vary", "input", status=1)["leaks"]


def test_the_two_products_together_still_leak(ringvp):
    options = ["--count", 20_000, "--out", "set.npy", "--components", "multiplier"]
    ringvp("capture", "--region", "decrypt", "--set", "ring.n=16", *MASKED, *options)
    traces = TraceSet(ringvp.folder)
    centred = traces.samples - traces.samples.mean(axis=0)
    busy = np.flatnonzero(centred.any(axis=0))
    first, second = np.split(busy, np.flatnonzero(np.diff(busy) > 1) + 1)[-2:]

    def mean_square_t(partners):
        products = centred[:, first[:256]] * centred[:, partners[:256]]
        fixed, fresh = products[traces.groups == 0], products[traces.groups == 1]
        return np.mean(stats.ttest_ind(fixed, fresh, equal_var=False).statistic ** 2)

    # It is near 1 without a leak, as it is for cycles that work on different coefficients.
    assert mean_square_t(second) > 1.6 > mean_square_t(np.roll(second, 8))


def test_masking_costs_a_second_product_and_memory(ringvp):
    plain, masked = (ringvp.report("compare", "schoolbook", *o)["rows"][0] for o in ([], MASKED))
    assert masked["status"] == "ok" and masked["area_ge"] > plain["area_ge"]
    for field in ("cycles", "energy_nj"):
        assert masked["regions"]["decrypt"][field] > 1.95 * plain["regions"]["decrypt"][field]


@pytest.mark.parametrize("design", ["signed", "approx-3", "binary-256"])
def test_a_narrow_multiplier_is_refused(ringvp, design):
    assert "full-width multiplier" in ringvp("run", "--design", design, *MASKED, status=2).stderr
