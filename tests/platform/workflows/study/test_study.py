"""What a study reports."""

import csv
import math
import re

import pandas
import pytest
from product import BUNDLED_FIRMWARE, SHARE, settings
from studies import SMALL, rows_in, run_study, simulated


def without_verdicts(row):
    return {key: value for key, value in row.items() if key not in ("feasible", "pareto", "unmet")}


def test_each_row_is_what_compare_gives(ringvp):
    run_study(ringvp, SMALL, "--seed", 7)
    rows = rows_in(ringvp)
    assert [(row["name"], *row["settings"].values()) for row in rows] == [
        (name, n, q)
        for name in ("approx-2", "approx-3")
        for n in (32, 64)
        for q in (256, 1024, 7681)
    ]
    for row in rows:
        compared = ringvp.report("compare", row["name"], "--seed", 7, *settings(row["settings"]))
        assert without_verdicts(row) == compared["rows"][0]


def test_the_results_do_not_depend_on_the_number_of_jobs(ringvp):
    run_study(ringvp, SMALL, "--jobs", 1, out="one")
    printed = run_study(ringvp, SMALL, "--jobs", 5, "--json", "-", out="five").stdout
    for name in ("results.json", "results.csv", "report.html"):
        assert (ringvp.folder / "one" / name).read_text() == (
            ringvp.folder / "five" / name
        ).read_text()
    assert printed == (ringvp.folder / "one" / "results.json").read_text()


def test_the_front_is_the_feasible_points_that_no_other_beats(ringvp):
    result = run_study(
        ringvp,
        """
        designs = ["approx-2", "approx-3"]
        minimize = ["decrypt.cycles", "area_ge"]
        maximize = "classical_security_bits"
        [sweep]
        ring.n = [64, 72, 128]
        ring.q = [256, 1024, 7681]
        multiplier.lanes = [1, 4]
        [require]
        failure_per_message = { max = 1e-6 }
        decrypt.cycles = { min = 2000, max = 1e9 }
        """,
    )
    rows = rows_in(ringvp)

    def costs(row):
        security = row["classical_security_bits"]
        cycles = row["regions"]["decrypt"]["cycles"]
        return cycles, row["area_ge"], math.inf if security is None else -security

    def beats(a, b):
        return a != b and all(x <= y for x, y in zip(a, b, strict=True))

    noisy = [row for row in rows if row["failure_per_message"] > 1e-6]
    feasible = [row for row in rows if row not in noisy and costs(row)[0] >= 2000]
    front = [a for a in feasible if not any(beats(costs(b), costs(a)) for b in feasible)]
    assert 1 < len(front) < len(feasible) < len(rows)
    assert [row for row in rows if row["feasible"]] == feasible
    assert [row for row in rows if row["pareto"]] == front
    assert f"failure_per_message <= 1e-06 removes {len(noisy)}" in result.stdout


def test_a_missing_figure_meets_no_requirement(ringvp):
    run_study(
        ringvp,
        'designs = ["software", "approx-3"]\n[require]\n"decrypt.core_cycles" = { min = 0 }',
    )
    assert [row["feasible"] for row in rows_in(ringvp)] == [False, True]


def test_an_objective_that_no_point_has_is_pointed_out(ringvp):
    text = 'args = ["campaign"]\nuntil = "decrypt"\nminimize = ["encrypt.cycles", "decrypt.cycles"]'
    printed = run_study(ringvp, text).stdout
    assert "a value for encrypt.cycles" in printed and "a value for decrypt" not in printed


def test_a_clock_above_the_top_clock_is_infeasible(ringvp):
    result = run_study(ringvp, '[sweep]\n"ring.n" = 32\n"clock.mhz" = [10, 9000]')
    assert [row["feasible"] for row in rows_in(ringvp)] == [True, False]
    assert "clock.mhz <= fmax_mhz removes 1" in result.stdout


