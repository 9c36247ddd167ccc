"""A user's Verilog in the multiplier's place."""

import pytest
from product import settings
from rtl_tools import lint, replay_in_icarus, replay_in_verilator
from user_blocks import KARATSUBA, OSU018, OUR_MAC, VERILOG, copy_of, write_design

pytestmark = pytest.mark.slow

SMALL = settings({"ring.n": 32})


def figures(report, field):
    return {name: region[field] for name, region in report["regions"].items()}


def key_files(ringvp, *design):
    ringvp("run", *design, "--", "keygen", "public", "secret")
    return [(ringvp.folder / name).read_text() for name in ("public", "secret")]


@pytest.mark.parametrize(
    ("base", "keys"),
    [("schoolbook", {}), ("signed", {"ring.n": 40, "ring.q": 4096, "multiplier.lanes": 16})],
)
def test_our_own_twin_gives_the_built_in_one_s_results_cycles_and_memory(ringvp, base, keys):
    theirs = [*write_design(ringvp.folder, "multiplier", OUR_MAC, base), *settings(keys)]
    ours = ["--design", base, *settings(keys)]
    assert key_files(ringvp, *theirs) == key_files(ringvp, *ours)
    plugged, built_in = ringvp.report("run", *theirs), ringvp.report("run", *ours)
    for field in "cycles", "core_cycles":
        assert figures(plugged, field) == figures(built_in, field)
    assert plugged["components"]["polyram"] == pytest.approx(built_in["components"]["polyram"])
    assert plugged["components"]["mine"]["basis"] == "estimated"
    assert "multiplier" not in plugged["components"]
    assert figures(ringvp.report("run", *theirs, "--activity", "off"), "cycles") == figures(
        built_in, "cycles"
    )


def test_once_calibrated_our_own_twin_has_the_built_in_one_s_energy(ringvp):
    design = write_design(ringvp.folder, "multiplier", OUR_MAC, "schoolbook")
    options = ["--liberty", OSU018, "--base", "osu018", "--out", "mine.toml"]
    ringvp("calibrate", *design, *options)
    rows = ringvp.report(
        "compare",
        "design.toml",
        "schoolbook",
        "--seed",
        7,
        *settings({"energy.technology": "mine.toml"}),
    )["rows"]
    assert rows[0]["basis"] == "calibrated"
    assert rows[0]["fmax_mhz"] == pytest.approx(rows[1]["fmax_mhz"], rel=0.15)
    for name, region in rows[0]["regions"].items():
        theirs, ours = (
            region["components"]["mine"],
            rows[1]["regions"][name]["components"]["multiplier"],
        )
        print(name, theirs["energy_nj"] / ours["energy_nj"])
        for field in "energy_nj", "area_ge":
            assert theirs[field] == pytest.approx(ours[field], rel=0.05)


def test_the_export_runs_it_beside_modules_of_the_same_names(ringvp):
    design = write_design(ringvp.folder, "multiplier", OUR_MAC, "signed-dual")
    ringvp("export", *design, *settings({"ring.n": 16}), "--out", "export")
    assert "PASSED" in replay_in_verilator(ringvp.folder / "export")


@pytest.mark.parametrize(
    "keys",
    [
        {"ring.n": 24, "ring.q": 4096, "block.mine.parameters.units": 4},
        {"ring.n": 16, "ring.q": 65521, "block.mine.parameters.UNITS": 8, "controller.shares": 2},
    ],
)
def test_the_karatsuba_example_is_right_in_other_rings_and_in_its_export(ringvp, keys):
    design = [
        *write_design(ringvp.folder, "multiplier", [KARATSUBA], "schoolbook"),
        *settings(keys),
    ]
    ringvp("export", *design, "--out", "export")
    lint(ringvp.folder / "export")
    assert "PASSED" in replay_in_icarus(ringvp.folder / "export")


def test_one_with_the_port_command_serves_a_standard(ringvp):
    design = write_design(
        ringvp.folder, "multiplier", [VERILOG / "plain_transforms.sv"], "ml-kem-512"
    )
    keys = settings({"multiplier.lanes": 1, "scheme.partition": "offload"})
    assert key_files(ringvp, *design, *keys) == key_files(ringvp, "--design", "ml-kem-512", *keys)
    assert ringvp.report("run", *design, *keys)["components"]["mine"]["busy_cycles"] % 514 == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "plus(r0, earlier_r2)",
            "r0",
            "karatsuba.sv:39: the block mine gives a wrong product: after multiply, coefficient",
        ),
        (
            "last = closes && phase == 1",
            "last = 0",
            "karatsuba.sv:24: the block mine never ends: last is still low",
        ),
    ],
)
def test_a_mistake_ends_the_run_and_the_row(ringvp, old, new, message):
    source = copy_of(KARATSUBA, ringvp.folder, old, new)
    design = [*write_design(ringvp.folder, "multiplier", [source], "schoolbook"), *SMALL]
    result, report = ringvp.with_report("run", *design, status=125)
    assert message in result.stderr
    assert report["exit"]["reason"] == "hardware"
    [row] = ringvp.report("compare", "design.toml", *SMALL, status=1)["rows"]
    assert message in row["reason"]
