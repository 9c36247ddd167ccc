"""The HTML report's filter."""

import pytest
from studies import SMALL, rows_in

pytestmark = pytest.mark.slow


def test_numbers_are_read_as_the_table_prints_them(ringvp, compared):
    report = compared()
    rows = ringvp.report("compare")["rows"]
    small = [row["name"] for row in rows if row["area_ge"] < 90_000]
    assert 5 < len(small) < 15
    for number in ("90000", "90,000", "90k", "90K", "0.09M", "9e4", "90_000", " 90,000.0"):
        assert report.filtered(f"area_ge<{number}") == small, number
    assert report.filtered("AREA_GE > 1M") == ["fft-256", "fft-512"]
    (printed,) = report.filtered("name=schoolbook", "area_ge")
    assert report.filtered(f"area_ge={printed}") == ["schoolbook"]
    assert report.text("#filter-note") == ""


def test_a_term_that_is_not_understood_is_explained_and_left_out(compared):
    report = compared("signed", "approx-3")
    for term, explanation in [
        ("area<5", "no column “area”; try area_ge"),
        ("area_ge<sixty", "“sixty” is not a number"),
        ("area_ge<60,00", "“60,00” is not a number"),
        ("area_ge<0,500", "“0,500” is not a number"),
        ("area_ge<", "a comparison looks like"),
        ("area_ge=<5", "a comparison looks like"),
        ("basis<5", "basis is no number"),
        ("standing=best", "a standing is one of"),
    ]:
        assert report.filtered(f"approx {term}") == ["approx-3"], term
        assert explanation in report.text("#filter-note")
    assert report.filtered("aprox") == [] and "“aprox”" in report.text("#filter-note")


def test_a_standing_matches_only_itself(ringvp, studied):
    report = studied(SMALL + '"sampler.lanes" = [1, 64]\n[require]\nring.q = { max = 1024 }')
    feasible = report.filtered("feasible", "standing")
    assert set(feasible) == {"front", "feasible"}
    assert len(feasible) == sum(row["feasible"] for row in rows_in(ringvp))
    assert set(report.filtered("infeasible", "standing")) == {"infeasible"}
    assert report.filtered("approx-3 ring.q >= 1024 ring.n=64") == ["approx-3"] * 4
    report.filtered("")
    report.choose(show="invalid or failed")
    assert report.column("standing") == ["invalid"] * 6


def test_three_chosen_designs_can_be_shown_together(compared):
    report = compared()
    three = ["signed", "ntt-256", "software"]
    for text in ("name=signed|ntt-256|software", "name = signed, ntt-256, software"):
        assert report.filtered(text) == three
    assert report.filtered("schoolbook | ntt or area_ge>2M") == ["schoolbook", "fft-512", "ntt-256"]
    assert report.filtered("ring.q!=7681|3329 fft") == ["fft-512"]
    names = report.filtered("")
    for name in three:
        report.rows.nth(names.index(name)).get_by_role("checkbox").check()
    report.choose(show="ticked")
    assert report.column("name") == three and len(report.plotted()) == 3
