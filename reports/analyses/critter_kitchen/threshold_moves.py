"""The variants behind threshold sensitivity: each threshold moved, and the same rules with other dice."""

import math
from dataclasses import dataclass, replace

from pydantic import ValidationError

from ....sim.critter_kitchen.settings import Rules, Thresholds
from ....sim.runs import Trial

STEPS = (-2, -1, 1, 2)
OTHER_DICE = "other dice"


@dataclass(frozen=True)
class Move:
    """One setting under `thresholds`, and how far it moves from its value in the main run."""

    threshold: str
    current: int
    step: int

    @property
    def value(self) -> int:
        return self.current + self.step

    @property
    def variant(self) -> str:
        return f"thresholds.{self.threshold}={self.value}"

    def applied(self, rules: Rules) -> Rules | None:
        """The rules after this move. None if they would not be valid."""
        try:
            thresholds = Thresholds(**rules.thresholds.model_dump() | {self.threshold: self.value})
        except ValidationError:
            return None
        return rules.model_copy(update={"thresholds": thresholds})


def moves_of(rules: Rules) -> list[Move]:
    """Every move, valid or not."""
    return [
        Move(name, value, step) for name, value in rules.thresholds.model_dump().items() for step in STEPS
    ]


def threshold_trials(main: Trial) -> list[Trial]:
    """The variants share about as many games as the main run has, and play its first deals."""
    matchup = main.matchup
    variants = {
        move.variant: replace(matchup, rules=rules)
        for move in moves_of(matchup.rules)
        if (rules := move.applied(matchup.rules)) is not None
    }
    variants[OTHER_DICE] = replace(matchup, dice_seed=matchup.dice_seed + 1)
    games = math.ceil(main.games / len(variants))
    return [Trial(changed, games, variant) for variant, changed in variants.items()]
