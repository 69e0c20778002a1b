"""Seats the person and the bots, and gets the bots ready."""

from dataclasses import dataclass, replace
from typing import Any, cast

from ...sim.errors import InputError
from ...sim.inputs import parse_count
from ...sim.notices import say
from ...sim.preparation import Preparation
from ...sim.protocol import Matchup
from ...sim.runs import Trial
from ...sim.runs.preparing import compile_explained
from ...sim.steps import Player, StepGame
from ...sim.verifying import QuickChecks
from ...strategies.catalog import load_strategies, roster
from ...strategies.learning.learned import PolicyUser
from ..content.wording import counted
from .hints import adviser_among


class Person(Player):
    name = "you"


@dataclass(frozen=True)
class Table:
    matchup: Matchup
    #: From 0.
    person: int
    adviser: PolicyUser | None


def default_bot(matchup: Matchup) -> str:
    """Random play shows little, so it is the last resort."""
    game = cast(StepGame, matchup.game)
    own = roster(game)
    if own.default != "random":
        return own.default
    if own.competent:
        return own.competent[-1]
    return "random" if game.why_no_search(matchup) else "search"


def seated(matchup: Matchup, bots: list[Any], seat: int | str | None) -> Table:
    """The matchup's game, rules, seed and number of seats, with these bots: none, one for all or one each."""
    game, seats = matchup.game, matchup.seats
    person = parse_count(1 if seat is None else seat, "--seat", highest=seats) - 1
    if len(bots) > 1 and len(bots) != seats - 1:
        raise InputError(
            f"{len(bots)} strategies were given for {counted(seats - 1, 'bot')}. "
            "Give --strategy once for all the bots, or once for each."
        )
    # Before a default is chosen, since that asks about these rules.
    game.check(matchup)
    others = list(load_strategies(game, bots or [default_bot(matchup) if seats > 1 else "random"]))
    if seats == 1 and bots and not others[0]._needs_file:
        raise InputError(
            f"With one player there are no bots, so {others[0].label} has no seat. "
            "Leave out --strategy, or name a learned player for its hints."
        )
    others *= max(seats - 1, 1) // len(others)
    # A bot stands in for the person. One seed for every deal, or `learned` would train again for each.
    all_bots = (*others[:person], others[0], *others[person:])[:seats]
    ready = _checked_and_ready(replace(matchup, strategies=all_bots, seed=0, rotate=False))
    strategies = tuple(Person() if at == person else bot for at, bot in enumerate(ready.strategies))
    return Table(
        replace(ready, strategies=strategies, seed=matchup.seed), person, adviser_among(ready.strategies)
    )


def _checked_and_ready(matchup: Matchup) -> Matchup:
    Trial(matchup, 1).check()
    for warning in QuickChecks().new_warnings([matchup]):
        say(f"Warning: {warning}")
    with compile_explained():
        return Preparation().ready(matchup)
