"""Reports in headless Chromium, driven by real keys and clicks."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from report_page import ReportPage
from studies import run_study


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a file of the test's folder. Anything on the browser's console fails the test."""
    complaints = []
    window = {"viewport": {"width": 1500, "height": 1100}}
    with browser.new_context(
        permissions=["clipboard-read", "clipboard-write"], **window
    ) as context:
        context.set_default_timeout(10_000)
        page = context.new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))

        def open_file(name):
            page.goto((tmp_path / name).as_uri())
            return ReportPage(page)

        yield open_file
    assert complaints == []


@pytest.fixture
def studied(ringvp, opened):
    def study(text):
        run_study(ringvp, text)
        return opened("out/report.html")

    return study


@pytest.fixture
def compared(ringvp, opened):
    def compare(*designs):
        ringvp("compare", *designs, "--html", "page.html")
        return opened("page.html")

    return compare
