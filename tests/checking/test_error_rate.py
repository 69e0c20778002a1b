"""Looking often, and at several limits, must not raise the chance of a wrong verdict past 5%."""

from functools import partial

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim.reports.analyses.checking.looks import decide, look_sizes
from gamesim.reports.analyses.checking.outcomes import Outcome, Reading
from gamesim.reports.statistics.intervals import share_interval

BUDGET = 128_000
SHARES = [0.02, 0.1, 0.25, 0.5, 0.8]


def wilson(hits, games, confidence):
    rate = hits / games
    return share_interval(rate, rate * (1 - rate) / games, games, confidence)


def verdicts_of_one_check(seed, margin, confidence_given=lambda confidence: confidence):
    """Each measure's upper limit lies `margin` above its true value."""
    sizes = look_sizes(BUDGET)
    hits = np.random.default_rng(seed).binomial(np.diff([0, *sizes])[:, None], SHARES).cumsum(axis=0)

    def look(places, games, confidence):
        found = {
            place: wilson(hits[sizes.index(games), place], games, confidence_given(confidence))
            for place in places
        }
        return {
            place: [Reading(measure="m", value=x.value, low=x.low, high=x.high)] for place, x in found.items()
        }

    limit = partial(Outcome, measure="m", lowest=None, readings=(Reading(measure="m"),))
    return {
        each.verdict for each in decide([limit(highest=share + margin) for share in SHARES], BUDGET, look)
    }


def test_limits_on_their_very_edge_seldom_get_any_verdict():
    # On the edge, a pass and a failure are each wrong for a limit that is moved by a hair.
    wrong = sum(verdicts_of_one_check(seed, 0) != {"undecided"} for seed in range(4000))
    assert wrong / 4000 <= 0.05


def test_plain_95_percent_intervals_would_be_wrong_far_more_often():
    wrong = sum(verdicts_of_one_check(seed, 0, lambda _: 0.95) != {"undecided"} for seed in range(400))
    assert wrong / 400 > 0.5


def test_a_point_to_either_side_is_always_decided_rightly():
    assert all(verdicts_of_one_check(seed, +0.01) == {"pass"} for seed in range(100))
    assert all(verdicts_of_one_check(seed, -0.01) == {"fail"} for seed in range(100))


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**9))
def test_looks_grow_to_the_budget_and_none_is_too_early(budget):
    sizes = look_sizes(budget)
    assert sizes == sorted(set(sizes)) and sizes[-1] == budget
    assert min(budget, 1000) <= sizes[0] < 2000
