"""The terminal, Markdown and CSV forms of a report."""

import csv
import io
import re
from html import unescape

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len
from sample_report import AWKWARD_NAMES, estimates, report_of, sample_report

from gamesim.reports.content import wording
from gamesim.reports.content.document import Finding, Plot, Section, Table
from gamesim.reports.content.text import one_line
from gamesim.reports.output.cells import columns_of, first_rows
from gamesim.reports.output.contents import WARNING
from gamesim.reports.output.markdown import markdown_text
from gamesim.reports.output.markdown_escapes import code_span, escaped
from gamesim.reports.output.spreadsheets import csv_bytes
from gamesim.reports.output.terminal import listing, terminal_text
from gamesim.reports.output.text_tables import text_table, wrapped

quick = settings(derandomize=True, deadline=None, max_examples=150)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def columns(frame, **formats):
    return columns_of(frame, Table("name", "Title", frame, formats=formats))


@pytest.mark.parametrize(
    "phrase, expected",
    [
        (wording.percent(0.2534, 0.249, 0.257), "25.3% (24.9% to 25.7%)"),
        (wording.points(0.012, -0.0001, 0.02), "+1.2 percentage points (+0.0 to +2.0)"),
        (wording.points(0.03, signed=False), "3.0 percentage points"),
        (wording.with_interval(1234.5, 1, float("inf"), ",.1f", "stars"), "1,234.5 stars (no interval)"),
        (wording.percent(float("nan")), "n/a"),
        (wording.number(-0.001), "0.00"),
        (wording.lineup(["a", "b", "b"]), "1 a and 2 b"),
        (wording.lineup(["a", "b", "c"]), "a, b and c"),
    ],
)
def test_phrases(phrase, expected):
    assert phrase == expected


@pytest.mark.parametrize("form", [terminal_text, markdown_text])
def test_verdicts_come_first_then_findings_then_tables_then_what_they_rest_on(form):
    text = form(sample_report())
    parts = [
        "2,000 games",
        "Turn order: Uneven",
        "Best player",
        "1. The first seat",
        "500 games",
        "gamesim tune",
    ]
    parts += ["2. planner wins", "3. A detail", "9.0% (8.0% to 10.0%)", "target =", "1 assumed"]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)
    assert "Changes" not in text and "first place" not in text


def test_each_game_has_its_five_weightiest_findings_and_every_warning():
    warnings = Section("cow", "Warnings", "", [Finding(f"Warning: {n}.", WARNING) for n in range(7)])
    cow, hen = (
        Section(game, "Cards", "", [Finding(f"{game}{n}.", 2 + n / 20 + lift) for n in range(11)])
        for game, lift in [("cow", 0), ("hen", 0.01)]
    )
    text = terminal_text(report_of(warnings, cow, hen))
    assert re.findall(r"\d\. (\w+)\.", text) == [
        f"{game}{n}" for game in ("cow", "hen") for n in range(10, 5, -1)
    ]
    assert (text.count("Warning: "), text.count("(6 more findings in the report)")) == (7, 2)


@pytest.mark.parametrize("form", [terminal_text, markdown_text])
@pytest.mark.parametrize(
    "game, command, has_other",
    [("ratto-zakko", "run", False), ("ratto-zakko", "audit", True), ("toy", "run", True)],
)
def test_the_main_job_keeps_to_the_tables_of_its_headline_plots(form, game, command, has_other):
    frame = pl.DataFrame({"n": [1]})
    headline = Plot("stars", "", "", print, headline=True)
    first = Section(game, "A", "", [Finding("Found.")], [Table("a", "Chief", frame, brief=frame)], [headline])
    other = Section(game, "B", "", tables=[Table("b", "Other", frame, brief=frame)])
    text = form(report_of(first, other, command=command))
    assert ("Other" in text) == has_other == (text.index("Found.") < text.index("Chief"))


@pytest.mark.parametrize("form", [terminal_text, markdown_text])
@pytest.mark.parametrize("rows, is_whole, said", [(12, False, True), (16, False, False), (4, True, False)])
def test_a_shortened_table_says_so(form, rows, is_whole, said):
    frame = pl.DataFrame({"n": range(16)})
    table = Table("sweep", "Sweep", frame, brief=frame.head(rows), brief_is_whole=is_whole)
    text = form(report_of(Section("toy", "A", "", tables=[table])))
    assert ("of 16 rows" in text) == ("12 of 16 rows; all are in toy/tables/sweep.csv" in text) == said


def test_people_see_words_and_seats_from_one_and_the_file_keeps_the_code():
    frame = pl.DataFrame(
        {"seat": [0, 1], "tier": ["one_star", "my_own"], "win_edge": [1, 2], "deals": [9, 9]}
    )
    table = Table("t", "", frame, headings={"win_edge": "Lead"}, labels={"tier": {"one_star": "1 star"}})
    columns = first_rows(Section("toy", "", ""), table, 10).columns
    shown = {column.heading: [cell.text for cell in column.cells] for column in columns}
    assert shown == {"Seat": ["1", "2"], "Tier": ["1 star", "my_own"], "Lead": ["1", "2"]}
    assert rows_of(table.frame)[:2] == [["seat", "tier", "win_edge", "deals"], ["0", "one_star", "1", "9"]]


