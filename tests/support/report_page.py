"""What a reader sees of an HTML report, and does to it."""

CHART = 'Chart.getChart("scatter")'


class ReportPage:
    def __init__(self, page):
        self.page = page
        self.rows = page.locator("#rows tbody tr")

    def text(self, selector):
        return self.page.text_content(selector)

    def headers(self):
        return self.page.locator("#rows th").all_text_contents()

    def header(self, name):
        return self.page.locator("#rows th button").nth(self.headers().index(name))

    def column(self, name):
        position = self.headers().index(name) + 1
        return self.page.locator(f"#rows td:nth-child({position})").all_text_contents()

    def filtered(self, text, column="name"):
        self.page.fill("#filter", text)
        return self.column(column)

    def choose(self, **choices):
        for name, value in choices.items():
            self.page.select_option(f"#{name}", value)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def focused(self):
        """A row's number, or else an element's id or text."""
        script = "(e => e.sectionRowIndex ?? (e.id || e.textContent))(document.activeElement)"
        return self.page.evaluate(script)

    def chart(self, expression):
        return self.page.evaluate(f"{CHART}.{expression}")

    def plotted(self, label=None):
        """The points of the set with that label, or of every set that has one."""
        sets = self.chart("data.datasets.map(s => [s.label, s.data.map(p => [p.x, p.y])])")
        wanted = (points for name, points in sets if name == label or (label is None and name))
        return sorted(point for points in wanted for point in points)

    def click_at(self, x, y):
        """At a point of the plot, by its values."""
        across, up = (
            self.chart(f"scales.{a}.getPixelForValue({v})") for a, v in (("x", x), ("y", y))
        )
        self.page.click("#scatter", position={"x": across, "y": up})
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
