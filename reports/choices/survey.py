"""A few games at random show what a game's options are like, before any are stored."""

from collections import Counter
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from io import StringIO
from typing import Any, get_args

from ...sim.errors import InputError, PlayError
from ...sim.protocol import ChoiceStudy, Grouping, Matchup
from ...sim.steps import StepGame
from ...sim.steps.choice_names import choice_names
from ...sim.steps.playthrough import Playthrough
from ...sim.steps.reading import checked_options
from ...sim.watching import TimeLimit, watching
from ...strategies.general import Random

#: Past this many choices that name no card, options are grouped more coarsely.
MOST_CHOICES = 150
_GAMES, _DECISIONS = 100, 6000


@dataclass(frozen=True)
class Survey:
    #: Each option's text, with how often it was on offer.
    texts: Counter[str]
    grouping: Grouping
    decisions_per_game: float


def survey(table: Matchup, limit: TimeLimit | None = None) -> Survey:
    """What random players are offered. A fault in the game is left for the run to report."""
    game = table.game
    if not isinstance(game, StepGame):
        raise InputError(
            f"{game.title} does not list its options, so its choices cannot be counted. "
            "That takes a game written as a gamesim.State."
        )
    names, texts = choice_names(table.rules), Counter[str]()
    at_random = replace(table, strategies=(Random(),) * table.seats, by_team=False, seed=0, choices=None)

    class Noting(Playthrough):
        def _decide(self, seat: int, options: Any = None) -> Any:
            options = checked_options(self.state.options(seat), seat)
            texts.update(map(names.text, options))
            return super()._decide(seat, options)

    games = decisions = 0
    with watching(limit or TimeLimit()), redirect_stdout(StringIO()), suppress(PlayError):
        while games < _GAMES and decisions < _DECISIONS:
            played = Noting(game.state_class, at_random, games)
            played.finish()
            games, decisions = games + 1, decisions + played.decisions

    def is_few_enough(grouping: Grouping) -> bool:
        choices = {choice for text in texts for choice in names.choices(text, grouping) if not choice.card}
        return len(choices) <= MOST_CHOICES

    *finer, coarsest = get_args(Grouping)
    return Survey(texts, next(filter(is_few_enough, finer), coarsest), max(decisions / max(games, 1), 1))


def counting(table: Matchup) -> Matchup:
    """The same games, with the table `offers`."""
    return replace(table, choices=ChoiceStudy(survey(table).grouping, counted=True))