def test_names_cannot_steer_the_terminal_or_overflow_it():
    names = [*AWKWARD_NAMES[1:], "\x1b[2Jclear\rline"]
    text = terminal_text(sample_report(names, " ".join(names)))
    assert "[bold red]loud[/]" in text and r"\x1b[2Jclear\rline" in text
    assert all(line.isprintable() and (cell_len(line) <= 80 or "Try: " in line) for line in text.split("\n"))


@quick
@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=12), st.integers(1, 90))
def test_any_table_fits_and_keeps_every_figure_whole(values, name_length):
    figures = {
        f"a_long_heading_{place}{end}": [value + shift]
        for place, value in enumerate(values)
        for end, shift in [("", 0), ("_low", -1), ("_high", 2)]
    }
    lines = text_table(columns(pl.DataFrame({"name": ["n" * name_length], **figures})), 78)
    assert max(map(len, lines)) <= 78
    assert all(f"{value:,} ({value - 1:,} to {value + 2:,})" in "\n".join(lines) for value in values)


def test_only_an_even_interval_is_shortened_to_plus_or_minus():
    frame = estimates(["even", "lopsided"], [0.5, 0.02]).with_columns(win_rate_high=pl.Series([0.51, 0.06]))
    [even, lopsided] = columns(frame, win_rate=".0%")[1].cells
    assert (even.plus_minus, lopsided.plus_minus, str(lopsided)) == ("±1%", "", "2% (1% to 6%)")


def test_a_line_does_not_break_inside_an_interval():
    assert wrapped("-8.2 points (-10.2 to -6.2)", 24) == ["-8.2 points", "(-10.2 to -6.2)"]


def test_a_listing_never_breaks_a_name():
    name = "restaurateur_edge." + "x" * 50
    frame = pl.DataFrame({"name": [name], "description": ["What it is"], "unit": ["share"]})
    assert listing(frame).split("\n")[0] == f"{name}  (share)"


@quick
@given(st.text("ab1 \n\\`*_[]()<>&#!|~$@:/.-+=;w", min_size=1).filter(str.strip))
def test_markdown_shows_any_text_letter_for_letter(text):
    html = MARKDOWN.render(f"- {escaped(text)}").replace("<!---->", "")
    inside = re.fullmatch(r"<ul>\n<li>([^<]*)</li>\n</ul>\n", html)
    assert inside and unescape(inside[1]) == one_line(text)
    code = re.fullmatch(r"<p>Try <code>([^<]*)</code></p>\n", MARKDOWN.render(f"Try {code_span(text)}"))
    assert code and unescape(code[1]) == one_line(text)


def test_the_summary_keeps_its_shape_with_awkward_names():
    html = MARKDOWN.render(markdown_text(sample_report(AWKWARD_NAMES, " ".join(AWKWARD_NAMES))))
    cells = re.findall(r'<td style="text-align:left">(.*)</td>', html.replace("<!---->", ""))
    assert [unescape(cell) for cell in cells[:8]] == AWKWARD_NAMES
    assert not re.search("<(script|img|a)\\b", html)
    assert html.index("The first seat is favoured.") < html.index("wins 50.0%") < html.index("A detail.")


def rows_of(frame):
    return list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"))))


@pytest.mark.parametrize("kind", [pl.String, pl.Categorical])
def test_text_is_never_a_formula_and_numbers_stay_numbers(kind):
    names = pl.Series(["=1+1", " @SUM(A1)", "-2+3", "\t+A1", "-2", "Crème, brûlée"], dtype=kind)
    frame = pl.DataFrame({"=name": names, "change": [-1.5, 2, float("nan"), None, -2, 0]})
    assert rows_of(frame) == [
        ["'=name", "change"],
        ["'=1+1", "-1.5"],
        ["' @SUM(A1)", "2.0"],
        ["'-2+3", ""],
        ["'\t+A1", ""],
        ["-2", "-2.0"],
        ["Crème, brûlée", "0.0"],
    ]


def test_a_list_is_one_cell():
    assert rows_of(pl.DataFrame({"cards": [["=a", "b"]]})) == [["cards"], ["'=a, b"]]


def test_every_table_gets_a_file_of_its_own_inside_its_folder():
    tables = [Table(name, "", pl.DataFrame()) for name in ["../up", "a:b", "A/b", "stars"]]
    [toy, other] = report_of(*(Section(game, "", "", tables=tables) for game in ("toy", "other"))).sections
    assert [table.name for table in toy.tables] == ["_up", "a_b", "A_b_2", "stars"]
    assert other.tables[3].name == "stars"
