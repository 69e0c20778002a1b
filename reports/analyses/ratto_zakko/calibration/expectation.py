"""What the reaction model expects of the observed rules: worked out for the search, and played for the result."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import log_ndtr

from .....sim.protocol import Matchup
from .....sim.ratto_zakko.answers import Answer, action_for
from .....sim.ratto_zakko.batch import play_batch
from .....sim.ratto_zakko.game import GAME
from .....sim.ratto_zakko.packing import (
    FITTED_SURPRISE,
    lure_mus,
    movement_time,
    other_mu,
    right_mu,
    thinking_delay,
)
from .....sim.ratto_zakko.rules import Rules
from .....sim.ratto_zakko.terms import COURSES, RULE_NAMES, Action
from .....strategies.ratto_zakko import Adult
from .groups import Groups
from .observations import TABLE
from .situations import PLAYERS, RIGHT_RUNNER, RUNNERS, SIMULATED_MISSES, course_shares, simulate_situations
from .targets import Figures, Floats, Shape, Targets

GAMES = 6_000
#: The edges of the steps in which a race is followed, in log time about the right response's mu: first those
#: in which only a wrong response can finish, then those in sigmas of the right one.
_EARLY, _SIGMAS = -np.geomspace(7, 0.05, 12), np.linspace(-4.5, 5.5, 35)


@dataclass(frozen=True)
class _Paths:
    """Each way in which a cell's observation can come about."""

    cell: np.ndarray
    right: np.ndarray
    action: np.ndarray
    answer: np.ndarray
    #: The share that follows a switch between hand and voice.
    switched: Floats
    #: The chance of each runner's standing for it: by whether the player has lost the fly, path and runner.
    runners: Floats


