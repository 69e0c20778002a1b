"""Coverage, false alarms and power, over many independent samples with a known truth."""

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from gamesim.reports.statistics import (
    change_in_largest,
    estimate_table,
    figures,
    interval,
    largest,
    mean,
    pairwise,
    ratings,
    share,
    spread,
    verdicts,
)

SAMPLES = 1000
SEATS = [share(pl.col("winner") == seat) for seat in range(4)]


def samples(values, **more):
    """`values` has a row of deals for each sample, and in each deal some rows."""
    sample, deal, _ = np.indices(values.shape).reshape(3, -1)
    columns = {name: column.ravel() for name, column in {"x": values, **more}.items()}
    return pl.LazyFrame({"sample": sample, "deal": deal, **columns})


def coverage(rows, quantity, truth):
    table = estimate_table(rows, {"x": quantity}, by="sample")
    return ((table["x_low"] <= truth) & (truth <= table["x_high"])).mean()


def winners(seed, chances, deals=400, count=SAMPLES):
    drawn = np.random.default_rng(seed).choice(4, (count, deals, 1), p=chances)
    return samples(drawn).rename({"x": "winner"})


@pytest.mark.parametrize("deals", [10, 200])
def test_a_mean_is_covered_although_a_deals_rows_go_together(deals):
    dice = np.random.default_rng(1)
    values = 20 + dice.normal(0, 4, (SAMPLES, deals, 1)) + dice.normal(0, 3, (SAMPLES, deals, 4))
    assert 0.93 <= coverage(samples(values), mean("x"), 20) <= 0.97


def test_a_spread_is_covered():
    dice = np.random.default_rng(2)
    values = 20 + dice.normal(0, 4, (SAMPLES, 300, 1)) + dice.normal(0, 3, (SAMPLES, 300, 4))
    assert 0.93 <= coverage(samples(values), spread("x"), 5) <= 0.97


@pytest.mark.parametrize(("chance", "tries", "most"), [(0.3, 6, 0.97), (0.02, 6, 1), (0.01, 400, 1)])
def test_a_ratio_is_covered_when_deals_differ_in_size_and_in_chance(chance, tries, most):
    dice = np.random.default_rng(3)
    sizes = dice.integers(1, 2 * tries, (SAMPLES, 150, 1))
    hits = dice.binomial(sizes, dice.uniform(0, 2 * chance, sizes.shape))
    assert 0.93 <= coverage(samples(hits, tries=sizes), share("x", per="tries"), chance) <= most


@pytest.mark.parametrize(("chances", "gap"), [([0.25] * 4, 0), ([0.35, 0.25, 0.25, 0.15], 0.2)])
def test_the_seat_gap_is_covered(chances, gap):
    gaps = [
        largest(pairwise(seats)) for [seats] in figures([winners(4, chances)], [SEATS], ["sample"]).values()
    ]
    assert np.mean([found.low <= gap <= found.high for found in gaps]) >= 0.95
    assert np.mean([found.low > 0 for found in gaps]) == pytest.approx(float(gap > 0), abs=0.05)


@pytest.mark.parametrize(("after", "change"), [([0.25] * 4, 0), ([0.55, 0.15, 0.15, 0.15], 0.4)])
def test_a_change_in_the_seat_gap_is_covered_and_found(after, change):
    sides = [winners(5, [0.25] * 4, count=60), winners(6, after, count=60)]
    pairs = figures(sides, [SEATS, SEATS], ["sample"]).values()
    changes = [change_in_largest(pairwise(old), pairwise(new)) for old, new in pairs]
    assert np.mean([found.low <= change <= found.high for found in changes]) >= 0.95
    assert np.mean([found.p_value < 0.05 for found in changes]) == pytest.approx(float(change > 0), abs=0.05)


def test_the_same_rules_on_independent_seeds_raise_at_most_one_false_alarm_in_twenty():
    """Each experiment judges eight measures at once, and no margin hides an alarm."""
    dice, names = np.random.default_rng(7), list("abcd")
    quantities = [quantity for name in names for quantity in (mean(name), share(pl.col(name) > 0.5))]
    shape = (SAMPLES, 60, 2)
    sides = [samples(np.zeros(shape), **{name: dice.normal(size=shape) for name in names}) for _ in "AB"]
    corrected, uncorrected = [], []
    for olds, news in figures(sides, [quantities] * 2, ["sample"]).values():
        changes = [interval(new.minus(old)) for old, new in zip(olds, news, strict=True)]
        corrected.append("imbalanced" in verdicts(changes, 0))
        uncorrected.append(any(change.p_value < 0.05 for change in changes))
    assert np.mean(corrected) <= 0.05 < np.mean(uncorrected)


def test_ratings_are_covered_although_pairings_share_their_deals():
    strength, pairs = np.array([0.6, 0.0, -0.6]), [(0, 1), (0, 2), (1, 2)]
    luck = np.random.default_rng(8).random((200, 300, 1))
    sides = [samples(luck < expit(strength[one] - strength[other])) for one, other in pairs]
    covered = []
    for found in figures(sides, [[share("x")]] * 3, ["sample"]).values():
        rated = ratings({pair: figure for pair, [figure] in zip(pairs, found, strict=True)})
        covered.append(
            [one.low <= elo <= one.high for one, elo in zip(rated, strength * 400 / np.log(10), strict=True)]
        )
    assert 0.93 <= np.mean(covered) <= 0.98


def test_a_gap_that_is_closed_on_the_same_deals_is_found():
    luck = np.random.default_rng(9).random((100, 2000, 1))
    seats = [share("x"), share(~pl.col("x"))]
    pairs = figures([samples(luck < 0.56), samples(luck < 0.5)], [seats, seats], ["sample"]).values()
    changes = [change_in_largest(pairwise(old), pairwise(new)) for old, new in pairs]
    assert np.mean([found.low <= -0.12 <= found.high for found in changes]) >= 0.95
    assert np.mean([found.high < 0 for found in changes]) > 0.5
