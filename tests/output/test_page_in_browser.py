"""report.html, opened in Chromium."""

import shutil
from contextlib import contextmanager
from dataclasses import replace

import pytest
from sample_report import AWKWARD_NAMES, sample_report

import gamesim
from gamesim.reports.output.files import PAGE, report_files

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright drives the browser")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")

AWKWARD_TEXT = " ".join(AWKWARD_NAMES)
NOTES = """**Bold** <b>raw</b> <script>alert(1)</script> ![box](https://example.com/box.png)

[rules](https://example.com/rules) [run](javascript:alert(1)) [near](other.html)"""
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
A4_INSIDE_MARGINS = {"width": 688, "height": 1000}


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture(scope="module")
def sample_file(tmp_path_factory):
    report = replace(sample_report(AWKWARD_NAMES, AWKWARD_TEXT), own_title=AWKWARD_NAMES[0], notes=NOTES)
    file = tmp_path_factory.mktemp("page") / PAGE
    file.write_bytes(dict(report_files(report))[PAGE])
    return file


@pytest.fixture(scope="module")
def main_job_file(tmp_path_factory):
    return gamesim.run(games=100, jobs=1, out=tmp_path_factory.mktemp("main")).folder / PAGE


@contextmanager
def opened(browser, file):
    """The page, which must ask for no other file and give the browser nothing to complain of."""
    page = browser.new_page(offline=True, viewport=DESKTOP)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto(file.as_uri())
    yield page
    page.close()
    assert (requests, complaints) == ([file.as_uri()], [])


@pytest.fixture
def page(browser, sample_file):
    with opened(browser, sample_file) as page:
        yield page


@pytest.fixture
def main_job(browser, main_job_file):
    with opened(browser, main_job_file) as page:
        yield page


@pytest.fixture(params=["page", "main_job"])
def each_page(request):
    return request.getfixturevalue(request.param)


def table_named(page, title):
    return page.locator("details.table", has=page.locator("summary", has_text=title))


def boxes(locator):
    return locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def test_it_opens_with_verdicts_and_then_findings_with_their_commands(page):
    first = page.locator(".verdict").first
    assert " ".join(first.text_content().split()).startswith(
        "Turn order Problem: Uneven 4.1 percentage points"
    )
    assert first.locator("svg").is_visible()
    assert page.locator(".findings li").first.locator("p, code").all_text_contents() == [
        "The first seat is favoured.",
        f"gamesim tune toy.py --strategy {AWKWARD_TEXT}",
        "Seats · 500 games, 2 players, all random",
    ]
    assert not page.get_by_text("is a first place").is_visible()


def test_the_main_jobs_first_screen_has_both_games_apart_with_verdicts_and_three_plots(main_job):
    kitchen, ratto = main_job.locator(".overview").all()
    assert main_job.locator(".overview h2").all_inner_texts() == ["Critter Kitchen", "Ratto Zakko"]
    for game, plots in [(kitchen, 2), (ratto, 1)]:
        verdicts, pictures = boxes(game.locator(".verdict")), boxes(game.locator("img"))
        assert (
            len(verdicts) >= 3 and len(pictures) == plots and 1 <= game.locator(".findings li").count() <= 5
        )
        assert max(box["bottom"] for box in verdicts) < min(box["top"] for box in pictures)
        assert all(box["bottom"] <= DESKTOP["height"] and box["width"] >= 350 for box in pictures)
    assert boxes(kitchen)[0]["right"] <= boxes(ratto)[0]["left"]


def test_every_link_inside_the_page_has_one_target(each_page):
    targets = each_page.locator("a[href^='#']").evaluate_all("all => all.map(link => link.hash)")
    assert len(targets) > 5 and all(each_page.locator(target).count() == 1 for target in set(targets))


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_verdict_leads_to_its_evidence(page, size):
    page.set_viewport_size(size)
    page.locator(".verdict", has_text="Turn order").click()
    heading = page.locator(":target h3")
    assert heading.inner_text() == "Seats" and 0 <= boxes(heading)[0]["top"] < size["height"] / 2


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_plots_load_and_their_text_is_hardly_shrunk(each_page, size):
    each_page.set_viewport_size(size)
    each_page.wait_for_function(
        "() => [...document.querySelectorAll('.plot img, .headlines img')]"
        ".every(one => one.naturalWidth && one.width / one.naturalWidth >= 0.75)",
        timeout=10_000,
    )
    assert each_page.locator("img").count() and each_page.locator("img:not([alt]), img[alt='']").count() == 0


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_long_table_unfolds_and_sorts_by_number_with_blanks_last(page, size):
    page.set_viewport_size(size)
    table = table_named(page, "Changes")
    assert not table.locator("table").is_visible()
    table.locator("summary").click()
    rising = [f"{value}.00" for value in range(-74, 11, 3)]
    table.get_by_role("button", name="Change").click()
    assert table.locator("td:nth-child(2)").all_inner_texts() == [*rising, ""]
    page.keyboard.press("Enter")
    assert table.locator("td:nth-child(2)").all_inner_texts() == [*reversed(rising), ""]
    assert table.locator("th[aria-sort=descending]").inner_text() == "Change"


def test_names_titles_and_notes_stay_text(page):
    assert table_named(page, "Wins of").locator("td:first-child").all_inner_texts() == AWKWARD_NAMES
    assert page.title() == page.locator("h1").inner_text() == AWKWARD_NAMES[0]
    assert (page.locator("script").count(), page.locator("img:not([src^='data:'])").count()) == (1, 0)
    assert page.locator("pre").inner_text().endswith(AWKWARD_TEXT)
    notes = page.locator("#notes")
    assert notes.locator("p").first.inner_text() == "Bold <b>raw</b> <script>alert(1)</script> [picture: box]"
    assert notes.locator("strong, a").all_inner_texts() == ["Bold", "rules"]


@pytest.mark.parametrize("width", [320, PHONE["width"], 768, 1100, DESKTOP["width"]])
def test_nothing_overflows(each_page, width):
    each_page.set_viewport_size({"width": width, "height": 800})
    each_page.locator("details").evaluate_all("all => all.forEach(part => part.open = true)")
    assert each_page.evaluate("document.documentElement.scrollWidth") <= width
    spills = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert each_page.locator(".verdict a, .findings li").evaluate_all(spills) == 0


def on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size(A4_INSIDE_MARGINS)


def test_in_print_everything_fits_the_paper(each_page):
    on_paper(each_page)
    edges = [box["right"] for box in boxes(each_page.locator("table, img, .verdict"))]
    assert max(edges) <= A4_INSIDE_MARGINS["width"]


def test_in_print_folded_parts_open_and_a_wide_table_comes_in_pieces(page):
    on_paper(page)
    assert page.locator("details:not([open])").count() == 0
    pieces = [
        each.locator("th").all_inner_texts() for each in table_named(page, "Wide").locator(".paper").all()
    ]
    assert len(pieces) > 1 and all(piece[0] == "Name" for piece in pieces)
    assert [name for piece in pieces for name in piece[1:]] == [f"Figure number {n}" for n in range(24)]
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".table:not([open])").count() == 1 and page.locator(".paper").count() == 0