def test_lanes_beyond_the_calibrations_do_not_escape_the_top_clock(ringvp):
    run_study(ringvp, '[sweep]\n"multiplier.lanes" = [4, 256]\n"clock.mhz" = 250')
    rows = rows_in(ringvp)
    assert [row["basis"] for row in rows] == ["scaled", "estimated"]
    assert [row["feasible"] for row in rows] == [False, False]


def test_impossible_and_endless_points_do_not_stop_the_study(ringvp):
    text = """
        [sweep]
        "ring.n" = [32, 1024]
        "multiplier.kind" = ["signed", "binary"]
        """
    run_study(ringvp, text, "--max-cycles", 2_000_000)
    rows = rows_in(ringvp)
    assert [row["status"] for row in rows] == ["ok", "invalid", "failed", "invalid"]
    assert [row["pareto"] for row in rows] == [True, False, False, False]
    assert "narrower than its noise" in rows[1]["reason"]
    assert "cycles" in rows[2]["reason"]
    assert rows[1].keys() == rows[0].keys()


def test_an_invalid_row_is_what_compare_gives(ringvp):
    run_study(ringvp, 'designs = ["software"]\n[sweep]\n"multiplier.lanes" = [2]')
    compared = ringvp.report("compare", "software", "signed", "--set", "multiplier.lanes=2")
    assert without_verdicts(rows_in(ringvp)[0]) == compared["rows"][0]
    assert compared["rows"][0]["reason"].startswith("multiplier.lanes = 2 cannot be used")


def test_a_range_includes_both_ends_without_rounding_noise(ringvp):
    run_study(
        ringvp, '[sweep]\nring.n = 16\n"sampler.sigma" = { from = 0.7, to = 1.0, step = 0.1 }'
    )
    assert [row["settings"]["sampler.sigma"] for row in rows_in(ringvp)] == [0.7, 0.8, 0.9, 1.0]


def test_a_period_gives_average_power(ringvp):
    text = 'minimize = ["decrypt.average_uw"]\nperiod_s = {}\n[sweep]\n"ring.n" = [64]'
    run_study(ringvp, text.format(0.5))
    [row] = rows_in(ringvp)
    decrypt = row["regions"]["decrypt"]
    asleep_s = 0.5 - decrypt["latency_us"] * 1e-6
    expected = (decrypt["energy_nj"] * 1e-3 + row["idle_uw"] * asleep_s) / 0.5
    assert decrypt["average_uw"] == pytest.approx(expected)

    assert simulated(run_study(ringvp, text.format(1e-6))) == 0
    assert rows_in(ringvp)[0]["regions"]["decrypt"]["average_uw"] is None


def test_each_period_has_its_own_front_at_no_further_simulation(ringvp):
    text = """designs = ["software", "ntt-256"]
        period_s = [1000, 0.01, 1e-9]
        battery_mwh = 240
        maximize = ["decrypt.battery_days"]
        [sweep]
        energy.technology = "sg13g2"
        power.gating = true"""
    assert simulated(run_study(ringvp, text)) == 2
    rows = rows_in(ringvp)
    winners = [(row["name"], row["period_s"]) for row in rows if row["pareto"]]
    assert winners == [("software", 1000), ("ntt-256", 0.01)]
    for row in (row for row in rows if row["period_s"] != 1e-9):
        decrypt, period_s = row["regions"]["decrypt"], row["period_s"]
        asleep_s = period_s - (decrypt["latency_us"] + decrypt["wake_us"]) * 1e-6
        awake_uj = (decrypt["energy_nj"] + decrypt["wake_nj"]) * 1e-3
        assert decrypt["wake_nj"] > 0
        assert row["sleep_uw"] < row["idle_uw"]
        assert decrypt["average_uw"] * period_s == pytest.approx(
            awake_uj + row["sleep_uw"] * asleep_s
        )
        assert decrypt["battery_days"] == pytest.approx(10_000 / decrypt["average_uw"])


def test_set_takes_the_place_of_a_shipped_study_s_sweep(ringvp):
    plan = ringvp.report("study", "sensor-node", "--dry-run")
    fixed = ringvp.report("study", "sensor-node", "--dry-run", "--set", "energy.technology=osu018")
    assert fixed["points"] == plan["points"] / 2


