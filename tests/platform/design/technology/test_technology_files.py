"""Technology files, as a run uses them."""

import tomllib
from itertools import pairwise

import pytest
from product import SHARE, SOURCE, settings

SMALL = ["--design", "approx-3"]


def components(ringvp, technology):
    report = ringvp.report("run", *SMALL, *settings({"energy.technology": technology}))
    return report["regions"]["decrypt"]["components"]


def widened(ringvp, technology, design, key, memory):
    """The design at n = 64, with 1, 2, 4 and so on to 64 lanes."""
    fixed = {"energy.technology": technology, "polyram.kind": memory, "ring.n": 64}
    return [
        ringvp.report("compare", design, *settings(fixed | {key: 1 << power}))["rows"][0]
        for power in range(7)
    ]


def test_45nm_is_osu018_times_the_stated_factors(ringvp):
    original, scaled = components(ringvp, "osu018"), components(ringvp, "45nm-scaled")
    for name in "cpu", "multiplier":
        assert [original[name]["basis"], scaled[name]["basis"]] == ["interpolated", "scaled"]
    assert original["polyram"]["basis"] == scaled["polyram"]["basis"] == "estimated"
    for name in "cpu", "bus", "controller", "sampler", "multiplier":
        assert scaled[name]["dynamic_nj"] == pytest.approx(original[name]["dynamic_nj"] / 32)
        assert scaled[name]["static_nj"] == pytest.approx(original[name]["static_nj"] * 295)
        assert scaled[name]["area_ge"] == original[name]["area_ge"]


@pytest.mark.parametrize(
    ("technology", "corner", "most_estimated"),
    [
        ("45nm-scaled", (0.95, 125), 0.6),
        ("osu018", (1.8, 25), 0.7),
        ("sg13g2", (1.2, 25), 0.15),
        ("sg13g2-slow", (1.08, 125), 0.15),
    ],
)
def test_every_design_meets_the_default_clock_and_says_what_is_estimated(
    ringvp, technology, corner, most_estimated
):
    rows = ringvp.report("compare", *settings({"energy.technology": technology}))["rows"]
    for row in rows:
        assert (row["corner"]["volts"], row["corner"]["celsius"]) == corner
        assert 100 <= row["clock_limit_mhz"] <= 1.25 * row["cpu_fmax_mhz"]
        for region in row["regions"].values():
            parts = region["components"].values()
            estimated = sum(part["energy_nj"] for part in parts if part["basis"] == "estimated")
            assert region["estimated_share"] == pytest.approx(estimated / region["energy_nj"])
            assert region["estimated_share"] < most_estimated


def test_on_sg13g2_a_twentieth_at_most_is_estimated_but_for_the_largest_fft(ringvp):
    names = sorted({path.stem for path in (SHARE / "designs").glob("*.toml")} - {"fft-512"})
    rows = ringvp.report("compare", *names, *settings({"energy.technology": "sg13g2"}))["rows"]
    assert len(rows) >= 24
    for row in rows:
        for region in row["regions"].values():
            assert region["estimated_share"] < 0.05, row["name"]
            for name in region["components"].keys() & {"controller", "sampler", "multiplier"}:
                assert region["components"][name]["basis"] != "estimated", (row["name"], name)


def test_a_clock_beyond_the_cpu_is_warned_of(ringvp):
    (row,) = ringvp.report("compare", "binary-256", "--set", "clock.mhz=200")["rows"]
    assert row["clock_limit_mhz"] < 200 < row["fmax_mhz"]
    assert any("the CPU's top clock" in warning for warning in row["warnings"])


def test_ram_is_priced_by_its_size_up_to_a_mebibyte(ringvp):
    def ram(kib):
        values = {"energy.technology": "sg13g2", "ram.kib": kib}
        return ringvp.report("run", *SMALL, *settings(values))["components"]["ram"]

    small, large, enough = ram(256), ram(1024), ram(1025)
    assert large["area_ge"] == pytest.approx(4 * small["area_ge"], rel=0.05)
    assert small["area_ge"] == pytest.approx(8 * enough["area_ge"], rel=0.2)
    assert large["dynamic_nj"] > small["dynamic_nj"] > enough["dynamic_nj"]


def test_an_ungated_cpu_pays_its_whole_clock_tree_even_asleep(ringvp):
    def picojoules_a_cycle(gating):
        values = {"energy.technology": "sg13g2", "clock.gating": gating}
        region = ringvp.report("run", *SMALL, *settings(values))["regions"]["decrypt"]
        return 1000 * region["components"]["cpu"]["dynamic_nj"] / region["cycles"]

    cpu = tomllib.loads((SOURCE / "platform/data/technologies/sg13g2.toml").read_text())["ibex"]
    assert cpu["sleep_pj"] < picojoules_a_cycle("true") < 1
    assert picojoules_a_cycle("false") == pytest.approx(cpu["ungated_tree_pj"], rel=0.01)


@pytest.mark.parametrize("technology", ["45nm-scaled", "osu018", "sg13g2"])
def test_a_wider_sampler_never_makes_decryption_cheaper(ringvp, technology):
    def decryption(lanes):
        values = {"energy.technology": technology, "sampler.lanes": lanes}
        (row,) = ringvp.report("compare", "ntt-256", *settings(values))["rows"]
        return row["regions"]["decrypt"]["energy_nj"]

    # The lanes draw other noise, which moves the energy a little.
    assert decryption(256) >= 0.99 * decryption(128)


