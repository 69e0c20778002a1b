"""The reaction model: the bare race against people, and each delay by itself."""

import math
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from ratto_trials import matchup, playtest, rules_with
from scipy.special import ndtr

from gamesim.sim.compiling import entry, new_struct
from gamesim.sim.dice import DICE
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.ratto_zakko.profile_packing import age_slowing
from gamesim.sim.ratto_zakko.ziggurat import quick_normal
from gamesim.strategies.ratto_zakko import Adult, Child8, Child10, Child12, Senior

STROOP = Path(__file__).parents[3] / "shared/reference/stroop/pratte2010_stroop.csv"

NO_DELAYS = {f"delays.{key}": 0 for key in ("per_bit", "override", "recall", "switch", "after_error")}
NO_MOVEMENT = {f"movement.{key}": 0 for key in ("grab", "shout", "knock")}
BARE = NO_DELAYS | NO_MOVEMENT | {"people.spread": 0, "people.missed_move": 0, "course": "starter"}

#: Pratte et al. (2010): the mean of right responses in ms, errors in percent, and the 10%, 50% and 90% times.
PEOPLE = {
    "congruent": (704, 2.9, (465, 658, 1005)),
    "neutral": (723, 3.6, (463, 669, 1053)),
    "incongruent": (795, 5.0, (489, 740, 1171)),
}
RULE_OF = {"congruent": "food-own-colour", "neutral": "fly", "incongruent": "food-wrong-colour"}


@pytest.fixture(scope="module")
def bare_race():
    return playtest(BARE, games=1500).filter(pl.col("seconds") <= 2)


@pytest.mark.parametrize("condition", PEOPLE)
def test_the_bare_race_matches_people(bare_race, condition):
    mean, errors, quantiles = PEOPLE[condition]
    trials = bare_race.filter(rule=RULE_OF[condition])
    times = 1000 * trials.filter("right")["seconds"].to_numpy()
    assert times.mean() == pytest.approx(mean, abs=25)
    assert 100 * (1 - trials["right"].mean()) == pytest.approx(errors, abs=1)
    assert np.quantile(times, [0.1, 0.5, 0.9]) == pytest.approx(quantiles, abs=25)


@pytest.mark.skipif(not STROOP.exists(), reason="the Stroop trials are not part of the project")
def test_the_human_figures_are_those_of_the_trials():
    trials = pl.read_csv(STROOP).filter(pl.col("trial") >= 5, pl.col("rt_ms").is_between(200, 2000))
    people = trials.group_by("condition", "subject").agg(
        pl.col("rt_ms").filter(pl.col("correct") == 1).mean(), errors=100 - 100 * pl.col("correct").mean()
    )
    for condition, _, mean, errors in people.group_by("condition").mean().iter_rows():
        assert (round(mean), round(errors, 1)) == PEOPLE[condition][:2]


@entry
def draw_normals(dice, numbers):
    for place in range(len(numbers)):
        numbers[place] = quick_normal(dice)


def test_the_ziggurat_is_normal_out_into_its_tails():
    numbers = np.empty(4_000_000)
    draw_normals(new_struct(DICE), numbers)
    edges = np.array([-np.inf, *np.linspace(-4.2, 4.2, 85), np.inf])
    expected = len(numbers) * np.diff(ndtr(edges))
    chi_squared = ((np.histogram(numbers, edges)[0] - expected) ** 2 / expected).sum()
    assert chi_squared < 131  # exceeded once in 1,000 with 85 degrees of freedom
    assert abs(np.corrcoef(numbers[1:], numbers[:-1])[0, 1]) < 0.002


def told(changes, strategies=None):
    """Seat 0's attempts in one game in which nobody moves a piece, with each one's turn."""
    record = GAME.tell(matchup(BARE | {"moves": "never"} | changes, strategies), 0).record
    return [turn | turn["attempts"][0] for turn in record["turns"]]


def extra_times(changes, strategies=None):
    pairs = zip(told({}), told(changes, strategies), strict=True)
    return [after["seconds"] - before["seconds"] for before, after in pairs]


def test_switching_between_hand_and_voice_takes_time():
    shouts = [turn["response"].startswith("shout") for turn in told({})]
    expected = [0] + [0.3 * (one != other) for one, other in zip(shouts, shouts[1:], strict=False)]
    assert extra_times({"delays.switch": 0.3}) == pytest.approx(expected, abs=2e-4)


def test_an_error_slows_only_the_next_card():
    rash = {"race.mu_other": 0}
    before, after = told(rash), told(rash | {"delays.after_error": 0.3})
    erred = [turn["made"] and not turn["right"] for turn in after]
    extra = [new["seconds"] - old["seconds"] for old, new in zip(before, after, strict=True)]
    assert any(erred) and extra == pytest.approx([0] + [0.3 * error for error in erred[:-1]], abs=2e-4)


def test_age_slows_the_thinking_but_not_the_movement():
    changes = {"movement.grab": 0.5, "movement.shout": 0.25}
    for adult, senior in zip(told({}), told(changes, [Senior()] * 4), strict=True):
        movement = 0.5 if adult["response"].startswith("grab") else 0.25
        assert senior["seconds"] == pytest.approx(1.4 * adult["seconds"] + movement, abs=3e-4)


def test_a_head_start_comes_off_every_response():
    assert extra_times({}, [Adult(head_start=0.2)] * 4) == pytest.approx([-0.2] * 57, abs=2e-4)


def test_slowing_by_age():
    ages = [Child8.age, 9, Child10.age, Child12.age, 13.5, 15, Adult.age, 64, 65, Senior.age]
    slowings = [age_slowing(rules_with(), age) for age in ages]
    assert slowings == pytest.approx([2, 1.9, 1.8, 1.5, 1.25, 1, 1, 1, 1.4, 1.4])


def test_people_differ_by_the_spread():
    steady = BARE | {"race.sigma_right": 0.01, "race.mu_other": 20, "people.spread": 0.15}
    times = playtest(steady, games=500).filter(rule="fly").group_by("player").agg(pl.col("seconds").mean())
    assert times["seconds"].log().std() == pytest.approx(0.15, abs=0.01)
    assert times["seconds"].median() == pytest.approx(0.22 + math.exp(-0.79), abs=0.01)


def totals(strategy):
    return GAME.play(matchup(strategies=[strategy] * 4), range(300))["reactions"].sum().row(0, named=True)


def test_caution_trades_speed_for_accuracy():
    rash, careful = totals(Adult(caution=-1)), totals(Adult(caution=1))
    assert careful["errors"] < 0.5 * rash["errors"]
    assert careful["decision_time"] > 1.1 * rash["decision_time"]


def test_children_are_lured_more():
    assert totals(Child8())["errors_colour"] > 1.4 * totals(Adult())["errors_colour"]


def test_twice_the_memory_halves_the_errors_of_memory():
    usual, sharp = (totals(Adult(memory=memory))["errors_memory"] for memory in (1, 2))
    assert sharp / usual == pytest.approx(0.5, abs=0.1)
