"""`Result`, `load` and `report`."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

import gamesim
from gamesim.reports.commands import run as run_module
from gamesim.reports.experiments.playing import make_matchup
from gamesim.reports.result import Analysis
from gamesim.sim.runs import Trial, open_run

EXAMPLES = Path(__file__).parents[2] / "examples"
PIG = EXAMPLES / "pig.py"


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return gamesim.run(PIG, games=30, set="target=20", jobs=1, out=tmp_path_factory.mktemp("pig"))


def report_files(folder):
    kinds = (".csv", ".png", ".md", ".html")
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.suffix in kinds}


def test_report_tables_agree_with_the_raw_rows_and_the_csv(result):
    players = result.table("Players")
    assert players.height == 60
    assert result.table("scores")["value"][0] == pytest.approx(players["score"].mean())
    assert pl.read_csv(result.folder / "pig/tables/scores.csv").equals(result.table("scores"))
    assert {path.stem for path in result.folder.glob("pig/plots/*.png")} == set(result.plot_names)


def test_it_prints_its_findings_the_changed_rules_and_where_the_files_are(result):
    text = " ".join(str(result).split())
    assert all(
        part in text for part in [result.findings[0], "target = 20", str(result.folder / "report.html")]
    )


def test_the_result_and_its_plots_display_in_a_notebook(result):
    display = DisplayFormatter().format
    assert "| Seat |" in display(result)[0]["text/markdown"]
    assert "image/png" in display(result.plot(result.plot_names[0]))[0]


def test_a_plot_goes_on_the_axes_that_it_is_given(result):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert result.plot(result.plot_names[0], ax=right) is figure
    assert right.has_data() and right.get_title() and not left.has_data()


def test_a_wrong_name_lists_the_right_ones(result):
    with pytest.raises(gamesim.InputError, match="Did you mean 'scores'.*players"):
        result.table("scorse")
    with pytest.raises(gamesim.InputError, match=result.plot_names[-1]):
        result.plot("nothing")
    with pytest.raises(gamesim.InputError, match="game='pig'"):
        result.table("players", game="cow")


def test_report_builds_the_same_files_from_stored_results(result, tmp_path):
    copy = Path(shutil.copytree(result.folder, tmp_path / "copy"))
    for path in report_files(copy):
        (copy / path).unlink()
    assert gamesim.load(copy).findings == result.findings
    assert report_files(copy) == {}
    gamesim.report(copy)
    assert report_files(copy) == report_files(result.folder)


def test_without_a_report_nothing_is_analysed_until_asked(tmp_path, monkeypatch):
    monkeypatch.setattr(run_module, "ANALYSIS", Analysis(None))
    result = gamesim.run(PIG, games=3, jobs=1, out=tmp_path, report=False)
    assert "gamesim report" in str(result) and result.exit_status == 0
    assert result.table("games").height == 3
    assert report_files(tmp_path) == {}


def test_two_games_and_variants_are_told_apart(tmp_path):
    pig, bids = (make_matchup(EXAMPLES / file, {}) for file in ("pig.py", "sealed_bids.py"))
    with open_run(tmp_path, jobs=1) as run:
        run.play([Trial(pig, 2), Trial(pig, 3, "other"), Trial(bids, 4)])
    result = gamesim.load(tmp_path)
    with pytest.raises(gamesim.InputError, match="game='pig' or game='sealed-bids'"):
        result.table("games")
    chosen = [("pig", None), ("pig", "other"), ("Sealed Bids", None)]
    assert [result.table("games", game, variant).height for game, variant in chosen] == [2, 3, 4]


def test_a_sweep_notes_only_the_changes_that_every_variant_has(tmp_path):
    result = gamesim.sweep(PIG, "target=10,20", set="sides=4", games=3, jobs=1, out=tmp_path)
    assert "Note: Played with sides = 4.\n" in str(result)
    assert result.table("games")["variant"].n_unique() >= 2


def test_a_partial_run_is_never_reported(tmp_path):
    gamesim.run(PIG, games=3, jobs=1, out=tmp_path, report=False)
    manifest = tmp_path / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"complete": False}))
    partial = gamesim.load(tmp_path)
    assert "incomplete" in str(partial) and "--resume" in str(partial)
    for ask in (lambda: partial.findings, lambda: partial.table("players"), lambda: gamesim.report(tmp_path)):
        with pytest.raises(gamesim.InputError, match="incomplete"):
            ask()
    assert report_files(tmp_path) == {}
