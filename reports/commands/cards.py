"""`gamesim cards`: which cards are too strong, and which are dead?"""

from typing import Any, Unpack

from ...sim.catalog import find_game
from ..analyses.catalog import analyses_of
from ..experiments.playing import PlayOptions
from ..result import Analysis, Result, finish


def cards(game: Any = None, **play: Unpack[PlayOptions]) -> Result:
    """Report how often each choice of `game` is taken, and what a player loses without it.

    `games` is for each choice. The players are `learned` unless `strategy` names others.

    Without `game`, deal Critter Kitchen's cards at random, and report what each does to stars and to who
    wins. `games` is then for each experiment: the rules as given, no critic, and restaurateurs. Gifts of
    zous-chefs get twice as many.
    """
    analyses = analyses_of(find_game("critter-kitchen" if game is None else game))
    return finish(analyses.play_cards(game, play))


ANALYSIS = Analysis(
    lambda stored: analyses_of(stored.main().game).card_sections(stored),
    own_files=lambda stored: analyses_of(stored.main().game).card_files(stored),
)
