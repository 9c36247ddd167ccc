"""Which points a study calls feasible and best, and what it says of the others."""

import csv

import pytest
from studies import rows_in, run_study


def front_of(ringvp):
    return [(row["name"], *row["settings"].values()) for row in rows_in(ringvp) if row["pareto"]]


@pytest.mark.parametrize("technology", ["osu018", "45nm-scaled", "sg13g2"])
def test_a_clock_that_nothing_known_reaches_is_infeasible(ringvp, technology):
    text = 'designs = ["software", "ntt-256"]\n[sweep]\n"clock.mhz" = [100, 10000]'
    printed = run_study(ringvp, text, "--set", f"energy.technology={technology}").stdout
    rows = rows_in(ringvp)
    assert [row["feasible"] for row in rows] == [True, False, True, False]
    assert [row["fmax_mhz"] is None for row in rows] == [True, True, False, False]
    assert rows[1]["unmet"] == ["clock.mhz <= clock_limit_mhz"]
    assert rows[3]["unmet"] == ["clock.mhz <= fmax_mhz"]
    assert rows[0]["clock_limit_mhz"] == pytest.approx(1.25 * rows[0]["cpu_fmax_mhz"])
    assert rows[2]["clock_limit_mhz"] == min(rows[0]["clock_limit_mhz"], rows[2]["fmax_mhz"])
    assert "unknown" not in printed


def test_an_unknown_top_clock_is_pointed_out_wherever_the_clock_is_in_doubt(ringvp):
    (ringvp.folder / "guess.toml").write_text('base = "45nm-scaled"\ncpu.area_ge = 26600')
    technology = ["--set", "energy.technology=guess.toml"]

    def on_clocks(mhz, command, *options):
        report = ringvp.report(command, "--design=software", f"--set=clock.mhz={mhz}", *options)
        return [str(w) for w in report.get("rows", [report])[0]["warnings"] if "clock" in str(w)]

    for command in ("compare", "run"):
        assert on_clocks(100, command, *technology) == on_clocks(140, command) == []
        (doubtful,), (beyond,) = (on_clocks(mhz, command, *technology) for mhz in (140, 10000))
        assert "top clock is unknown" in doubtful and "highest known clock" in beyond
    printed = run_study(ringvp, 'designs = ["software", "ntt-256"]', *technology).stdout
    assert "the top clock of 1 feasible point is unknown" in printed


def test_rounding_does_not_keep_a_slower_point_on_the_front(ringvp):
    # With no clock in its sleep, a chip spends the same at any frequency.
    (ringvp.folder / "still.toml").write_text('base = "45nm-scaled"\nibex.sleep_pj = 0')
    run_study(
        ringvp,
        """
        designs = ["ml-kem-768", "ntt-256"]
        period_s = 60
        minimize = ["decrypt.average_uw", "decrypt.latency_us"]
        [sweep]
        "scheme.partition" = ["software", "assisted"]
        "clock.mhz" = [1, 3, 7, 10, 30, 100]
        """,
        "--set=energy.technology=still.toml",
    )
    assert {mhz for *_, mhz in front_of(ringvp)} == {100}


def test_the_front_shows_its_warnings_its_corners_and_what_is_estimated(ringvp):
    text = """
        designs = ["approx-3", "ml-kem-512"]
        minimize = ["decrypt.energy_nj", "decrypt.latency_us", "idle_uw"]
        [sweep]
        "energy.technology" = ["osu018", "45nm-scaled"]
        [require]
        classical_security_bits = { max = 50 }
        """
    lines = run_study(ringvp, text).stdout.splitlines()
    winners = [row for row in rows_in(ringvp) if row["pareto"]]
    shown = [line for line in lines if line.startswith("approx-3")]
    winners.sort(key=lambda row: row["regions"]["decrypt"]["energy_nj"])
    for row, line in zip(winners, shown, strict=True):
        assert f" {100 * row['regions']['decrypt']['estimated_share']:.0f}% " in line
    assert shown[0].endswith("0.95 V, 125 °C") and shown[1].endswith("1.8 V, 25 °C")
    printed = " ".join(" ".join(lines).split())
    assert f"approx-3 45nm-scaled and 1 other: {winners[0]['warnings'][0]}" in printed
    assert "within 5% of gate level" in printed


