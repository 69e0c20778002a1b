"""How a game ended: who won, in which place, for which team and as which faction."""

from collections.abc import Callable
from dataclasses import dataclass
from math import fsum
from typing import Any

import numpy as np

from ..errors import InputError
from ..memo import remembered
from .reading import GameFault, per_seat, shown, totals
from .state import State

SeatMethod = Callable[[Any, int], Any]

HOOKS = ("outcome", "team", "faction")
_LONGEST_NAME = 80


@dataclass(slots=True)
class Ending:
    """Each list has one entry a seat."""

    scores: list[float]
    #: From 1. Exactly the seats with some of the win have rank 1.
    ranks: list[int]
    wins: list[float]
    #: Whether the highest score was shared by rivals.
    tie_break: bool
    teams: list[str] | None = None

    @property
    def shared(self) -> bool:
        """Whether everybody won, or everybody lost."""
        return not any(self.wins) or all(win == 1 for win in self.wins)


@remembered
def hooks_of(state_class: type[State]) -> dict[str, SeatMethod]:
    """The methods marked `@outcome`, `@team` and `@faction`. A subclass may override one, or mark another."""
    hooks = {}
    for base in reversed(state_class.__mro__):
        for hook in HOOKS:
            names = [name for name, value in vars(base).items() if _marked(value, hook)]
            if len(names) > 1:
                raise InputError(f"{base.__name__}: {' and '.join(names)} are both marked @{hook}. Keep one.")
            if names:
                hooks[hook] = getattr(state_class, names[0])
    return hooks


def _marked(value: Any, hook: str) -> bool:
    # A mark under @property or @staticmethod is found too, so that it is refused and not ignored.
    method = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
    return callable(method) and getattr(method, "__dict__", {}).get(f"is_{hook}") is True


def ending_of(state: State, seats: int, cut_off: bool = False) -> Ending:
    """The result as the game stands. `cut_off` says that it has reached `max_steps`."""
    hooks = hooks_of(type(state))
    scores = totals(state, seats)
    teams = names_of(state, seats, "team")
    drawn = cut_off and state.at_max_steps == "draw"
    if "outcome" in hooks:
        won = [not drawn and _yes_or_no(hooks["outcome"](state, seat)) for seat in range(seats)]
        losing_rank = max(sum(won), 1) + 1
        return Ending(scores, [1 if each else losing_rank for each in won], [*map(float, won)], False, teams)

    side_scores: list[float] = scores
    breaks = per_seat(state, "tie_breaks", seats) if hasattr(state, "tie_breaks") else None
    if teams is not None:
        members = [[seat for seat in range(seats) if teams[seat] == name] for name in dict.fromkeys(teams)]
        side_scores = [_team_score([scores[seat] for seat in team]) for team in members]
        breaks = breaks and [max(breaks[seat] for seat in team) for team in members]
    keys: list[Any] = side_scores if breaks is None else list(zip(side_scores, breaks, strict=True))
    ranks = [1 if drawn else 1 + sum([bool(other > key) for other in keys]) for key in keys]
    share = 1 / ranks.count(1)
    if teams is not None:
        rank_of = dict(zip(dict.fromkeys(teams), ranks, strict=True))
        ranks = [rank_of[name] for name in teams]
    tie_break = not drawn and side_scores.count(max(side_scores)) > 1
    return Ending(scores, ranks, [share if rank == 1 else 0.0 for rank in ranks], tie_break, teams)


def names_of(state: State, seats: int, hook: str) -> list[str] | None:
    """Each seat's `team` or `faction`. None if the game has none."""
    read = hooks_of(type(state)).get(hook)
    return read and [_name(read(state, seat), hook, seat) for seat in range(seats)]


def names_so_far(state: State, seats: int, hook: str) -> list[str] | None:
    """The same before the end, when a game may not have dealt them yet."""
    try:
        return names_of(state, seats, hook)
    except Exception:
        return None


def lead_of(ending: Ending, seat: int, together: bool) -> float:
    """This seat's score above its rivals' mean; or the table's score, if they all play `together`."""
    if together:
        return _team_score(ending.scores)
    sides = ending.teams or range(len(ending.scores))
    own = [score for score, side in zip(ending.scores, sides, strict=True) if side == sides[seat]]
    rivals = [score for score, side in zip(ending.scores, sides, strict=True) if side != sides[seat]]
    return _team_score(own) - (_team_score(rivals) if rivals else 0.0)


def _team_score(scores: list[float]) -> float:
    """The mean, which suits both members who each carry the team's score and equal teams that add up."""
    return scores[0] if len(set(scores)) == 1 else fsum(scores) / len(scores)


def _yes_or_no(value: Any) -> bool:
    if isinstance(value, bool | np.bool_) or (isinstance(value, int | np.integer) and value in (0, 1)):
        return bool(value)
    raise GameFault(f"gives {shown(value)} as an @outcome. Return True if that seat won, and otherwise False")


def _name(value: Any, hook: str, seat: int) -> str:
    if isinstance(value, str) and value.strip() and len(value) <= _LONGEST_NAME:
        return str.__str__(value)
    raise GameFault(
        f"gives {shown(value)} as the @{hook} of seat {seat}. "
        f"Return its name, as text of 1 to {_LONGEST_NAME} characters"
    )
