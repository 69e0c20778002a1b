"""The variants behind threshold sensitivity: each threshold moved, and the same rules with other dice."""

import math
from dataclasses import dataclass, replace

import polars as pl
from pydantic import ValidationError

from ....sim.critter_kitchen.settings import Rules, Thresholds
from ....sim.runs import Trial

STEPS = (-2, -1, 1, 2)
OTHER_DICE = "other dice"
#: The thresholds of the plates' tiers, lowest first. The other one is the quality track's step.
PLATE_THRESHOLDS = ("one_star", "two_stars", "four_stars")


def threshold_names(rules: Rules) -> dict[str, str]:
    """Each setting under `thresholds`, in words: `4-star threshold`."""
    stars = rules.cooking.tier_stars
    tiers = (
        [f"{count}-star" for count in stars] if len(set(stars)) == len(stars) else ["lowest", "middle", "top"]
    )
    names = {key: f"{tier} threshold" for key, tier in zip(PLATE_THRESHOLDS, tiers, strict=True)}
    return names | {"quality_step": "quality track's step"}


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

    def plate_gain(self, rules: Rules) -> pl.Expr:
        """The stars that a row of `plates` gains if it is scored anew after this move."""
        quality = pl.col("quality")
        if self.threshold not in PLATE_THRESHOLDS:
            return quality * 0
        tier = PLATE_THRESHOLDS.index(self.threshold)
        crossed = (quality >= self.value).cast(pl.Int32) - (quality >= self.current).cast(pl.Int32)
        stars = (0, *rules.cooking.tier_stars)
        # A plate that falls under the lowest threshold loses its bonuses too.
        is_lost = (crossed < 0) & (tier == 0)
        return pl.when(is_lost).then(-pl.col("stars")).otherwise(crossed * (stars[tier + 1] - stars[tier]))

    def menu_gain(self) -> pl.Expr:
        """The same for the menu in a row of `players`."""
        if self.threshold in PLATE_THRESHOLDS:
            return pl.lit(0)
        return (pl.col("menu_quality") + self.value - 1) // self.value - pl.col("stars_quality_track")


def moves_of(rules: Rules) -> list[Move]:
    """Every move, valid or not."""
    return [
        Move(name, value, step) for name, value in rules.thresholds.model_dump().items() for step in STEPS
    ]


def farthest_moves(rules: Rules) -> list[Move]:
    """For each threshold, the longest valid move down and the longest up."""
    valid = sorted((move for move in moves_of(rules) if move.applied(rules)), key=lambda move: abs(move.step))
    farthest = {(move.threshold, move.step > 0): move for move in valid}
    return [move for move in moves_of(rules) if move in farthest.values()]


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