class Expectation:
    def __init__(self, rules: Rules, groups: Groups, seed: int) -> None:
        self._groups, self._seed = groups, seed
        self._situations = situations = simulate_situations(rules, seed)
        self._timings = groups.cells["timing"].to_list()
        self._rules = [RULE_NAMES.index(rule) for rule in groups.cells["rule"]]
        self._actions = [action_for(rules, rule) for rule in groups.cells["rule"]]
        every = situations.responses.sum(axis=0)
        picks = course_shares(rules, groups, every) / np.maximum(every[:, self._rules].T, 1)
        responses = np.einsum("kc,sck->sk", picks, situations.responses[:, :, self._rules])
        self._astray = responses[1] / responses.sum(axis=0)
        picks = picks / np.where(responses > 0, responses, 1)[..., None]
        outcomes = np.einsum("skc,sck...->sk...", picks, situations.outcomes[:, :, self._rules])
        by_switch = outcomes.sum(axis=(0, -1))
        used = np.nonzero(by_switch.sum(axis=-1))
        switched = by_switch[..., 1][used] / by_switch.sum(axis=-1)[used]
        self._paths = _Paths(*used, switched, outcomes.sum(axis=-2)[:, *used])
        # Answers that differ only in their surprise run the same race.
        kinds = [(answer.rule, *answer.lures.values()) for answer in situations.answers]
        races = dict(zip(kinds, situations.answers, strict=True))
        self._races = list(races.values())
        self._race = np.array([list(races).index(kind) for kind in kinds])[self._paths.answer]
        self._extra_bits = self._bits_beyond_deck(outcomes[0, :, 1, ..., RIGHT_RUNNER].sum(axis=(1, 3)))

    def worked_out(self, rules: Rules, values: Mapping[str, float], targets: Targets) -> Figures:
        """Exact for the race, but it takes the run of cards, tables and beliefs from other rules' games."""
        paths, spread = self._paths, rules.people.spread
        finishes, wins = _wins(rules, self._races)
        astray = np.minimum(self._astray * rules.people.missed_move / SIMULATED_MISSES, 1)[paths.cell, None]
        runners = (1 - astray) * paths.runners[0] + astray * paths.runners[1]
        chances = np.einsum("pr,prt->pt", runners, wins[self._race])
        thinking = np.array([thinking_delay(rules, answer) for answer in self._situations.answers])
        delays = (
            rules.race.t0
            + thinking[paths.answer]
            + rules.delays.switch * paths.switched
            + rules.delays.after_error * self._situations.share_after_error
            + rules.delays.per_bit * self._extra_bits[paths.cell]
        )
        decisions = np.maximum(delays, 0)[:, None] + finishes[self._race]
        outside = self._outside(rules, values)[paths.cell, paths.action, None]

        def totals(figure: Floats | float, right: bool = True) -> Floats:
            sums = (chances * figure).sum(axis=1) * (paths.right == right)
            return np.bincount(paths.cell, sums, len(self._rules)).astype(float)

        accuracy = np.maximum(totals(1.0), 1e-12)
        times = totals(decisions * _mean_slowing(rules) + outside) / accuracy
        logs = np.log(decisions + outside)
        rest = logs - (totals(logs) / accuracy)[paths.cell, None]
        weights = targets.rights / targets.rights.sum() / accuracy
        between = (spread * weights @ totals(decisions / (decisions + outside))) ** 2
        variance = max(weights @ totals(rest * rest) + targets.strangers * between, 1e-12)
        errors = totals(1.0, right=False)
        shape = Shape(
            math.log(variance) / 2,
            weights @ totals(rest * rest * rest) / variance**1.5,
            targets.counts @ totals(rest, right=False) / max(targets.counts @ errors, 1e-12),
            math.log(between + targets.noise),
        )
        return Figures(times, errors, shape)

    def played(self, rules: Rules, values: Mapping[str, float]) -> tuple[Floats, Floats]:
        """Each cell's mean time and share of errors in games of four adults."""
        matchup = Matchup(GAME, rules.model_copy(update={"course": "all"}), (Adult(),) * PLAYERS, self._seed)
        batch = play_batch(matchup, range(GAMES))
        tallies = [batch.tallies[batch.tables["course"] == course, 0] for course in range(len(COURSES))]
        responses = np.array([each["responses"].sum(axis=0) for each in tallies], float)
        wrong = np.array([each["slips"].sum(axis=(0, 2)) for each in tallies], float)
        seconds = np.array([each["decision_time"].sum(axis=0) for each in tallies])
        # Rules under which nobody wins move no piece, so a rule may be missing that the first games had.
        arising = np.where(responses > 0, responses, self._situations.responses.sum(axis=0) > 0)
        picks = course_shares(rules, self._groups, arising) / np.maximum(responses[:, self._rules].T, 1)
        errors, decision = ((picks * each[:, self._rules].T).sum(axis=1) for each in (wrong, seconds))
        outside = self._outside(rules, values)[np.arange(len(errors)), self._actions]
        dealing = rules.delays.per_bit * self._extra_bits * _mean_slowing(rules)
        return decision / np.maximum(1 - errors, 1e-12) + dealing + outside, errors

    def _outside(self, rules: Rules, values: Mapping[str, float]) -> Floats:
        """The seconds after the decision, by cell and action."""
        movement = [movement_time(rules, action) for action in Action]
        return np.array(
            [movement if each == TABLE else [values[f"press.{each}"]] * len(Action) for each in self._timings]
        )

    def _bits_beyond_deck(self, shares: Floats) -> Floats:
        """By cell, the surprise that the playable page's own deal adds. `shares` are by cell and answer."""
        bits = np.array([max(answer.surprise - FITTED_SURPRISE, 0) for answer in self._situations.answers])
        deck = shares @ bits / shares.sum(axis=1)
        rows = self._groups.rows
        dealt = rows.select((pl.col("surprise") - FITTED_SURPRISE).clip(0)).to_series().to_numpy()
        cell = rows["cell"].to_numpy()
        return np.bincount(cell, np.nan_to_num(dealt - deck[cell])) / np.bincount(cell)


def _mean_slowing(rules: Rules) -> float:
    return math.exp(rules.people.spread**2 / 2)


def _wins(rules: Rules, answers: list[Answer]) -> tuple[Floats, Floats]:
    """The time of each step, by race, and the chance that a runner wins in it, by race, runner and step.

    A step's chances are what the runners' joint survival loses in it, so they sum to 1 under any settings.
    """
    mu = np.full((len(answers), RUNNERS), np.inf)
    for runners, answer in zip(mu, answers, strict=True):
        other = other_mu(rules, answer)
        found = [right_mu(rules, answer), other, np.inf if answer.lures else other, *lure_mus(rules, answer)]
        runners[: len(found)] = found
    sigma = np.where(np.arange(RUNNERS) == RIGHT_RUNNER, rules.race.sigma_right, rules.race.sigma_wrong)
    late = rules.race.sigma_right * _SIGMAS
    edges = mu[:, RIGHT_RUNNER, None] + np.concatenate([late[0] + _EARLY, late])
    hazards = -log_ndtr((mu[..., None] - edges[:, None]) / sigma[:, None])
    hazards[..., 0] = 0
    steps = np.diff(hazards)
    finished = -np.diff(np.exp(-hazards.sum(axis=1, keepdims=True)))
    wins = finished * steps / np.maximum(steps.sum(axis=1, keepdims=True), 1e-300)
    return np.exp((edges[:, 1:] + edges[:, :-1]) / 2), wins
