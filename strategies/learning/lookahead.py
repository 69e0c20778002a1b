"""What a learned player does for `search`: it ranks the options, plays them out, and judges the positions."""

import math
from numbers import Integral
from typing import Any

import numpy as np

from ...sim.steps import Dice
from ...sim.steps.ending import ending_of, lead_of
from ...sim.steps.player import position
from ...sim.steps.reading import options_of
from .player import chooser_for
from .policy import Policy
from .reward import Reward
from .tactics import Tactics

#: The searcher's own decisions in a playout, after which the position is judged.
_DEPTH = 3
#: Playouts overrule the player only by this much value for each factor of e in its chances. Less is noise.
_TRUST = 0.02
_LEAST_CHANCE = 1e-9


class Lookahead:
    """For the decision that is being made now."""

    def __init__(self, policy: Policy, horizon: int) -> None:
        self._now = now = position.get()
        self._policy, self._horizon = policy, horizon
        self._chooser = chooser_for(policy, now.matchup.rules, now.seats)
        has_tactics = policy.tactics_from < math.inf and not now.matchup.game.hides_information
        self._player = Tactics(self._chooser, now.seats) if has_tactics else self._chooser

    def head_starts(self, options: list[Any], dice: Dice) -> list[float]:
        """The highest is the player's own choice, drawn by Gumbel noise, so that mixed play stays mixed."""
        self._chooser.choose(self._policy.uncut, self._now.state, self._now.deciding, options, 0.0)
        chances = self._chooser.answer[1 : 1 + len(options)].tolist()
        usual = max(chances) * self._policy.cutoff
        noises = [
            -math.log(dice.expovariate(1) + _LEAST_CHANCE) if each >= usual else 0.0 for each in chances
        ]
        return [
            _TRUST * (math.log(chance + _LEAST_CHANCE) + noise)
            for chance, noise in zip(chances, noises, strict=True)
        ]

    def choice(self, world: Any, dice: Dice) -> Any:
        """What `apply` takes, if all who have a decision follow the player."""
        if isinstance(world.turn, Integral):
            return self._option(world, int(world.turn), dice)
        return {seat: self._option(world, seat, dice) for seat in sorted(world.turn)}

    def worth(self, world: Any, dice: Dice) -> float:
        """To the searcher, once this world has been played on a little."""
        seat, decisions = self._now.deciding, 0
        for _ in range(self._horizon - 1):
            if (turn := world.turn) is None:
                break
            is_own = turn == seat if isinstance(turn, Integral) else seat in turn
            if (
                is_own
                and len(options := options_of(world, seat)) > 1
                and (decisions := decisions + 1) > _DEPTH
            ):
                self._chooser.choose(self._policy, world, seat, options, 0.0)
                return float(self._chooser.answer[0])
            world.apply(self.choice(world, dice), dice)
        ending, about = ending_of(world, self._now.seats), self._policy.about
        lead = lead_of(ending, seat, about["together"])
        return float(Reward(*about["reward"]).of(ending.wins[seat], np.array(lead)))

    def _option(self, world: Any, seat: int, dice: Dice) -> Any:
        options = options_of(world, seat)
        if len(options) == 1:
            return options[0]
        return options[self._player.choose(self._policy, world, seat, options, dice.random())]
