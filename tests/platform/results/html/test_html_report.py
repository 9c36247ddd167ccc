"""What the HTML report shows."""

import json
import subprocess

import pytest
from product import PROGRAM
from studies import SMALL, rows_in

pytestmark = pytest.mark.slow

REQUIRING = SMALL + '"sampler.lanes" = [1, 64]\n[require]\nfailure_per_bit = { max = 1e-9 }'


def report_of(command):
    printed = subprocess.check_output(["sh", "-c", f"./{command} --json -"], cwd=PROGRAM.parent)
    return json.loads(printed)


def test_the_plot_shows_the_front_on_the_chosen_axes(ringvp, studied):
    report = studied(REQUIRING)
    rows = rows_in(ringvp)
    front = [[r["area_ge"], r["regions"]["decrypt"]["energy_nj"]] for r in rows if r["pareto"]]
    assert front
    assert sum(report.plotted("Pareto front"), []) == pytest.approx(sum(sorted(front), []))
    report.choose(x="ring.q", y="encrypt.cycles")
    assert report.plotted("infeasible") == sorted(
        [row["settings"]["ring.q"], row["regions"]["encrypt"]["cycles"]]
        for row in rows
        if row["status"] == "ok" and not row["feasible"]
    )


def test_a_points_command_and_design_file_reproduce_it(ringvp, studied):
    report = studied(REQUIRING)
    report.filtered("approx-2 ring.q=1024 ring.n=64 sampler.lanes=64")
    report.rows.first.click()
    wanted = {"ring.n": 64, "ring.q": 1024, "sampler.lanes": 64}
    row = next(row for row in rows_in(ringvp) if row["settings"] == wanted)
    (ringvp.folder / "point.toml").write_text(report.text("#design-file"))
    assert ringvp.report("compare", "point.toml")["rows"][0]["regions"] == row["regions"]
    assert report_of(report.text("#command"))["rows"][0]["regions"] == row["regions"]

    expected = row["regions"]["decrypt"]["components"]
    lines = report.page.locator("#components tr").all()[1:]
    components = [line.locator("td").all_text_contents() for line in lines]
    assert {"cpu", "multiplier", "polyram"} <= {name for name, *_ in components}
    for name, _, energy, _, basis, _ in components:
        assert float(energy.replace(",", "")) == pytest.approx(
            expected[name]["energy_nj"], rel=0.05
        )
        assert basis == expected[name]["basis"]


def test_the_page_says_how_sure_a_figure_is(ringvp, compared):
    options = ["ntt-256", "--set", "energy.technology=osu018"]
    report = compared(*options)
    share = ringvp.report("compare", *options)["rows"][0]["regions"]["decrypt"]["estimated_share"]
    assert report.column("decrypt.estimated_share") == [f"{100 * share:.0f}%"]
    report.rows.first.click()
    lines = report.page.locator("#components tr").all()[1:]
    cells = [line.locator("td").all_text_contents() for line in lines]
    bounds = {name: bound for name, *_, bound in cells}
    assert (bounds["multiplier"], bounds["cpu"]) == ("5%", "15%")
    assert "%" not in bounds["ram"]


@pytest.mark.parametrize("workload", ["", 'until = "decrypt"'], ids=["compare", "run"])
def test_a_point_s_command_gives_its_average_power(ringvp, studied, workload):
    again = report_of(studied(f"period_s = 0.01\n{workload}").text("#command"))
    average_uw = again.get("rows", [again])[0]["regions"]["decrypt"]["average_uw"]
    assert average_uw == pytest.approx(rows_in(ringvp)[0]["regions"]["decrypt"]["average_uw"])


def test_compare_gives_the_same_page_and_names_stay_text(ringvp, compared):
    name = "<!--<script>{{data}}<img src=x onerror=alert(1)>&amp;"
    (ringvp.folder / f"{name}.toml").write_text('base = "approx-3"')
    report = compared(f"{name}.toml", "software")
    assert report.column("name") == [name, "software"]
    report.filtered(name)
    assert report.page.locator("img").count() == 0


def test_a_study_without_a_valid_point_still_has_a_page(studied):
    report = studied('minimize = ["area_ge"]\n[sweep]\n"sampler.lanes" = [512]')
    assert "more than ring.n" in report.text("#standing")
    assert report.page.locator("#design-file").count() == 0


def test_a_row_shows_what_it_misses_and_that_it_has_warnings(studied):
    report = studied('designs = ["ml-kem-512", "approx-3"]\n[require]\narea_ge = { min = 90000 }')
    assert report.column("unmet") == ["", "area_ge >= 90000"]
    assert report.column("warnings") == ["", "⚠ 2"]
    report.rows.last.click()
    assert report.text("#unmet") == "area_ge >= 90000" and "weak" in report.text("#warnings")


def test_the_shipped_study_of_ml_kem_opens_without_a_warning(ringvp, opened):
    ringvp("study", "ml-kem-blocks", "--out", "out")
    assert "never finished" not in opened("out/report.html").text("#detail")


def test_a_component_s_figure_is_a_column_and_an_axis(ringvp, studied):
    toggles, busy = (f"decrypt.components.multiplier.{name}" for name in ("toggles", "busy_cycles"))
    report = studied(f'minimize = ["{toggles}"]\n[require]\n"{busy}" = {{ min = 0 }}')
    multiplier = rows_in(ringvp)[0]["regions"]["decrypt"]["components"]["multiplier"]
    assert report.column(toggles) == [f"{multiplier['toggles']:,}"]
    assert report.plotted("Pareto front") == [[multiplier["busy_cycles"], multiplier["toggles"]]]


def test_rates_below_the_smallest_double_are_filtered_and_plotted_as_they_are(compared):
    report = compared("approx-3", "approx-2", "schoolbook")
    assert report.filtered("failure_per_message>1e-500 failure_per_message<1e-400") == ["approx-3"]
    assert (
        report.filtered("failure_per_message=0") == report.filtered("failure_per_bit<1e-500") == []
    )
    report.filtered("")
    report.choose(y="failure_per_message")
    assert sorted(y for _, y in report.plotted()) == pytest.approx([-407, -30, -2], abs=0.5)
    assert "1.0e-400" in report.chart("scales.y.ticks.map(tick => tick.label)")


def test_an_axis_of_sizes_does_not_start_below_zero(compared):
    report = compared("software", "approx-3", "ntt-256")
    report.choose(x="area_ge", y="area_ge")
    assert report.chart("scales.x.min") == report.chart("scales.y.min") == 0


def test_designs_with_different_operations_share_the_page(compared):
    options = ["--set=scheme.partition=software", "--set=keccak.rounds_per_cycle=1"]
    report = compared("ml-kem-512", "ml-dsa-44", *options)
    assert "–" not in report.column("keygen.energy_nj")
    report.filtered("ml-dsa")
    report.rows.first.click()
    assert report.page.locator("#region option").all_text_contents() == ["keygen", "sign", "verify"]
    report.page.select_option("#region", "sign")
    report.filtered("ml-kem")
    report.rows.first.click()
    assert report.page.input_value("#region") == "decrypt"
    assert "keccak" in report.text("#components")


def test_a_study_of_two_schemes_opens_on_axes_that_share_points(ringvp, studied):
    report = studied(
        'designs = ["ml-kem-512", "ml-dsa-44"]\n'
        'minimize = ["decrypt.cycles", "sign.cycles", "area_ge"]'
    )
    kem = rows_in(ringvp)[0]
    assert report.plotted("Pareto front") == [
        pytest.approx([kem["area_ge"], kem["regions"]["decrypt"]["cycles"]])
    ]