def test_a_number_among_the_arguments_may_have_any_form(ringvp):
    run_study(ringvp, 'args = ["errors", 1e1]\n[sweep]\nring.n = 16')
    assert rows_in(ringvp)[0]["status"] == "ok"


def test_a_users_firmware_is_studied_by_its_regions_and_functions(ringvp):
    (ringvp.folder / "my.elf").write_bytes(BUNDLED_FIRMWARE.read_bytes())
    workload = 'firmware = "my.elf"\nargs = ["campaign", "encrypt"]\nuntil = "encrypt:3"\n'
    run_study(ringvp, workload + 'minimize = ["encrypt.cycles"]\n[sweep]\n"ring.n" = [32, 64]')
    rows = rows_in(ringvp)
    run = ringvp.report(
        "run", "my.elf", "--set", "ring.n=64", "--until", "encrypt:3", "--", "campaign", "encrypt"
    )
    assert rows[1]["regions"]["encrypt"] == run["regions"]["encrypt"]
    assert [row["pareto"] for row in rows] == [True, False]

    run_study(ringvp, 'firmware = "my.elf"\nminimize = ["main.cycles"]\n[sweep]\nring.n = 32')
    assert rows_in(ringvp)[0]["regions"]["main"]["count"] == 1


def test_the_csv_holds_the_same_figures_and_keeps_text_as_text(ringvp):
    (ringvp.folder / '=1+1,"é".toml').write_text('base = "approx-3"')
    run_study(ringvp, """designs = ['=1+1,"é".toml']\n[sweep]\nsampler.lanes = [512, 1]""")
    path = ringvp.folder / "out" / "results.csv"
    table = pandas.read_csv(path)
    ok = rows_in(ringvp)[1]
    assert list(table["name"]) == ['\'=1+1,"é"'] * 2
    assert list(table["status"]) == ["invalid", "ok"]
    assert list(table["sampler.lanes"]) == [512, 1]
    assert table["pareto"].dtype == bool
    assert math.isnan(table["decrypt.energy_nj"][0])
    decrypt = ok["regions"]["decrypt"]
    assert table["decrypt.energy_nj"][1] == pytest.approx(decrypt["energy_nj"], rel=1e-13)
    assert table["decrypt.components.cpu.toggles"][1] == decrypt["components"]["cpu"]["toggles"]
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert len({len(line) for line in csv.reader(file)}) == 1


