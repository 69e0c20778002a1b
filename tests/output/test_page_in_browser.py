"""report.html, opened in Chromium."""

import shutil

import pytest
from sample_report import AWKWARD_NAMES, sample_report

from gamesim.reports.output.figures import figure_of, png_bytes
from gamesim.reports.output.page import page_html

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright drives the browser")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")

AWKWARD_TEXT = " ".join(AWKWARD_NAMES)
PHONE = {"width": 360, "height": 740}
A4_INSIDE_MARGINS = {"width": 718, "height": 1000}


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    report = sample_report(AWKWARD_NAMES, AWKWARD_TEXT)
    picture = png_bytes(figure_of(report.sections[0].plots[0], ""))
    file = tmp_path_factory.mktemp("page") / "report.html"
    file.write_text(page_html(report, {("toy", "wins"): picture}), "utf-8")
    return file.as_uri()


@pytest.fixture
def page(browser, address):
    page = browser.new_page(offline=True)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto(address)
    yield page
    page.close()
    assert (requests, complaints) == ([address], [])


def table_named(page, title):
    return page.locator("details", has=page.locator("summary", has_text=title))


def test_it_opens_with_the_most_important_finding_and_its_basis(page):
    assert page.locator("h2").first.inner_text() == "Findings"
    first = page.locator(".findings li").first.inner_text()
    assert first.splitlines() == ["The first seat is favoured.", "Seats · 500 games, 2 players, all random"]


def test_plots_are_inside_the_page_and_described(page):
    assert page.locator("img").evaluate("picture => picture.naturalWidth") > 900
    assert f"Bars for {AWKWARD_TEXT}." in page.locator("img").get_attribute("alt")


def test_a_long_table_unfolds_and_sorts_by_number_with_blanks_last(page):
    table = table_named(page, "Changes")
    assert not table.locator("table").is_visible()
    table.locator("summary").click()
    rising = [f"{value}.00" for value in range(-74, 11, 3)]
    table.get_by_role("button", name="Change").click()
    assert table.locator("td:nth-child(2)").all_inner_texts() == [*rising, ""]
    page.keyboard.press("Enter")
    assert table.locator("td:nth-child(2)").all_inner_texts() == [*reversed(rising), ""]
    assert table.locator("th[aria-sort=descending]").inner_text() == "Change"


def test_names_stay_text(page):
    assert table_named(page, "Wins of").locator("td:first-child").all_inner_texts() == AWKWARD_NAMES
    assert page.title() == "Toy: gamesim run"
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 1)
    assert page.locator("pre").inner_text().endswith(AWKWARD_TEXT)


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size(PHONE)
    table_named(page, "Changes").locator("summary").click()
    page.locator("img").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_in_print_tables_are_unfolded_and_fit_the_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size(A4_INSIDE_MARGINS)
    assert page.locator("details:not([open])").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_INSIDE_MARGINS["width"]
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("details:not([open])").count() == 1
