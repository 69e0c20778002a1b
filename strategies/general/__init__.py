"""The strategies that every game written as a `State` gets, beside those in its own file."""

import sys

from ...sim.plugins import defined_in
from ...sim.steps import Player, State, StepGame
from ..learning.learned import Learned
from ..roster import Roster
from .random_play import Random
from .search import PlayoutSearch

__all__ = ["Random", "PlayoutSearch", "general_roster"]

_DEEP_RUNGS = ("search:budget=10", "search:budget=20", "search", "learned", "search:player=learned")


def general_roster(game: StepGame) -> Roster:
    """`random`, `search`, `learned`, and the game's own, which are taken to be written weakest first."""
    named: dict[str, type[Player]] = {"random": Random, "search": PlayoutSearch, "learned": Learned}
    own: list[str] = []
    for ancestor in reversed(game.state_class.__mro__):
        module = sys.modules.get(ancestor.__module__)
        if not ancestor.__module__.startswith("gamesim."):
            players = {player.name: player for player in defined_in(module, Player).values()}
            named |= players
            # Beside unrelated games, as in a notebook, there is no telling which one a strategy is for.
            games = defined_in(module, State).values()
            if all(issubclass(other, ancestor) or issubclass(game.state_class, other) for other in games):
                own += [name for name, player in players.items() if player._can_choose()]
    own = [name for name in dict.fromkeys(own) if name not in ("random", "search")]
    return Roster(
        base=Player,
        strategies=tuple(named.values()),
        default=game.state_class.default_strategy,
        ladder=("random", *own),
        deep_ladder=("learned",) if game.why_no_search() else _DEEP_RUNGS,
        competent=tuple(own),
    )
