"""For the commands that store no games: a few games, played at once, show what kind of table it is."""

from contextlib import redirect_stdout, suppress
from dataclasses import replace
from io import StringIO

import polars as pl

from ...sim.errors import PlayError
from ...sim.protocol import Matchup
from ...sim.steps import Player
from ..measures import Registry, Sides, registry
from ..measures.sides import declared_sides, sides_in
from .playing import searches

_GAMES, _SEARCHED_GAMES = 100, 4


def sampled_sides(matchup: Matchup) -> Sides:
    """What a few games show. Of a game that fails in them, only what it declares."""

    def players() -> pl.LazyFrame:
        games = _SEARCHED_GAMES if any(map(searches, matchup.strategies)) else _GAMES
        # A strategy that has yet to be trained cannot play.
        seated = tuple(Player() if each._needs_file else each for each in matchup.strategies)
        return matchup.game.play(replace(matchup, strategies=seated), range(games))["players"].lazy()

    with suppress(PlayError), redirect_stdout(StringIO()):
        return sides_in(matchup.game, matchup.seats, players)
    return declared_sides(matchup.game, matchup.seats)


def sampled_measures(matchup: Matchup) -> Registry:
    """The registry, with the teams and factions that a few games show."""
    labels = [strategy.label for strategy in matchup.strategies]
    return registry(
        matchup.game, matchup.rules, matchup.seats, labels, matchup.rotate, sampled_sides(matchup)
    )