@pytest.mark.parametrize("technology", ["45nm-scaled", "osu018", "sg13g2"])
@pytest.mark.parametrize("memory", ["sram", "flops"])
@pytest.mark.parametrize(
    ("design", "key"), [("ntt-256", "sampler.lanes"), ("schoolbook", "multiplier.lanes")]
)
def test_more_lanes_always_take_more_area(ringvp, technology, memory, design, key):
    areas = [row["area_ge"] for row in widened(ringvp, technology, design, key, memory)]
    assert all(narrower < wider for narrower, wider in pairwise(areas)), areas


@pytest.mark.parametrize("technology", ["45nm-scaled", "osu018", "sg13g2"])
def test_no_doubling_of_the_sampler_makes_decryption_much_cheaper(ringvp, technology):
    rows = widened(ringvp, technology, "ntt-256", "sampler.lanes", "sram")
    energies = [row["regions"]["decrypt"]["energy_nj"] for row in rows]
    # The banks get shallower, which saves a little in them and in their address wires.
    assert all(wider > 0.95 * narrower for narrower, wider in pairwise(energies)), energies
    assert min(energies) > 0.95 * energies[0]


def test_the_slots_of_fft_are_flip_flops_whatever_the_design_says(ringvp):
    def area(memory):
        values = {"ring.n": 32, "sampler.lanes": 32, "polyram.kind": memory}
        return ringvp.report("compare", "fft-128", *settings(values))["rows"][0]["area_ge"]

    assert area("sram") == area("flops")


def test_every_bundled_datapath_has_a_calibration_near_it(ringvp):
    rows = ringvp.report("compare", *settings({"energy.technology": "osu018"}))["rows"]
    bases = {row["name"]: row["basis"] for row in rows if not row["name"].startswith("software")}
    assert bases.pop("fft-512") == "estimated"  # its sampler is far wider than any in the grid
    for name, basis in bases.items():
        assert basis == ("interpolated" if name.startswith(("fft", "ml-kem")) else "calibrated"), (
            name
        )
    assert all(row["fmax_mhz"] * 0.9 > 100 for row in rows if row["name"] in bases)


def test_a_file_changes_only_what_it_sets(ringvp):
    text = '\ufeffBase = "OSU018"\r\n\r\n[CPU]\r\nclock_pj = 0\r\ntoggle_pj = 0.0\r\n'
    (ringvp.folder / "free cpu.toml").write_text(text, newline="")
    original, changed = components(ringvp, "osu018"), components(ringvp, "free cpu.toml")
    assert changed["cpu"]["dynamic_nj"] == 0 < original["cpu"]["dynamic_nj"]
    assert changed["multiplier"] == original["multiplier"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cells.gate_toggle_pj is missing"),
        ('base = "mine.toml"', "its own base"),
        ('base = "7nm"', "mine.toml:1: the technology '7nm' is neither"),
        ("base = 45", "base takes a name"),
        (
            'base = "osu018"\n[sram]\nacess_pj = 1',
            "mine.toml:3: a technology has no key sram.acess",
        ),
        ('base = "osu018"\ncpu.clock_pj = -1', "cpu.clock_pj takes a number from 0"),
        ('base = "osu018"\ncpu.clock_pj = nan', "cpu.clock_pj takes a number from 0"),
        ('base = "osu018"\nscale.speed = 0', "scale.speed takes a number above 0"),
        ("scale.energy = 2", "needs a base"),
        ('base = "osu018"\n[datapath]\ntwin = "x"', "headed [[datapath]]"),
        ('base = "osu018"\n[[datapath]]\ntwin = "x"', "mine.toml:2: clock_pj is missing"),
        ('base = "osu018"\ncpu.clock_pj = {}', "mine.toml:2: clock_pj has no value"),
        ("[[datapath]]\nparameters.n = 1.5", "mine.toml:2: parameters.n takes a whole number"),
        (
            'datapath = [{twin="buterfly", clock_pj=1, area_ge=1, leakage_uw=1, fmax_mhz=1}]',
            "mine.toml:1: there is no twin 'buterfly'; the nearest is butterfly",
        ),
        ('base = "osu018"\n[[macro]]\nwords = 8', "mine.toml:2: read_pj is missing"),
        ('base = "osu018"\ncorner.celsius = "hot"', "corner.celsius takes a temperature"),
        pytest.param("[[datapath]]\n" * 5000, "at most 4096 datapaths", id="datapaths"),
        pytest.param(
            "[[datapath]]\n" + "".join(f"bits.s{i} = 1\n" for i in range(2000)),
            "more than 1024 keys",
            id="keys",
        ),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(ringvp, text, message):
    (ringvp.folder / "mine.toml").write_text(text)
    assert message in ringvp("run", "--set", "energy.technology=mine.toml", status=2).stderr


@pytest.mark.parametrize(
    ("name", "misspelt", "wanted"),
    [("lanes", "lane", "parameters must be lanes, "), ("term_next", "next", "signals must be b, ")],
)
def test_a_calibration_with_a_misspelt_name_is_warned_of(ringvp, name, misspelt, wanted):
    text = (SOURCE / "platform/data/technologies/osu018.toml").read_text()
    (ringvp.folder / "mine.toml").write_text(text.replace(name, misspelt))
    options = ["run", "--strict", "--set", "energy.technology=mine.toml"]
    assert f"mac_multiplier that is not used: its {wanted}" in ringvp(*options, status=1).stderr
