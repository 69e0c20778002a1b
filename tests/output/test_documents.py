"""`gamesim report` with several runs, a title, notes or `--out`."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import gamesim
from gamesim.cli import app
from gamesim.reports.output.document_folder import LIST
from gamesim.reports.output.notes import notes_html, notes_markdown
from gamesim.reports.program.console import run_program

EXAMPLES = Path(__file__).parents[2] / "examples"
PERMISSIVE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
NOTES = "# Café\n\nWe *like* the “short” game.\n"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    home = tmp_path_factory.mktemp("runs")
    few = {"games": 6, "jobs": 1, "report": False}
    gamesim.run(EXAMPLES / "pig.py", set="target=10", out=home / "short/results", **few)
    gamesim.run(EXAMPLES / "sealed_bids.py", out=home / "bids", **few)
    gamesim.run(EXAMPLES / "pig.py", set="target=30", out=home / "long/results", **few)
    return home


@pytest.fixture(autouse=True)
def here(played, tmp_path, monkeypatch):
    shutil.copytree(played, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def contents(*folders):
    return {path: path.read_bytes() for each in folders for path in Path(each).rglob("*") if path.is_file()}


def test_runs_are_grouped_by_game_labelled_and_left_untouched(capsys):
    before = contents("short", "bids", "long")
    Path("notes.md").write_text(NOTES, "utf-8")
    words = ["report", "short/results", "bids", "long/results", "--title", "R&D <1>", "--notes", "notes.md"]
    assert run_program(app, words) == 0
    assert str(Path("report/report.html")) in capsys.readouterr().out
    assert contents("short", "bids", "long") == before
    page = Path("report/report.html").read_text("utf-8")
    runs = re.findall(r'class="quiet basis"><span class="tag">([^<]*)', page)
    assert [*dict.fromkeys(runs)] == ["short/results", "long/results", "bids"]
    assert (
        page.index("Pig: the evidence") < page.index('id="game-2"') < page.index("Sealed Bids: the evidence")
    )
    assert "<h1>R&amp;D &lt;1&gt;</h1>" in page and "<em>like</em>" in page
    summary = Path("report/summary.md").read_text("utf-8")
    assert "short/results: Changed: target = 10" in summary and "*like*" in summary


def test_each_runs_tables_keep_their_own_file_and_name():
    document = gamesim.report(["short/results", Path("long/results"), "short/results/run.json"], out="both")
    for name in ("short", "long"):
        own = gamesim.load(f"{name}/results").table("scores")
        assert document.table(f"{name}_results-scores").equals(own)
    assert {path.stem for path in Path("both").glob("pig/tables/*")} == set(document.table_names)
    assert len(document.table_names) == 2 * sum(
        len(each.tables) for each in gamesim.load("long/results").sections
    )
    assert document.exit_status == 0 and "| Seat |" in document._repr_markdown_()


@pytest.mark.parametrize("out", [None, "bids/../bids"])
def test_one_run_takes_its_title_in_its_own_folder(out):
    result = gamesim.report(["bids"], title="Third draft", out=out)
    assert "<h1>Third draft</h1>" in Path("bids/report.html").read_text("utf-8")
    assert result.table("games").height == 6 and not Path("report").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notes_saved_on_windows_read_the_same(encoding, monkeypatch):
    monkeypatch.setattr("gamesim.reports.commands.report.report_files", lambda _: [])
    Path("notes.md").write_text(NOTES, encoding, newline="\r\n")
    html = notes_html(gamesim.report("bids", notes="notes.md", out="sent")._report.notes)
    assert html == "<h2>Café</h2>\n<p>We <em>like</em> the “short” game.</p>\n"


@pytest.mark.parametrize(
    "mine, options, message",
    [
        ("sent/summary.md", {"out": "sent"}, "in the way"),
        ("sent/sealed-bids/tables/scores.csv", {"out": "sent"}, "in the way"),
        ("sent", {"out": "sent"}, "is a file"),
        ("other", {"out": "long/results"}, "holds a run"),
        ("other", {"notes": "missing.md"}, "no such file"),
    ],
)
def test_a_refusal_changes_nothing(mine, options, message):
    Path(mine).parent.mkdir(parents=True, exist_ok=True)
    Path(mine).write_text("mine")
    before = contents(".")
    with pytest.raises(gamesim.InputError, match=message):
        gamesim.report("bids", **options)
    assert contents(".") == before


def test_a_new_document_replaces_the_old_and_keeps_what_the_user_wrote():
    gamesim.report("short/results", out="sent")
    for name in ("summary.md", "letter.txt", "pig/tables/scores.csv"):
        Path("sent", name).write_text("mine")
    gamesim.report("bids", out="sent")
    kept = {path.as_posix() for path, content in contents("sent").items() if content == b"mine"}
    assert kept == {"sent/summary-edited.md", "sent/letter.txt", "sent/pig/tables/scores.csv"}
    assert len(contents("sent/pig")) == 1 and "Sealed Bids" in Path("sent/summary.md").read_text("utf-8")


def test_a_newer_documents_folder_is_refused():
    Path(LIST).write_text(json.dumps({"format": 2}))
    with pytest.raises(gamesim.InputError, match="newer gamesim"):
        gamesim.report("bids", out=".")


def test_the_summary_keeps_the_notes_as_the_page_shows_them():
    notes = (
        "# Plan\n\nA **bold** `a|b` and [rules](https://example.com/a_b).\n\n3. one\n   - inner\n4. two\n\n"
        "> quoted\n\n```\n<b>code</b>\n```\n\n| a | b |\n|---|---|\n| 1 | `x\\|y` |\n"
    )

    def bare(html):
        return re.sub(r"</?p>|\n", "", html)

    assert bare(PERMISSIVE.render(notes_markdown(notes))) == bare(notes_html(notes))


PIECES = [
    "<img src=x>",
    "![a](https://example.com/a.png)",
    "[a](javascript:b)",
    "[a]",
    "(data:,a)",
    "<script>",
]
PIECES += [
    "`",
    "```",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "    ",
    "|",
    "|-|",
    "*",
    "\\",
    "!",
    "&lt;",
    "[b](https://b.example)",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_notes_fetch_or_run_anything(notes):
    for html in (notes_html(notes), PERMISSIVE.render(notes_markdown(notes))):
        assert not re.search("<(img|script)", html)
        assert all(unescape(link).startswith("https://") for link in re.findall('<a href="([^"]*)', html))
