"""How likely each observation is under the reaction model, worked out exactly instead of by playing."""

import math

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.special import ndtr

from .....sim.errors import InputError
from .....sim.ratto_zakko.packing import lure_mus, movement_time, right_mu, thinking_delay
from .....sim.ratto_zakko.rules import Rules
from .....sim.ratto_zakko.terms import COURSES, RULE_NAMES, Action
from .observations import LONGEST, SHORTEST
from .situations import FIRST_LURE, OTHER_RUNNERS, RIGHT_RUNNER, RUNNERS, SIMULATED_MISSES, Situations
from .speeds import STRANGER

Floats = NDArray[np.floating]

#: The logs of the decision times at which densities are worked out.
_GRID, _STEP = np.linspace(math.log(SHORTEST), math.log(2 * LONGEST), 200, retstep=True)
#: The share of times that are taken to be slips of the stopwatch, so that one of them cannot drag the fit.
_STRAY = 0.001


class Likelihood:
    """The model of these observations.

    `players` numbers each one's player, or is `STRANGER`. `speeds` are those players' log slowings.
    """

    def __init__(
        self, rules: Rules, situations: Situations, observed: pl.DataFrame, players: NDArray[np.int64]
    ) -> None:
        self._situations = situations
        kinds = observed.unique(["rule", "course"], keep="first", maintain_order=True).with_row_index("kind")
        self._kind = observed.join(kinds, on=["rule", "course"], maintain_order="left")["kind"].to_numpy()
        picks = np.array(
            [_cells(rules, situations, *kind) for kind in kinds["line", "rule", "course"].rows()]
        )
        responses = np.einsum("kcr,scr->sk", picks, situations.responses)
        outcomes = np.einsum("kcr,scr...->sk...", picks, situations.outcomes)
        self._astray = responses[1] / responses.sum(axis=0)
        self._weights = (
            outcomes.reshape(2, len(picks), 2 * len(Action), -1) / np.maximum(responses, 1)[..., None, None]
        )
        self._seconds, self._right = observed["seconds"].to_numpy(), observed["right"].to_numpy().astype(int)
        self._players, self._stranger = players, (players == STRANGER).astype(int)

    def logs(self, rules: Rules, speeds: Floats) -> Floats:
        """The log density of each observation."""
        densities, speed = self._densities(rules), self._own(speeds)
        total = _STRAY / (2 * self._seconds * math.log(LONGEST / SHORTEST))
        for action in Action:
            decision = np.maximum(self._seconds - movement_time(rules, action), 1e-9)
            place = np.clip((np.log(decision) - speed - _GRID[0]) / _STEP, 0, len(_GRID) - 1.001)
            below = place.astype(int)
            low, high = (
                densities[self._stranger, self._kind, self._right, action, below + up] for up in (0, 1)
            )
            total += (1 - _STRAY) * (low + (place - below) * (high - low)) * (place > 0) / decision
        return np.log(total)

    def expected(self, rules: Rules, speeds: Floats) -> tuple[Floats, Floats]:
        """For each observation, the mean time if it is right, and the chance that it is wrong."""
        right = self._densities(rules)[:, :, 1]
        chances = right.sum(axis=-1) * _STEP
        chance = np.maximum(chances.sum(axis=-1), 1e-12)
        decision = right.sum(axis=-2) @ np.exp(_GRID) * _STEP / chance
        movement = chances @ [movement_time(rules, action) for action in Action] / chance
        cell = self._stranger, self._kind
        return decision[cell] * np.exp(self._own(speeds)) + movement[cell], np.clip(1 - chance[cell], 0, 1)

    def by_player(self, values: Floats) -> Floats:
        """The sums of a value for each observation, for each player but the strangers."""
        return np.bincount(self._players - STRANGER, values)[1:].astype(float)

    def _own(self, speeds: Floats) -> Floats:
        return np.append(0.0, speeds)[self._players - STRANGER]

    def _densities(self, rules: Rules) -> Floats:
        """Of the log decision time: by whether the player is a stranger, kind, right, action and time."""
        astray = np.minimum(self._astray * rules.people.missed_move / SIMULATED_MISSES, 1)[:, None, None]
        wins = _winning_densities(rules, self._situations).reshape(-1, len(_GRID))
        weights = (1 - astray) * self._weights[0] + astray * self._weights[1]
        known = np.einsum("kor,rt->kot", weights, wins).reshape(len(weights), 2, len(Action), -1)
        # A person's own speed shifts the log time, so not knowing it blurs the density.
        blurred = gaussian_filter1d(known, max(rules.people.spread / _STEP, 1e-3), mode="constant")
        return np.array([known, blurred])


def _cells(rules: Rules, situations: Situations, line: int, rule: str, course: str) -> Floats:
    """Marks the rule in its course or, if that is not given, in the courses that the rules play."""
    for courses in [(course,)] if course else [rules.courses, COURSES]:
        marks = np.outer(np.isin(COURSES, courses), np.equal(RULE_NAMES, rule)).astype(float)
        if (marks * situations.responses).any():
            return marks
    raise InputError(
        f"line {line}: under these rules, {rule} never arises{course and f' in the {course} course'}. "
        "Correct the row, or give the rules that you played with --rules."
    )


def _winning_densities(rules: Rules, situations: Situations) -> Floats:
    """The density of a runner's winning at each log decision time: by answer, switched, runner and time."""
    race, answers = rules.race, situations.answers
    mu = np.full((len(answers), RUNNERS), np.inf)
    for runners, answer in zip(mu, answers, strict=True):
        runners[RIGHT_RUNNER] = right_mu(rules, answer)
        runners[list(OTHER_RUNNERS[: 1 if answer.lures else 2])] = race.mu_other
        runners[FIRST_LURE : FIRST_LURE + len(answer.lures)] = lure_mus(rules, answer)
    sigma = np.where(np.arange(RUNNERS) == RIGHT_RUNNER, race.sigma_right, race.sigma_wrong)[:, None]
    fixed = race.t0 + rules.delays.after_error * situations.share_after_error
    delays = np.add.outer(
        [fixed + thinking_delay(rules, answer) for answer in answers], [0, rules.delays.switch]
    )
    finish = np.maximum(np.exp(_GRID) - delays[..., None, None], 1e-9)
    z = np.clip((np.log(finish) - mu[:, None, :, None]) / sigma, -12, 12)
    still_running = ndtr(-z)
    hazard = np.exp(-z * z / 2) / (math.sqrt(2 * math.pi) * sigma * still_running)
    return hazard * still_running.prod(axis=2, keepdims=True) * np.exp(_GRID) / finish
