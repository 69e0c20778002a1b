"""The terminal, Markdown and CSV forms of a report."""

import csv
import io
import re
from dataclasses import replace
from html import unescape

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len
from sample_report import AWKWARD_NAMES, estimates, sample_report

from gamesim.reports.content import wording
from gamesim.reports.content.document import Finding, Section, Table
from gamesim.reports.content.text import one_line
from gamesim.reports.output.cells import columns_of
from gamesim.reports.output.contents import with_file_names
from gamesim.reports.output.markdown import escaped, markdown_text
from gamesim.reports.output.spreadsheets import csv_bytes
from gamesim.reports.output.terminal import listing, terminal_text
from gamesim.reports.output.text_tables import text_table, wrapped

quick = settings(derandomize=True, deadline=None, max_examples=150)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize(
    "phrase, expected",
    [
        (wording.percent(0.2534, 0.249, 0.257), "25.3% (24.9% to 25.7%)"),
        (wording.points(0.012, -0.0001, 0.02), "+1.2 points (+0.0 to +2.0)"),
        (wording.points(0.03, signed=False), "3.0 points"),
        (wording.with_interval(1234.5, 1, float("inf"), ",.1f", "stars"), "1,234.5 stars (no interval)"),
        (wording.percent(float("nan")), "n/a"),
        (wording.number(-0.001), "0.00"),
        (wording.lineup(["a", "b", "b"]), "1 a and 2 b"),
        (wording.lineup(["a", "b", "c"]), "a, b and c"),
    ],
)
def test_phrases(phrase, expected):
    assert phrase == expected


def test_the_terminal_gives_findings_then_tables_then_what_they_rest_on():
    text = terminal_text(sample_report())
    parts = ["2,000 games", "- planner wins", "- A detail", "9.0% (8.0% to 10.0%)", "target =", "1 assumed"]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)
    assert "Changes" not in text


def test_the_terminal_says_when_it_leaves_findings_out():
    section = Section("toy", "Cards", "", [Finding(f"Card {n}.") for n in range(11)])
    assert "(5 more findings in the report)" in terminal_text(replace(sample_report(), sections=[section]))


def test_names_cannot_steer_the_terminal_or_overflow_it():
    names = [*AWKWARD_NAMES[1:], "\x1b[2Jclear\rline"]
    text = terminal_text(sample_report(names, " ".join(names)))
    assert "[bold red]loud[/]" in text and r"\x1b[2Jclear\rline" in text
    assert all(line.isprintable() and cell_len(line) <= 80 for line in text.split("\n"))


@quick
@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=12), st.integers(1, 90))
def test_any_table_fits_and_keeps_every_figure_whole(values, name_length):
    figures = {
        f"a_long_heading_{place}{end}": [value + shift]
        for place, value in enumerate(values)
        for end, shift in [("", 0), ("_low", -1), ("_high", 2)]
    }
    lines = text_table(columns_of(pl.DataFrame({"name": ["n" * name_length], **figures}), {}), 78)
    assert max(map(len, lines)) <= 78
    assert all(f"{value:,} ({value - 1:,} to {value + 2:,})" in "\n".join(lines) for value in values)


def test_only_an_even_interval_is_shortened_to_plus_or_minus():
    frame = estimates(["even", "lopsided"], [0.5, 0.02]).with_columns(win_rate_high=pl.Series([0.51, 0.06]))
    [even, lopsided] = columns_of(frame, {"win_rate": ".0%"})[1].cells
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
    [toy, other] = with_file_names(
        [Section("toy", "", "", tables=tables), Section("other", "", "", tables=tables)]
    )
    assert [table.name for table in toy.tables] == ["_up", "a_b", "A_b_2", "stars"]
    assert other.tables[3].name == "stars"
