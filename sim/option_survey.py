"""A few games at random show what a game's options are like, before any are stored."""

from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from io import StringIO
from typing import Any, get_args

from .errors import InputError, PlayError, unknown
from .names import find_name, normalised
from .protocol import ChoiceStudy, Game, Grouping, Matchup
from .steps.choice_names import Choice, ChoiceNames, choice_names
from .steps.game import StepGame
from .steps.player import Player
from .steps.playthrough import Playthrough
from .steps.reading import checked_options
from .watching import read_time_limit, watching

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


def survey_with(table: Matchup, wanted: Iterable[str], by_text: bool, time_limit: Any = None) -> Survey:
    """A survey of a game that has each of these choices, or texts. One that cannot be found is refused."""
    found = longer = survey(table, time_limit)
    grouping = found.grouping
    for name in wanted:
        if longer is found and not _has_met(found, name, grouping, by_text):
            longer = survey(table, time_limit, _LONGER_LOOK)
        if not _has_met(longer, name, grouping, by_text):
            known = [*found.names.cards, *(one.name for one in longer.choices(grouping))]
            raise unknown("choice", name, dict.fromkeys(known))
    return found


def _has_met(found: Survey, name: str, grouping: Grouping, by_text: bool) -> bool:
    """Random play may never afford a card, so it is enough to have met the same words with another."""
    if found.failed or find_name(name, found.names.cards) or ("*" in name and not by_text):
        return True
    choices = found.choices(grouping)
    alike = [name]
    if card := found.names.choices(name, grouping)[0].card:
        others = dict.fromkeys(one.card for one in choices if one.card)
        alike += [name.casefold().replace(card.casefold(), other) for other in others]
    if by_text:
        return any(found.names.has_text(text, each) for each in alike for text in found.texts)
    return not {normalised(one.name) for one in choices}.isdisjoint(map(normalised, alike))


def counting(table: Matchup, names: Iterable[str] = (), time_limit: Any = None) -> Matchup:
    """The same games, with the table `offers`. Each of `names` must be one of its cards or choices."""
    grouping = survey_with(table, names, False, time_limit).grouping
    return replace(table, choices=ChoiceStudy(grouping, counted=True))
