"""A few games at random show what a game's options are like, before any are stored."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from io import StringIO
from typing import Any, get_args

from ..errors import InputError, PlayError, unknown
from ..names import find_name
from ..protocol import ChoiceStudy, Game, Grouping, Matchup
from ..watching import read_time_limit, watching
from .choice_names import Choice, ChoiceNames, choice_names
from .game import StepGame
from .player import Player
from .playthrough import Playthrough
from .reading import checked_options

#: Past this many choices that name no card, options are grouped more coarsely.
MOST_CHOICES = 150
_GAMES, _DECISIONS = 100, 6000
#: A name that the survey has not met is looked for in so many times the games, before it is refused.
_LONGER_LOOK = 10


@dataclass(frozen=True)
class Survey:
    names: ChoiceNames
    #: Of each option that was met.
    texts: Sequence[str]
    decisions_per_game: float
    #: Whether a game failed, and so cut the survey short. The run will say why.
    failed: bool

    @property
    def grouping(self) -> Grouping:
        """The finest that gives few enough choices."""
        *finer, coarsest = get_args(Grouping)
        few = (each for each in finer if sum(not one.card for one in self.choices(each)) <= MOST_CHOICES)
        return next(few, coarsest)

    def choices(self, grouping: Grouping, holding: str | None = None) -> list[Choice]:
        """Those of all options, or of the options that hold this text."""
        texts = (text for text in self.texts if holding is None or self.names.has_text(text, holding))
        return list(dict.fromkeys(choice for text in texts for choice in self.names.choices(text, grouping)))


def check_has_options(game: Game) -> StepGame:
    if not isinstance(game, StepGame):
        raise InputError(
            f"{game.title} does not list its options, so its choices cannot be measured. "
            "That takes a game written as a gamesim.State, or one of OpenSpiel's."
        )
    return game


def survey(table: Matchup, time_limit: Any = None, length: int = 1) -> Survey:
    """What random players are offered."""
    game, names = check_has_options(table.game), choice_names(table.rules)
    at_random = Matchup(game, table.rules, (_AtRandom(),) * table.seats)
    game.check(at_random)
    texts: dict[str, None] = {}

    class Noting(Playthrough):
        def _decide(self, seat: int, options: Any = None) -> Any:
            options = checked_options(self.state.options(seat), seat)
            texts.update(dict.fromkeys(map(names.text, options)))
            return super()._decide(seat, options)

    games, decisions, failed = 0, 0, True
    with watching(read_time_limit(time_limit)), redirect_stdout(StringIO()), suppress(PlayError):
        while games < _GAMES * length and decisions < _DECISIONS * length:
            played = Noting(game.state_class, at_random, games)
            played.finish()
            games, decisions = games + 1, decisions + played.decisions
        failed = False
    return Survey(names, list(texts), max(decisions / max(games, 1), 1), failed)


class _AtRandom(Player):
    name = "random"
    _means_to_be_random = True


def survey_with(
    table: Matchup, wanted: Iterable[str], is_met: Callable[[Survey, str], bool], time_limit: Any = None
) -> Survey:
    """A survey that has met each of `wanted`. A card needs no meeting: random play may never afford it."""
    found = longer = survey(table, time_limit)
    for name in wanted:
        if found.failed or found.names.choices(name, "text")[0].card or is_met(longer, name):
            continue
        longer = survey(table, time_limit, _LONGER_LOOK) if longer is found else longer
        if not (longer.failed or is_met(longer, name)):
            choices = longer.choices(found.grouping)
            known = [*filter(None, (one.card for one in choices)), *(one.name for one in choices)]
            raise InputError(f"{unknown('choice', name, dict.fromkeys(known))}")
    return found


def counting(table: Matchup, names: Iterable[str] = (), time_limit: Any = None) -> Matchup:
    """The same games, with the table `offers`. Each of `names` must be one of its cards or choices."""

    def is_met(found: Survey, name: str) -> bool:
        choices = (choice for grouping in get_args(Grouping) for choice in found.choices(grouping))
        return (
            "*" in name or find_name(name, [*found.names.cards, *(one.name for one in choices)]) is not None
        )

    grouping = survey_with(table, names, is_met, time_limit).grouping
    return replace(table, choices=ChoiceStudy(grouping, counted=True))
