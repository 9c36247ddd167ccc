"""`ringvp capture`, read back with numpy and trsfile."""

import json

import numpy as np
import pandas as pd
import pytest
import trsfile
from lwe_reference import write_rows
from trace_readers import TraceSet

SMALL = ["--set", "ring.n=16"]
DECRYPT = ["capture", "--region", "decrypt"]


def capture(ringvp, count, *options, region="decrypt", status=0):
    command = ["capture", "--region", region, "--count", count, "--out", "set.npy"]
    result = ringvp(*command, *options, status=status)
    traces = TraceSet(ringvp.folder)
    traces.messages = result.stderr
    return traces


def test_numpy_and_trsfile_read_the_same_samples_and_attachments(ringvp):
    npy = capture(ringvp, 20, *SMALL, "--noise-pj", 3)
    ringvp(*DECRYPT, "--count", 20, "--out", "set.trs", *SMALL, "--noise-pj", 3)
    assert npy.samples.dtype == np.int16
    assert npy.samples.shape == (20, npy.record["samples"])
    assert {name: rows.shape[1] for name, rows in npy.attached.items()} == {
        "group": 1,
        "input": 64,
        "secret": 32,
    }
    with trsfile.open(str(ringvp.folder / "set.trs"), "r") as trs:
        assert np.array_equal([trace.samples for trace in trs], npy.samples)
        for name, rows in npy.attached.items():
            assert np.array_equal([list(trace.parameters[name].value) for trace in trs], rows)
        assert trs.get_header(trsfile.Header.SCALE_Y) == pytest.approx(npy.record["scale_pj"])
        assert trs.get_header(trsfile.Header.SCALE_X) == pytest.approx(1e-8)


def test_the_report_may_be_asked_for_where_it_stands_anyway(ringvp):
    assert capture(ringvp, 2, *SMALL, "--json", "./set.json").record["count"] == 2


@pytest.mark.parametrize(
    "design", ["schoolbook", "binary-shift-256", "ntt-256", "ml-kem-512", "ml-kem-1024"]
)
def test_samples_scale_back_to_the_reports_energy(ringvp, design):
    traces = capture(ringvp, 3, "--design", design)
    report = ringvp.report("run", "--design", design, "--until", "decrypt:3", "--", "campaign")
    region = report["regions"]["decrypt"]
    assert traces.samples.shape == (3, region["cycles"])
    energy_nj = traces.samples.sum() * traces.record["scale_pj"] / 1000 / 3
    assert energy_nj == pytest.approx(region["energy_nj"], rel=1e-3)
    assert traces.record["clipped"] == 0


def test_each_sample_is_its_cycles_row_of_the_csv(ringvp):
    options = [*SMALL, "--components", "multiplier,cpu"]
    traces = capture(ringvp, 2, *options)
    options += ["--trace", "t.csv", "--trace-region", "decrypt", "--until", "decrypt:2"]
    ringvp("run", *options, "--", "campaign", "decrypt")
    steps = pd.read_csv(ringvp.folder / "t.csv").total_mw * 10 / traces.record["scale_pj"]
    assert np.abs(traces.samples.ravel() - steps).max() < 0.51


def test_a_cycle_range_and_a_window_are_a_slice_and_a_mean_of_the_whole(ringvp):
    whole = capture(ringvp, 3).samples
    for first, end in [(0, 1), (123, 40_001), (65_000, whole.shape[1])]:
        part = capture(ringvp, 3, "--cycle-range", f"{first}:{end}").samples
        assert np.array_equal(part, whole[:, first:end])
    means = capture(ringvp, 3, "--cycle-range", "100:60100", "--window", 6).samples
    assert np.abs(means - whole[:, 100:60100].reshape(3, -1, 6).mean(axis=2)).max() <= 1


def test_noise_has_the_deviation_asked_for_and_follows_the_seed(ringvp):
    clean, noisy, again = (capture(ringvp, 2, "--noise-pj", sigma) for sigma in (0, 5, 5))
    noise = noisy.samples * noisy.record["scale_pj"] - clean.samples * clean.record["scale_pj"]
    assert noise.std() == pytest.approx(5, rel=0.02)
    assert abs(noise.mean()) < 0.1
    assert abs(np.corrcoef(noise)[0, 1]) < 0.02
    assert np.array_equal(noisy.samples, again.samples)


def test_the_set_depends_on_neither_jobs_nor_engine(ringvp):
    first = capture(ringvp, 20, "--jobs", 1, "--engine", "interpreter")
    second = capture(ringvp, 20, "--jobs", 2)
    assert np.array_equal(first.samples, second.samples)
    assert np.array_equal(first.attached["input"], second.attached["input"])


def test_a_campaign_uses_the_users_secret_and_inputs(ringvp):
    rows = np.random.default_rng(1).integers(0, 7681, (7, 16))
    write_rows(ringvp.folder / "secret", rows[0])
    write_rows(ringvp.folder / "inputs", *rows[1:])
    campaign = ["campaign", "--vary", "none", "--secret", "secret", "--inputs", "inputs"]
    attached = capture(ringvp, 3, *SMALL, "--", *campaign).attached
    assert (attached["secret"].view("<u2") == rows[0]).all()
    assert np.array_equal(attached["input"].view("<u2"), rows[1:].reshape(3, 32))


def test_unequal_executions_are_padded_or_cut_and_counted(ringvp, campaign):
    elf = campaign("static void work(void) { for (unsigned i = 0; i <= execution; ++i) sink = i; }")
    traces = capture(ringvp, 20, elf, region="work")
    assert (traces.record["padded"], traces.record["overruns"]) == (15, 4)
    assert np.count_nonzero(traces.samples[0]) == traces.record["min_cycles"]
    for words in ("timing leak", "15 traces are padded", "4 traces overran"):
        assert words in traces.messages


