"""The strategy that plays by a trained policy."""

import math
import threading
from typing import Any

from ...sim.steps import Dice, Player
from ...sim.steps.player import position, without_view
from .policy import Chooser, Policy, cards_in
from .tactics import Tactics

_MOST_CHOOSERS = 16
_this_thread = threading.local()


def chooser_for(policy: Policy, rules: Any, players: int) -> Chooser:
    """This thread's chooser for such a table. It is kept, as it gets quicker with use."""
    kept = vars(_this_thread).setdefault("choosers", {})
    cards = cards_in(rules) or None
    key = policy.encoding, id(cards), players
    if key not in kept:
        if len(kept) >= _MOST_CHOOSERS:
            del kept[next(iter(kept))]
        kept[key] = Chooser(policy.encoding, cards or {}, players), cards
    return kept[key][0]


class PolicyPlayer(Player):
    """Plays by a network that was trained for the game."""

    name = "learned"
    _policy: Policy
    _chooser: Chooser | None = None
    _tactics_from: float

    @classmethod
    def of(cls, policy: Policy) -> Any:
        player = cls()
        player._policy = policy
        return player

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        if len(options) == 1:
            return options[0]
        now = position.get()
        if self._chooser is None:
            self._chooser = chooser_for(self._policy, now.matchup.rules, now.seats)
            self._chooser.limit_memory()
            # The game may have gained a secret since the training.
            self._tactics_from = math.inf if now.matchup.game.hides_information else self._policy.tactics_from
        # Players who always take their favourite can go round in a circle, from which chance leads out.
        policy = self._policy if 2 * now.steps < now.max_steps else self._policy.uncut
        chooser = self._chooser if now.steps < self._tactics_from else Tactics(self._chooser, now.seats)
        return options[chooser.choose(policy, now.state, now.deciding, options, dice.random())]
