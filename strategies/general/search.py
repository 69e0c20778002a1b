"""Monte Carlo search for any game written as a `State`."""

import math
from collections.abc import Callable
from numbers import Integral
from typing import Any

from ...sim.copying import clone
from ...sim.steps import Dice
from ...sim.steps.dice import LazyDice
from ...sim.steps.ending import ending_of, lead_of
from ...sim.steps.player import without_view
from ...sim.steps.reading import options_of, random_choice
from ..learning.learned import PolicyUser

#: With a learned player, the playouts that each option should get; the ones it likes least are not tried.
_PLAYOUTS_EACH = 10


class PlayoutSearch(PolicyUser):
    """Tries its options in playouts, with what it cannot see dealt again, and takes what wins most.

    The budget goes by successive halving: after each round of playouts the worse half of the options is
    dropped. Within a round all options meet the same imagined deals and dice.
    """

    name = "search"
    #: Playouts for each decision.
    budget = 40
    #: Steps after which a playout is judged by the scores as they stand.
    horizon = 1000
    #: `learned` or a player's file, to play the playouts and judge them early. Without it they are random.
    player = ""
    limits = {"budget": (2, 1_000_000), "horizon": (1, 1_000_000)}

    _imagines = _searches = True

    @property
    def _source(self) -> str:
        return self.player

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        # Shuffled so that neither equal results nor a small budget favour the first options.
        candidates = list(range(len(options)))
        dice.shuffle(candidates)
        if self._policy is None or len(options) == 1:
            return self._best(options, candidates[: self.budget], random_choice, self._played_out, dice)

        from ..learning.lookahead import Lookahead

        lookahead = Lookahead(self._policy, self.horizon)
        head_starts = lookahead.head_starts(options, dice)
        candidates.sort(key=head_starts.__getitem__, reverse=True)
        del candidates[max(2, self.budget // _PLAYOUTS_EACH) :]

        def judged(world: Any, place: int, dice: Dice) -> tuple[float, float]:
            return lookahead.worth(world, dice) + head_starts[place], 0.0

        return self._best(options, candidates, lookahead.choice, judged, dice)

    def _best(
        self,
        options: list[Any],
        candidates: list[int],
        others_choose: Callable[[Any, Dice], Any],
        judged: Callable[[Any, int, Dice], tuple[float, float]],
        dice: Dice,
    ) -> Any:
        results = dict.fromkeys(candidates, (0.0, 0.0))
        budget = self.budget
        while len(candidates) > 1 and budget >= len(candidates):
            rounds_left = math.ceil(math.log2(len(candidates)))
            for _ in range(max(1, budget // (rounds_left * len(candidates)))):
                imagined, seed = self.imagine(dice), dice.getrandbits(60)
                for place in candidates:
                    world, luck = clone(imagined), LazyDice(seed)
                    # The world has its own copies of options that are objects; those go by their place.
                    theirs = options_of(world, self.seat)
                    choice = theirs[theirs.index(options[place]) if options[place] in theirs else place]
                    if not isinstance(world.turn, Integral):
                        choice = others_choose(world, luck) | {self.seat: choice}
                    world.apply(choice, luck)
                    win, lead = judged(world, place, luck)
                    results[place] = results[place][0] + win, results[place][1] + lead
                budget -= len(candidates)
            candidates.sort(key=results.__getitem__, reverse=True)
            del candidates[math.ceil(len(candidates) / 2) :]
        return options[candidates[0]]

    def _played_out(self, world: Any, place: int, dice: Dice) -> tuple[float, float]:
        """This seat's share of the win, and its lead, after random play."""
        for _ in range(self.horizon - 1):
            if world.turn is None:
                break
            world.apply(random_choice(world, dice), dice)
        ending = ending_of(world, self._seats)
        return ending.wins[self.seat], lead_of(ending, self.seat, ending.shared)
