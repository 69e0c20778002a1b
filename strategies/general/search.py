"""Monte Carlo search for any game written as a `State`."""

import math
from numbers import Integral
from typing import Any

from ...sim.copying import clone
from ...sim.steps import Dice, Player
from ...sim.steps.dice import LazyDice
from ...sim.steps.ending import ending_of, lead_of
from ...sim.steps.player import without_view
from ...sim.steps.reading import options_of, random_choice


class Search(Player):
    """Tries its options in random playouts, with what it cannot see dealt again, and takes what wins most.

    The budget goes by successive halving: after each round of playouts the worse half of the options is
    dropped. Within a round all options meet the same imagined deals and dice.
    """

    name = "search"
    #: Playouts for each decision.
    budget = 40
    #: Steps after which a playout is judged by the scores as they stand.
    horizon = 1000
    limits = {"budget": (2, 1_000_000), "horizon": (1, 1_000_000)}

    _imagines = True

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        # Shuffled so that neither equal results nor a small budget favour the first options.
        candidates = list(range(len(options)))
        dice.shuffle(candidates)
        del candidates[self.budget :]
        results = dict.fromkeys(candidates, (0.0, 0.0))
        budget = self.budget
        while len(candidates) > 1 and budget >= len(candidates):
            rounds_left = math.ceil(math.log2(len(candidates)))
            for _ in range(max(1, budget // (rounds_left * len(candidates)))):
                world, luck = self.imagine(dice), dice.getrandbits(60)
                for index in candidates:
                    win, lead = self._playout(clone(world), options[index], index, LazyDice(luck))
                    results[index] = results[index][0] + win, results[index][1] + lead
                budget -= len(candidates)
            candidates.sort(key=results.__getitem__, reverse=True)
            del candidates[math.ceil(len(candidates) / 2) :]
        return options[candidates[0]]

    def _playout(self, world: Any, option: Any, place: int, dice: Dice) -> tuple[float, float]:
        """This seat's share of the win, and its lead over the best of the rest, after taking `option`."""
        # The world has its own copies of options that are objects; those are matched by their place.
        theirs = options_of(world, self.seat)
        option = theirs[theirs.index(option) if option in theirs else place]
        if not isinstance(world.turn, Integral):
            option = random_choice(world, dice) | {self.seat: option}
        world.apply(option, dice)
        for _ in range(self.horizon - 1):
            if world.turn is None:
                break
            world.apply(random_choice(world, dice), dice)
        ending = ending_of(world, self._seats)
        return ending.wins[self.seat], lead_of(ending, self.seat, ending.shared)