def test_a_dry_run_counts_the_points_and_writes_nothing(ringvp):
    result = run_study(ringvp, SMALL + '"sampler.lanes" = [1, 64]', "--dry-run")
    assert "24 points" in result.stdout
    assert "6 invalid" in result.stdout
    assert "more than ring.n" in result.stdout
    assert not (ringvp.folder / "out").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[sweep]\n"ring.qq" = [1]', "study.toml:2: unknown key 'ring.qq'; the nearest is ring.q"),
        ('[sweep]\n"ring.q" = [1024, 7]', "ring.q cannot be 7"),
        ('[sweep]\n"ring.q" = []', "is empty"),
        ('[sweep]\n"ring.q" = {}', "study.toml:2"),
        ('[sweep]\n"ring.q" = { from = 100 }', "needs a number for 'to'"),
        ('[sweep]\n"ring.q" = { from = 100, to = 200, by = 2 }', "no 'by'"),
        ('[sweep]\n"ring.q" = { from = 200, to = 100 }', "never leads"),
        ('[sweep]\n"sampler.sigma" = { from = 1, to = 2, step = 0 }', "never leads"),
        ('[sweep]\n"sampler.sigma" = { from = 1, to = 2, step = 1e-300 }', "at most"),
        (
            "[sweep]\nring.q = { from = 64, to = 65535 }\nring.n = { from = 16, to = 1024 }",
            "at most",
        ),
        ('minimise = ["area_ge"]', "the nearest is minimize"),
        ('minimize = ["area"]', "the nearest is area_ge"),
        ('minimize = ["energy_nj"]', "decrypt.energy_nj"),
        ('minimize = ["decrpyt.cycles"]', "the nearest is decrypt"),
        ('minimize = ["decrypt.cycels"]', "the nearest is decrypt.cycles"),
        ('regions = ["mian"]', "the nearest is main"),
        ('minimize = ["security_notion"]', "unknown figure"),
        ('minimize = ["decrypt.average_uw"]', "period_s"),
        ('minimize = ["area_ge"]\nmaximize = ["area_ge"]', "twice"),
        ('[sweep]\nminimize = ["area_ge"]', "above the first table"),
        ("[require]\narea_ge = 5", "{ max = "),
        ("[require]\narea_ge = { min = 5, max = 1 }", "above its max"),
        ('[require]\narea_ge = { max = "big" }', "a number"),
        ('designs = ["aprox-3"]', "the nearest is approx-3"),
        ('\nuntil = "decrypt:0"', "study.toml:2: until"),
        ('\nuntil = "decrpyt"', "study.toml:2: the bundled firmware has no marker"),
        ("designs = []", "is empty"),
        ('designs = ["signed", "signed"]', "twice"),
        ("# nothing", "study.toml is empty"),
        ("period_s = 0", "period_s"),
        ("period_s = [1, -1]", "period_s takes a number of seconds above 0"),
        ("period_s = [1, 1.0]", "period_s has 1 twice"),
        ("period_s = []", "is empty"),
        ("\nbattery_mwh = 660", "study.toml:2: battery_mwh needs period_s"),
        ('period_s = 1\nbattery_mwh = "big"', "milliwatt-hours"),
        ('period_s = 1\nmaximize = ["decrypt.battery_days"]', "needs period_s and battery_mwh"),
        ('front_per = ["sheme.kind"]', "the nearest is scheme.kind"),
        ('firmware = "absent.elf"', "absent.elf"),
        ('firmware = "study.toml"', "ELF"),
        (f'firmware = "{BUNDLED_FIRMWARE}"\nminimize = ["decrpyt.cycles"]', "decrpyt"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(ringvp, text, message):
    assert message in run_study(ringvp, text, status=2).stderr
    assert not (ringvp.folder / "out").exists()


@pytest.mark.parametrize("path", sorted(SHARE.glob("studies/*.toml")), ids=lambda path: path.stem)
def test_a_shipped_study_is_valid(ringvp, path):
    assert "points" in ringvp("study", path.stem, "--dry-run").stdout


def test_baselines_come_last_and_are_not_swept(ringvp):
    text = 'baselines = ["software"]\nperiod_s = [1, 2]\n' + SMALL.replace(
        "[256, 1024, 7681]", "7681"
    )
    printed = run_study(ringvp, text, "--set", "clock.mhz=50").stdout
    *swept, first, second = rows_in(ringvp)
    assert len(swept) == 8 and all("ring.n" in row["settings"] for row in swept)
    (alone,) = ringvp.report("compare", "software", "--set", "clock.mhz=50", "--period-s", 2)[
        "rows"
    ]
    assert alone["regions"] == second["regions"] != first["regions"]
    assert second["settings"] == {"clock.mhz": 50} and second["pareto"]
    assert ["software", "-", "2"] in [line.split()[:3] for line in printed.splitlines()]


@pytest.mark.slow
def test_the_study_of_both_standards_ranks_the_partitions(ringvp):
    fixed = {"sampler.lanes": 1, "keccak.rounds_per_cycle": 1, "bus.width_bits": 32}
    text = (SHARE / "studies/both-standards.toml").read_text().replace("[1, 2, 4, 8]", "[4]")
    for key, value in fixed.items():
        text = re.sub(f'"{key}" = .*', f'"{key}" = {value}', text)
    run_study(ringvp, text)
    for scheme, region in (("ml-kem", "decrypt"), ("ml-dsa", "verify")):
        rows = [row for row in rows_in(ringvp) if row["name"].startswith(scheme)]
        assisted, offload, software = (row["regions"][region]["cycles"] for row in rows)
        assert 2 * offload < assisted < software / 10
