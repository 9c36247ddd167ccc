"""The cycles of the published designs, and that no way of simulating changes a result."""

import pytest
from product import settings

OPERATIONS = ("keygen", "encrypt", "decrypt")
N2 = 256 * 256

# Core cycles as the papers give them.
PUBLISHED = {
    "schoolbook": (66057, 131604, 65802),
    "signed": (None, 2 * N2, N2),
    "signed-dual": (None, N2, N2 / 2),
    "approx-1": (None, 2 * N2, N2),
    "approx-2": (None, 2 * N2, N2),
    "approx-3": (None, 2 * N2, N2),
    "binary-256": (None, 131072, 65536),
    "binary-512": (None, 524288, 262144),
    "binary-shift-256": (None, None, 65792),
}


def regions(ringvp, design, changes=None):
    options = ["--design", design, "--activity", "off", *settings(changes or {})]
    return ringvp.report("run", *options)["regions"]


def without_host(report):
    return report | {"host": None}


@pytest.mark.parametrize("design", PUBLISHED)
def test_core_cycles_are_within_one_percent_of_the_papers(ringvp, design):
    found = regions(ringvp, design)
    for operation, published in zip(OPERATIONS, PUBLISHED[design], strict=True):
        if published:
            assert found[operation]["core_cycles"] == pytest.approx(published, rel=0.01), operation
        assert found[operation]["cycles"] > found[operation]["core_cycles"]


@pytest.mark.parametrize("design", ["schoolbook", "signed"])
@pytest.mark.parametrize(("n", "lanes"), [(16, 1), (128, 4), (200, 16), (512, 2), (1024, 1024)])
def test_decryption_takes_n_cycles_for_each_group_of_lanes(ringvp, design, n, lanes):
    cycles = regions(ringvp, design, {"ring.n": n, "multiplier.lanes": lanes})["decrypt"]
    assert 0 <= cycles["core_cycles"] - n * -(-n // lanes) < 16


def test_a_wider_bus_and_faster_ram_save_only_cycles_outside_the_core(ringvp):
    changes = [{"bus.width_bits": 128}, {}, {"ram.wait_states": 2}]
    fast, plain, slow = (regions(ringvp, "signed", change)["decrypt"] for change in changes)
    assert fast["cycles"] < plain["cycles"] < slow["cycles"]
    assert fast["core_cycles"] == plain["core_cycles"] == slow["core_cycles"]


CHIPS = [
    ("schoolbook", {"ring.n": 64, "controller.shares": 2, "ram.wait_states": 1}),
    ("approx-2", {"ring.n": 40, "multiplier.lanes": 16, "scheme.partition": "assisted"}),
    ("binary-256", {"ring.n": 64, "clock.gating": False}),
    ("ntt-256", {"bus.width_bits": 64}),
    ("fft-128", {}),
    ("ml-kem-512", {}),
    ("software", {"ring.n": 32}),
]


@pytest.mark.parametrize(("design", "changes"), CHIPS, ids=[design for design, _ in CHIPS])
def test_no_quantum_engine_or_observer_changes_the_report(ringvp, design, changes):
    def report(*options):
        return without_host(ringvp.report("run", "--design", design, *settings(changes), *options))

    expected = report()
    assert report("--quantum", 1) == expected
    assert report("--quantum", 997, "--engine", "interpreter") == expected
    assert report("--profile", "profile.out") == expected
    assert report("--seed", 2)["toggles"] != expected["toggles"]


@pytest.mark.parametrize(("design", "changes"), CHIPS, ids=[design for design, _ in CHIPS])
def test_activity_off_changes_no_cycle_and_reports_no_energy(ringvp, design, changes):
    def uncounted(record):
        if not isinstance(record, dict):
            return record
        counted = [key for key in record if key.endswith(("toggles", "_nj", "_share"))]
        return {key: uncounted(value) for key, value in record.items()} | dict.fromkeys(counted)

    options = ["--design", design, *settings(changes), "--activity"]
    on, off = (without_host(ringvp.report("run", *options, state)) for state in ("on", "off"))
    assert on["energy_nj"] > 0 and off == uncounted(on)
