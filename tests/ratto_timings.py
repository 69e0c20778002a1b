"""Playtests that the reaction model did not generate: planted means and error rates, in other shapes."""

import numpy as np
import polars as pl

#: Each rule's mean time and error rate, for a person of the default pace. No mechanism made them.
PLANTED = {
    "food-own-colour": (1.02, 0.015),
    "food-wrong-colour": (1.16, 0.06),
    "food-with-fly": (1.38, 0.11),
    "food-under-rat": (1.21, 0.05),
    "food-under-rat-and-fly": (1.33, 0.09),
    "fly": (1.27, 0.04),
    "fly-under-rat": (1.49, 0.13),
    "rat": (1.44, 0.08),
    "rat-with-fly": (1.62, 0.17),
    "knock": (1.12, 0.07),
}
#: Each has a mean of 1.
SHAPES = {
    "ex-gaussian": lambda dice, size: dice.normal(0.75, 0.08, size) + dice.exponential(0.25, size),
    "shifted-lognormal": lambda dice, size: 0.45 + 0.55 * dice.lognormal(-0.08, 0.4, size),
    "gamma": lambda dice, size: dice.gamma(25, 1 / 25, size),
}


def timings(
    planted=PLANTED, shape="ex-gaussian", pace=1.0, people=20, each=20, spread=0.2, strays=0.0, seed=0
):
    """`each` responses to each rule by each person. The column `stray` marks the times that were replaced."""
    dice = np.random.default_rng(seed)
    person, rule, _ = np.indices((people, len(planted), each)).reshape(3, -1)
    means, errors = np.array(list(planted.values()))[rule].T
    speeds = pace * dice.lognormal(-(spread**2) / 2, spread, people)
    seconds = means * speeds[person] * SHAPES[shape](dice, len(rule))
    right = dice.random(len(rule)) >= errors * dice.uniform(0.5, 1.5, people)[person]
    stray = dice.random(len(rule)) < strays
    wild = np.where(
        dice.random(len(rule)) < 0.5,
        dice.uniform(0.05, 0.15, len(rule)),
        dice.uniform(5, 12, len(rule)) * pace,
    )
    return pl.DataFrame(
        {
            "player": [f"p{seed}-{number}" for number in person],
            "rule": np.array(list(planted))[rule],
            "seconds": np.where(stray, wild, seconds).round(3),
            "right": np.where(stray, dice.random(len(rule)) < 0.3, right),
            "stray": stray,
        }
    )


def by_rule(trials):
    """The mean time of right responses and the share of errors, without the planted strays."""
    real = trials.filter(~pl.col("stray")) if "stray" in trials.columns else trials
    return real.group_by("rule").agg(
        time=pl.col("seconds").filter("right").mean(), errors=1 - pl.mean("right")
    )
