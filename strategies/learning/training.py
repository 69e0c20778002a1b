"""The training loop: workers play one round of games while the weights learn from the round before."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, cast

import cloudpickle
import numpy as np
from threadpoolctl import threadpool_limits

from ...sim.errors import PlayError
from ...sim.plugins import pickled
from ...sim.protocol import Matchup
from ...sim.runs.pool import can_start_processes, cores, in_processes
from ...sim.runs.threads import in_this_thread
from ...sim.steps import State, StepGame
from ...sim.steps.openspiel.states import SpielState
from ...sim.watching import TimeLimit, watching
from .encoding import Encoding
from .network import Weights, first_weights, grown
from .optimiser import Optimiser
from .policy import Policy, cards_in
from .ppo import improve
from .recipe import RECIPE
from .reward import Reward, reward_for
from .selfplay import Experience, Lesson, gather, joined
from .survey import first_step_for_tactics, observe

#: Added to the seed. No `--seed` reaches it, so a player is never measured on the deals that it trained on.
_TRAINING_SEEDS = 2 * 10**18
_SAMPLES = 2000
#: Better play reaches positions that random play does not, so the views are surveyed again at these points.
_SURVEYS = (0.04, 0.2)
_FEWEST_ROUNDS = 40
#: Of so many selves in a training, the last few are rivals.
_SNAPSHOTS, _EARLIER_SELVES = 20, 6
_OPTIONS_PER_DECISION = 50


@dataclass(frozen=True)
class Budget:
    """Training ends at the first of these that is reached. Only `seconds` makes the player vary."""

    games: int | None = None
    #: Decisions by anybody, forced ones included.
    moves: int | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class Stage:
    """The player after a round of training."""

    policy: Policy
    games: int
    moves: int
    seconds: float
    #: From 0 to 1.
    progress: float


def train(
    lesson: Lesson,
    budget: Budget,
    start: Policy | None = None,
    jobs: int | None = None,
    limit: TimeLimit | None = None,
) -> Iterator[Stage]:
    """The player before training, and after each round. With `start`, it trains on from that player."""
    with threadpool_limits(1), ThreadPoolExecutor(1) as background:
        training = _Training(lesson, budget, start, jobs or cores(), limit or TimeLimit())
        yield training.stage()
        experience = None
        while training.progress < 1:
            policy = training.current()
            learning = background.submit(training.learn_from, experience, training.progress)
            if not training.has_workers:
                learning.result()  # Two threads would only fight over Python's lock.
            experience = training.play_round(policy)
            learning.result()
            if training.survey_is_due():
                training.learn_from(experience, training.progress)
                training.survey(training.current())
                experience = None
            elif training.progress >= 1:
                training.learn_from(experience, 1.0)
                training.try_tactics()
            yield training.stage()


class _Training:
    def __init__(
        self, lesson: Lesson, budget: Budget, start: Policy | None, jobs: int, limit: TimeLimit
    ) -> None:
        self._started = time.monotonic()
        self._budget, self._jobs, self._limit = budget, jobs, limit
        self.has_workers = jobs > 1 and can_start_processes()
        self._before = dict(start.about) if start else {}
        seed = lesson.matchup.seed + _TRAINING_SEEDS + 10**19 * self._before.get("games", 0)
        matchup = replace(
            lesson.matchup, seed=seed, dice_seed=0, games_per_deal=1, rotate=False, by_team=False
        )
        self._lesson = replace(lesson, matchup=matchup)
        self._dice = np.random.default_rng(seed)
        self._games = self._moves = self._rounds = self._snapshots = 0
        self.progress = 0.0
        self._per_game = 50.0, 50.0
        self._reward = Reward(*self._before.get("reward", (1, RECIPE.lead_reward.last, 0, 1, 1)))
        self._tactics_from: int | None = self._before.get("tactics_from")
        self._encoding = start.encoding if start else Encoding()
        self._surveys = [] if start else list(_SURVEYS)
        if lesson.against and not start:
            self._lesson = replace(self._lesson, warms_up=True)
            self._surveys.append(RECIPE.warm_up)
        if start and lesson.wrap:
            # It knows the game, and only gets used to a restriction.
            kind = {"together": self._before["together"], "is_open": self._before.get("is_open", False)}
            self._lesson = replace(self._lesson, **kind)
            self._packed = pickled((self._lesson, self._encoding))
        else:
            self._survey(start)
        weights = grown(start.weights, self._encoding) if start else first_weights(self._encoding, self._dice)
        self._optimiser = Optimiser(weights)
        self._average = weights
        self._earlier = [weights] if start else []
        self._by_score = issubclass(_state_class(matchup), SpielState)

    @property
    def _may_bluff(self) -> bool:
        return not (self._lesson.together or self._lesson.is_open or self._lesson.against)

    def current(self) -> Policy:
        return Policy(self._encoding, Weights(*(layer.copy() for layer in self._optimiser.weights)))

    def stage(self) -> Stage:
        matchup = self._lesson.matchup
        about = {
            "game": matchup.game.title,
            "players": matchup.seats,
            "games": self._before.get("games", 0) + self._games,
            "together": self._lesson.together,
            "is_open": self._lesson.is_open,
            "reward": list(self._reward),
        }
        if self._tactics_from is not None:
            about["tactics_from"] = self._tactics_from
        cutoff = RECIPE.bluffing_cutoff if self._may_bluff else RECIPE.cutoff
        policy = Policy(self._encoding, self._average, cutoff, about)
        return Stage(policy, self._games, self._moves, time.monotonic() - self._started, self.progress)

    def learn_from(self, experience: Experience | None, progress: float) -> None:
        if experience is None or len(experience.chosen) < 2:
            return
        restart = self._lesson.restart if self._before else 0.0
        scheduled = restart + (1 - restart) * progress
        self._reward = reward_for(
            experience.wins, experience.leads, scheduled, self._by_score, self._lesson.together
        )
        anchor = self._average if self._may_bluff else None
        improve(self._optimiser, self._encoding, experience, self._reward, anchor, scheduled, self._dice)
        self._rounds += 1
        share = max(1 / RECIPE.averaged_rounds, 4 / (self._rounds + 3))
        self._average = Weights(
            *(
                old + share * (new - old)
                for old, new in zip(self._average, self._optimiser.weights, strict=True)
            )
        )

    def play_round(self, policy: Policy) -> Experience:
        if self.progress * _SNAPSHOTS >= self._snapshots + 1:
            self._earlier = [*self._earlier, policy.weights][-_EARLIER_SELVES:]
            self._snapshots += 1
        count = self._round_size()
        parts = min(count, self._jobs if self.has_workers else 1)
        bounds = [self._games + count * part // parts for part in range(parts + 1)]
        earlier = (
            grown(self._earlier[self._games % len(self._earlier)], self._encoding) if self._earlier else None
        )
        calls = [
            partial(_gather_packed, self._packed, policy.weights, earlier, range(*ends))
            for ends in pairwise(bounds)
        ]
        if self.has_workers:
            results = dict(in_processes(calls, self._jobs, self._limit))
        else:
            results = dict(in_this_thread(calls, self._limit))
        experience = joined([results[part] for part in range(parts)])
        self._games += count
        self._moves += experience.moves
        # A decision among very many options takes the memory of several.
        decisions = max(len(experience.chosen), len(experience.decisions.options) / _OPTIONS_PER_DECISION)
        self._per_game = decisions / count, experience.moves / count
        budget = self._budget
        spent = (
            (self._games, budget.games),
            (self._moves, budget.moves),
            (time.monotonic() - self._started, budget.seconds),
        )
        self.progress = min(1.0, max(used / allowed for used, allowed in spent if allowed))
        return experience

    def _round_size(self) -> int:
        budget, (decisions, moves) = self._budget, self._per_game
        sizes = [RECIPE.round_size(self._moves) / max(decisions, 1)]
        if budget.games:
            sizes += [max(budget.games / _FEWEST_ROUNDS, 8), budget.games - self._games]
        if budget.moves:
            sizes.append(max(budget.moves / max(moves, 1) / _FEWEST_ROUNDS, 8))
        if budget.seconds:
            speed = self._games / (time.monotonic() - self._started)
            sizes.append(max(speed * budget.seconds / _FEWEST_ROUNDS, 8))
        return max(1, round(min(sizes)))

    def survey_is_due(self) -> bool:
        due = [point for point in self._surveys if point <= self.progress < 1]
        self._surveys = self._surveys[len(due) :]
        return bool(due)

    def survey(self, policy: Policy) -> None:
        if self.progress >= RECIPE.warm_up:
            self._lesson = replace(self._lesson, warms_up=False)
        self._survey(policy)
        self._optimiser.grow(self._encoding)
        self._average = grown(self._average, self._encoding)

    def try_tactics(self) -> None:
        if self._lesson.wrap:  # A restricted player must differ from its rivals in nothing else.
            return
        with watching(self._limit):
            self._tactics_from = first_step_for_tactics(self._lesson, self.stage().policy)

    def _survey(self, policy: Policy | None) -> None:
        lesson, matchup = self._lesson, self._lesson.matchup
        with watching(self._limit):
            samples, self._lesson = observe(lesson, policy, _SAMPLES)
            others = [] if self._encoding.shapes else _samples_at_another_count(lesson)
        self._encoding = self._encoding.extended(samples + others, matchup.seats, cards_in(matchup.rules))
        self._packed = pickled((self._lesson, self._encoding))


def _state_class(matchup: Matchup) -> type[State]:
    return cast(StepGame, matchup.game).state_class


def _samples_at_another_count(lesson: Lesson) -> list[Any]:
    matchup = lesson.matchup
    counts = [count for count in matchup.game.player_counts if count != matchup.seats]
    if not counts or issubclass(_state_class(matchup), SpielState):
        return []
    seats = min(counts, key=lambda count: abs(count - matchup.seats))
    try:
        return observe(Lesson(replace(matchup, strategies=matchup.strategies[:1] * seats)), None, 100)[0]
    except PlayError:  # These rules need not suit that table, as when the deck is too small for it.
        return []


_unpacked = lru_cache(maxsize=2)(cloudpickle.loads)


def _gather_packed(packed: bytes, weights: Weights, earlier: Weights | None, games: range) -> Experience:
    lesson, encoding = _unpacked(packed)
    return gather(lesson, Policy(encoding, weights), earlier and Policy(encoding, earlier), games)