def test_a_function_of_an_unmodified_elf_is_a_region(ringvp, campaign):
    traces = capture(ringvp, 5, campaign("static void work(void) {}"), region="draw")
    assert traces.samples.shape[0] == 5 and traces.samples.all()
    assert traces.attached == {}


def test_an_attachments_name_cannot_lead_out_of_the_folder(ringvp, campaign):
    elf = campaign('static void work(void) { ringvp_attach("work", "/../a b", secret, 16); }')
    traces = capture(ringvp, 2, elf, region="work")
    assert traces.record["attachments"]["/../a b"]["file"] == "set.%2F%2E%2E%2Fa%20b.npy"


def test_an_attachment_that_changes_size_ends_the_set_there(ringvp, campaign):
    elf = campaign(
        'static void work(void) { ringvp_attach("work", "key", secret, execution < 30 ? 16 : 8); }'
    )
    traces = capture(ringvp, 100, elf, region="work", status=2)
    assert len(traces.samples) == len(traces.attached["key"]) == 30
    assert "execution 31 of 'work' attaches 8 bytes as 'key'" in traces.messages


def test_firmware_that_ends_early_leaves_a_shorter_set(ringvp):
    traces = capture(ringvp, 10, *SMALL, "--", "errors", 3, status=1)
    assert len(traces.samples) == traces.record["count"] == 3
    assert "3 of the 10" in traces.messages


def test_ctrl_c_leaves_a_valid_shorter_set(ringvp, interrupt):
    assert "valid but shorter" in interrupt(*DECRYPT, *SMALL, "--count", 1e6, "--out", "set.npy")
    traces = TraceSet(ringvp.folder)
    count = traces.record["count"]
    assert 0 < count < 1e6
    assert {len(rows) for rows in (traces.samples, *traces.attached.values())} == {count}
    assert np.array_equal(traces.samples[:50], capture(ringvp, 50, *SMALL).samples)

    interrupt(*DECRYPT, *SMALL, "--count", 1e6, "--out", "set.trs")
    with trsfile.open(str(ringvp.folder / "set.trs"), "r") as trs:
        assert 0 < len(trs) < 1e6
        assert np.array_equal(trs[0].samples, traces.samples[0])


def test_ctrl_c_puts_its_set_beside_an_earlier_one(ringvp, interrupt):
    capture(ringvp, 5, *SMALL)
    earlier = {file: file.read_bytes() for file in ringvp.folder.iterdir()}
    assert "set-partial.npy" in interrupt(*DECRYPT, *SMALL, "--count", 1e6, "--out", "set.npy")
    assert all(file.read_bytes() == content for file, content in earlier.items())
    record = json.loads((ringvp.folder / "set-partial.json").read_text())
    assert record["attachments"]["group"]["file"] == "set-partial.group.npy"
    for name in ("set-partial.npy", "set-partial.group.npy"):
        assert len(np.load(ringvp.folder / name)) == record["count"]


def test_the_size_is_stated_first_and_one_beyond_the_disk_is_refused(ringvp):
    stated = capture(ringvp, 10).messages.splitlines()[0]
    size = sum(file.stat().st_size for file in ringvp.folder.glob("*.npy"))
    assert f"{size / 1e6:.3} MB" in stated
    result = ringvp(*DECRYPT, "--count", 2e9, "--out", "huge.trs", status=2, timeout=20)
    assert "TB" in result.stderr and "free" in result.stderr
    assert not (ringvp.folder / "huge.trs").exists()


@pytest.mark.parametrize("name", ["set.npy", "set.trs"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_full_disk_keeps_the_earlier_set(ringvp, on_full_disk, name, jobs):
    ringvp(*DECRYPT, *SMALL, "--count", 2, "--out", name)
    assert "cannot write set." in on_full_disk(
        *DECRYPT, "--count", 99, "--out", name, "--jobs", jobs
    )


def test_a_region_that_never_occurs_is_an_error_that_lists_those_that_do(ringvp):
    options = ["capture", *SMALL, "--region", "sign", "--count", 5, "--out", "set.npy"]
    assert "keygen, encrypt or decrypt" in ringvp(*options, status=2).stderr
    assert "has decrypt" in ringvp(*options, "--", "campaign", status=2, timeout=20).stderr
    assert not list(ringvp.folder.iterdir())


@pytest.mark.parametrize(
    "options, message",
    [
        (["--out", "set.csv"], ".npy or .trs"),
        (["--out", "absent/set.npy"], "cannot write absent/set.npy"),
        (["--out", "set.npy", "--cycle-range", "9:9"], "FROM below TO"),
        (["--out", "set.npy", "--cycle-range", "70000:"], "takes 66"),
        (["--out", "set.npy", "--cycle-range", "70000:80000"], "takes 66"),
        (["--out", "set.npy", "--cycle-range", "0:1e12"], "--window"),
        (["--out", "set.npy", "--noise-pj", "-1"], "--noise-pj"),
        (["--out", "set.npy", "--components", "gpu"], "polyram"),
        (["--out", "set.npy", "--", "campaign", "--vary", "all"], "secret, input or none"),
    ],
)
def test_a_bad_request_is_refused_at_once(ringvp, options, message):
    assert message in ringvp(*DECRYPT, "--count", 1000, *options, status=2, timeout=20).stderr
    assert not list(ringvp.folder.iterdir())
