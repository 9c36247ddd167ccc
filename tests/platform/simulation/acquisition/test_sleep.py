"""A sleep costs the host nothing, however it is recorded.

A thousand days would take as many hours if the cost grew with the cycles, so no test needs a clock.
"""

import numpy as np
import pandas
import pytest
from cross import assemble
from trace_readers import TraceSet, changes_in

DAY = 86_400 * 100_000_000
# Sleeps for about a day at a time: once, and then within each execution of a region.
NIGHTS = """
    li s0, 0x02004000; li t0, 0x80; csrw mie, t0; li s1, 201; li s2, {}
    sw s1, 4(s0); wfi
    1: begin night
    addi s1, s1, 201; sw s1, 4(s0); wfi
    end night
    addi s2, s2, -1; bnez s2, 1b
    pass
    .data
    night: .asciz "night"
"""


@pytest.mark.parametrize("extension", ["vcd", "fst", "saif", "csv", "svg", "json"])
def test_a_thousand_days_fit_every_format(ringvp, tmp_path, extension):
    elf = assemble(tmp_path, NIGHTS.format(1000))
    path = tmp_path / f"trace.{extension}"
    report = ringvp.report("run", elf, "--trace", path, timeout=60)
    assert report["cycles"] == pytest.approx(1000 * DAY, rel=0.01)
    assert 0 < path.stat().st_size < 10_000_000
    if extension == "csv":
        rows = pandas.read_csv(path)
        assert (rows.total_mw * rows.duration_us).sum() == pytest.approx(report["energy_nj"])
    if extension in ("vcd", "fst"):
        assert len(changes_in(path)["ringvp.bus.irq_timer"]) > 2000


def test_capture_waits_through_a_sleep_and_records_one(ringvp, tmp_path):
    words = [assemble(tmp_path, NIGHTS.format(30)), "--region", "night", "--count", 30]
    ringvp("capture", *words, "--window", 4e9, "--out", "set.npy", timeout=60)
    traces = TraceSet(tmp_path)
    assert traces.samples.shape == (30, pytest.approx(DAY / 4e9, rel=0.01))
    assert np.ptp(traces.samples[:, 1:-1]) == 0 < traces.samples[0, 1]
    ringvp("capture", *words, "--cycle-range", "0:50", "--out", "set.trs", timeout=60)
    assert "--window" in ringvp("capture", *words, "--out", "set.npy", status=2, timeout=60).stderr


def test_a_run_that_outlasts_a_waveform_s_time_is_refused(ringvp, tmp_path):
    words = [assemble(tmp_path, NIGHTS.format(1000)), "--set", "clock.mhz=70", "--trace", "t.vcd"]
    assert "64-bit times" in ringvp("run", *words, status=2, timeout=60).stderr
