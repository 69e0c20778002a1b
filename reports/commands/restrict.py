"""`gamesim restrict`: what is each part of the game worth?"""

from collections.abc import Sequence
from typing import Any, Unpack

from ...sim.catalog import find_game
from ..analyses.catalog import analyses_of
from ..experiments.playing import PlayOptions, as_list
from ..result import Analysis, Result, finish


def restrict(game: Any = None, without: str | Sequence[str] = (), **play: Unpack[PlayOptions]) -> Result:
    """Forbid one player one thing at a time, and report what that costs against equals.

    Each of `without` forbids the options that hold its words. Without `game`, it is one of Critter Kitchen's
    parts. `games` is for each restriction. The restricted player meets each deal from every seat.
    """
    analyses = analyses_of(find_game("critter-kitchen" if game is None else game))
    return finish(analyses.play_restricted(game, as_list(without), play))


ANALYSIS = Analysis(lambda stored: analyses_of(stored.main().game).restricted_sections(stored))
