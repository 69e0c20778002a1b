"""Every general command, on games that gamesim knows nothing about, in worker processes."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from own_game_helpers import PIG, as_notebook_cell, install, play, write

import gamesim
from gamesim.sim.runs import stored

FIRST = """
from gamesim import Player
class First(Player):
    caution = 1
    turns = []
    def choose(self, view, options, dice):
        self.turns.append(len(options))
        return options[len(self.turns) // 4 % len(options)]
"""


@dataclass
class Brought:
    game: Any
    strategy: Any
    #: The game as `balance.toml` names it.
    name: str
    setting: str = "target"


@pytest.fixture(scope="module", params=["file", "entry point", "notebook", "openspiel"])
def brought(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("brought")
    pig = Path(PIG).read_text().replace("setting(100,", "setting(6,")
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "file":
            game = write(folder / "pig.py", pig)
            yield Brought(game, write(folder / "bots.py", FIRST) + ":First", game)
        elif request.param == "entry point":
            write(folder / "installed_pig.py", pig)
            write(folder / "installed_bots.py", FIRST)
            points = (
                "[gamesim.games]\npig = installed_pig:Pig\n[gamesim.strategies]\nfirst = installed_bots:First"
            )
            install(folder, patch, points)
            yield Brought("pig", "first", "pig")
        elif request.param == "notebook":
            cell = as_notebook_cell(pig + FIRST)
            patch.setattr(sys.modules["__main__"], "Pig", cell["Pig"], raising=False)
            yield Brought(cell["Pig"], cell["First"](), "__main__:Pig")
        else:
            pytest.importorskip("pyspiel", reason="needs the openspiel extra")
            game = "openspiel:goofspiel(num_cards=6)"
            yield Brought(game, write(folder / "bots.py", FIRST), game, "num_cards")


@pytest.fixture
def options(tmp_path):
    return {"games": 24, "jobs": 2, "out": tmp_path / "results"}


def analysed(command, brought, options, **more):
    """The analysis without the plots, which take most of the time and are drawn once for each game."""
    result = command(brought.game, **{"strategy": brought.strategy, "report": False, **options, **more})
    return gamesim.load(result.folder)


def test_run_show_and_report(brought, options):
    table = [brought.strategy, "random"]
    result = gamesim.run(brought.game, strategy=table, **options)
    stored = result.table("players")
    alone = gamesim.run(
        brought.game, strategy=table, games=24, jobs=1, out=result.folder.parent / "b", report=False
    )
    assert stored.equals(alone.table("players"))
    assert gamesim.show(result.folder, 23).record["scores"] == stored.filter(game=23)["score"].to_list()
    page = result.folder / "report.html"
    page.unlink()
    assert gamesim.report(result.folder).findings == result.findings
    assert "Does the seat matter?" in page.read_text(encoding="utf-8")


def mean_decisions(brought, value):
    """Played straight through the game, with no runner and no statistics."""
    tables = play(brought.game, [brought.strategy], 24, set=[f"{brought.setting}={value}"])
    return pytest.approx(tables["games"]["decisions"].mean())


def test_compare(brought, options):
    result = analysed(gamesim.compare, brought, options, set=[f"{brought.setting}=3"])
    row = result.table("comparison").filter(measure="decisions").row(0, named=True)
    assert (row["a"], row["b"]) == (mean_decisions(brought, 6), mean_decisions(brought, 3))


def test_sweep(brought, options):
    result = analysed(gamesim.sweep, brought, options, vary=f"{brought.setting}=3..4", measure="decisions")
    assert result.table("sweep_overview")["decisions"].to_list() == [
        mean_decisions(brought, n) for n in (3, 4)
    ]


def test_tournament(brought, options):
    result = analysed(
        gamesim.tournament, brought, options, strategy=[brought.strategy, "random", "search:budget=2"]
    )
    assert set(result.table("ranking")["strategy"]) == {"First", "random", "search:budget=2"}


def test_audit(brought, options):
    result = analysed(gamesim.audit, brought, options, players=2)
    assert {"seat_balance", "closeness"} <= set(result.table_names)
    assert result.table("seat_balance")["strategy"][0] == "First"


def test_tune(brought, options):
    result = analysed(gamesim.tune, brought, options, vary=f"{brought.setting}=3..6", target="decisions=4")
    row = result.table("tuning").row(0, named=True)
    assert abs(row["after"] - 4) < abs(row["before"] - 4)


def test_check(brought, options, tmp_path):
    def status(limit):
        text = f'game = {json.dumps(brought.name)}\n[[limit]]\nmeasure = "decisions"\n{limit}\n'
        file = write(tmp_path / "balance.toml", text)
        return gamesim.check(
            file, strategy=brought.strategy, **options | {"games": 400, "report": False}
        ).exit_status

    assert (status("max = 500"), status("min = 500")) == (0, 1)


def test_a_notebook_games_own_measures_are_reported_without_its_code(tmp_path):
    pig = as_notebook_cell(Path(PIG).read_text())["Pig"]
    tuned = gamesim.tune(pig, vary="target=5..20", target="lost_turns=2", games=24, jobs=1, out=tmp_path)
    table = tuned.table("tuning")
    stored.played_here.clear()
    assert gamesim.load(tmp_path).table("tuning").equals(table)
