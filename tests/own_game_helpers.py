"""Helpers for tests of games and strategies that users bring."""

import textwrap
from pathlib import Path

from gamesim.sim.catalog import find_game
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import seat_strategies

EXAMPLES = Path(__file__).parents[1] / "examples"
PIG = str(EXAMPLES / "pig.py")
SEALED_BIDS = str(EXAMPLES / "sealed_bids.py")


def matchup_of(game, strategies=(), players=None, set=(), **more):
    found = find_game(game)
    seated, rotate = seat_strategies(found, players, strategies)
    matchup = Matchup(found, load_rules(found, None, set), seated, rotate=rotate, **more)
    found.check(matchup)
    return matchup


def play(game, strategies=(), games=20, **more):
    matchup = matchup_of(game, strategies, **more)
    return matchup.game.play(matchup, games if isinstance(games, range) else range(games))


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
    return str(path)


def install(folder, monkeypatch, entry_points):
    """Make `folder` look like a place where a package with these entry points is installed."""
    write(folder / "plug-1.0.dist-info" / "METADATA", "Metadata-Version: 2.1\nName: plug\nVersion: 1.0\n")
    write(folder / "plug-1.0.dist-info" / "entry_points.txt", entry_points)
    monkeypatch.syspath_prepend(folder)


def as_notebook_cell(source):
    """The names that a notebook cell with this source would define."""
    names = {"__name__": "__main__"}
    exec(compile(textwrap.dedent(source), "<cell>", "exec"), names)
    return names