def test_a_small_difference_that_is_real_keeps_a_point_on_the_front(ringvp):
    text = 'minimize = ["clock.mhz", "decrypt.latency_us"]\n[sweep]\nring.n = 16\n'
    run_study(ringvp, text + '"clock.mhz" = [50, 50.000001]')
    assert len(front_of(ringvp)) == 2


def test_rates_too_small_for_a_double_are_still_ranked(ringvp):
    text = 'designs = ["approx-3"]\nminimize = ["failure_per_message"]\n[sweep]\n'
    printed = run_study(ringvp, text + '"ring.q" = [7681, 8192]').stdout
    assert [row["failure_per_message"] for row in rows_in(ringvp)] == [0, 0]
    assert front_of(ringvp) == [("approx-3", 8192)]
    assert " 1e-4" in printed


def test_a_row_names_the_requirements_that_it_misses(ringvp):
    run_study(
        ringvp,
        """
        [sweep]
        "ring.n" = [16, 32, 64]
        "sampler.lanes" = [32]
        [require]
        "decrypt.cycles" = { max = 3000 }
        "ring.n" = { min = 16, max = 32 }
        """,
    )
    unmet = [[], [], ["decrypt.cycles <= 3000", "16 <= ring.n <= 32"]]
    assert [(row["status"], row["unmet"]) for row in rows_in(ringvp)] == list(
        zip(["invalid", "ok", "ok"], unmet, strict=True)
    )
    with open(ringvp.folder / "out/results.csv", newline="") as file:
        assert [line["unmet"] for line in csv.DictReader(file)] == [" | ".join(u) for u in unmet]


def test_a_function_is_missed_only_if_no_point_calls_it(ringvp):
    printed = ringvp("study", "ml-kem-blocks", "--out", "out").stdout
    assert [row["warnings"] for row in rows_in(ringvp) if row["warnings"]] == []
    assert "warning" not in printed
    chips = {tuple(row["regions"]["decrypt"]["components"])[3:] for row in rows_in(ringvp)}
    blocks = ("polyram", "sampler", "multiplier")
    assert chips == {(), ("keccak",), blocks, (*blocks, "keccak")}
    printed = run_study(ringvp, 'regions = ["ringvp_keccak_f1600"]').stdout
    assert "no point finished a call of ringvp_keccak_f1600" in printed


@pytest.mark.parametrize(
    ("design", "warns"), [("ml-kem-768", True), ("software", True), ("ntt-256", False)]
)
def test_a_wider_bus_has_an_effect_or_a_warning(ringvp, design, warns):
    narrow, wide = (
        ringvp.report("compare", design, "--set", f"bus.width_bits={bits}")["rows"][0]
        for bits in (32, 256)
    )
    assert (narrow["regions"] == wide["regions"]) == warns
    assert ("has no effect" in str(wide["warnings"])) == warns
    assert "has no effect" not in str(narrow["warnings"])


@pytest.mark.parametrize("command", ["run", "compare"])
def test_a_period_gives_run_and_compare_a_study_s_average_power(ringvp, command):
    run_study(ringvp, "period_s = 0.25")
    expected = rows_in(ringvp)[0]["regions"]["decrypt"]["average_uw"]
    result, report = ringvp.with_report(command, "--period-s", 0.25)
    regions = report.get("rows", [report])[0]["regions"]
    assert regions["decrypt"]["average_uw"] == pytest.approx(expected, rel=1e-12)
    assert "average uW" in result.stdout + result.stderr
    assert "--period-s cannot be '0'" in ringvp(command, "--period-s", 0, status=2).stderr


def test_a_swept_key_that_is_also_an_objective_is_one_column_of_the_front(ringvp):
    text = 'minimize = ["clock.mhz", "decrypt.latency_us"]\n[sweep]\n"clock.mhz" = [25, 50]'
    lines = run_study(ringvp, text).stdout.splitlines()
    heading = next(line.split() for line in lines if line.startswith("design"))
    assert heading == ["design", "clock.mhz", "decrypt.latency_us"]
