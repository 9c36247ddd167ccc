"""Moving about the HTML report, by keyboard and by mouse."""

import pytest
from studies import SMALL

pytestmark = pytest.mark.slow

LONG = '[sweep]\nring.n = 16\n"ring.q" = { from = 1000, to = 1129 }'


def test_tab_reaches_every_control_and_row_in_turn(compared):
    report = compared("signed", "approx-3", "software")
    stops = []
    while "copy-design-file" not in stops and len(stops) < 50:
        report.press("Tab")
        stops.append(report.focused())
    controls = ["x", "x-log", "y", "y-log", "colour", "show", "filter"]
    expected = [*controls, *report.headers(), 0, 1, 2, "region", "copy-command", "copy-design-file"]
    assert stops == expected


def test_the_keyboard_selects_ticks_and_copies(compared):
    report = compared("signed", "approx-3", "software")
    report.rows.first.focus()
    report.press("End", "ArrowUp", "Enter")
    assert (report.focused(), report.text("#detail h2")) == (1, "approx-3")
    report.press("ArrowDown", "Space", "ArrowRight", "Tab")
    for block in ("command", "design-file"):
        report.press("Tab", "Enter")
        report.page.wait_for_selector(f"#copy-{block}:text('Copied')")
        assert report.page.evaluate("navigator.clipboard.readText()") == report.text(f"#{block}")
    report.press("Escape")
    assert (report.focused(), report.text("#command")) == (2, "ringvp compare software")
    report.choose(show="ticked")
    assert report.column("name") == ["software"]


def test_a_sort_keeps_the_focus(studied):
    report = studied(SMALL)
    report.header("ring.q").focus()
    report.press("Enter")
    up = report.column("ring.q")
    report.press("Enter")
    assert up == report.column("ring.q")[::-1] == ["256"] * 4 + ["1024"] * 4 + ["7681"] * 4


def test_a_long_table_comes_a_page_at_a_time_and_each_starts_at_its_top(studied):
    report = studied(LONG)
    scroller = report.page.locator(".scroll:has(#rows)")

    def scrolled_back_by(button):
        assert scroller.evaluate("box => (box.scrollTop = 100, box.scrollTop)") == 100
        button.evaluate("button => button.focus({ preventScroll: true })")
        report.press("Enter")
        return scroller.evaluate("box => box.scrollTop") == 0

    first = report.column("ring.q")
    assert scrolled_back_by(report.page.locator("#next"))
    assert report.focused() == "previous"
    assert len(first) == 100
    assert first + report.column("ring.q") == [str(q) for q in range(1000, 1130)]
    assert scrolled_back_by(report.header("ring.q"))


def test_a_click_selects_the_nearest_point(studied):
    report = studied('[sweep]\nring.n = 16\n"ring.q" = [1000, 1004, 1008, 2000]')
    report.choose(x="ring.q", y="ring.n")
    for clicked, nearest in ((1004, 1004), (1008, 1008), (1000, 1000), (1004, 1004), (1980, 2000)):
        report.click_at(clicked, 16)
        assert f"ring.q={nearest}" in report.text("#detail p")


@pytest.mark.parametrize("width", [400, 900])
def test_a_narrow_window_shows_the_details_of_what_is_selected(compared, width):
    report = compared()
    report.page.set_viewport_size({"width": width, "height": 700})
    assert report.page.locator("#detail h2").bounding_box()["y"] < 680
    report.rows.nth(1).click()
    assert report.text("#detail h2") == "signed"
    assert 0 < report.page.locator("#detail h2").bounding_box()["y"] < 680


@pytest.mark.parametrize("way", ["back", "reload"])
def test_the_page_comes_back_as_it_was_left(compared, way):
    def seen():
        controls = [report.page.input_value(f"#{name}") for name in ("x", "show", "filter")]
        axis = report.chart("scales.x.options.title.text")
        return controls, axis, report.column("name"), report.plotted(), report.text("#detail h2")

    report = compared()
    report.choose(x="area_ge", show="feasible")
    report.filtered("approx")
    for _ in range(2):
        report.header("name").click()
    report.rows.first.click()
    before = seen()
    assert before[2] == ["approx-3", "approx-2", "approx-1"]
    if way == "back":
        report.page.goto("about:blank")
        report.page.go_back()
    else:
        report.page.reload()
    assert seen() == before
