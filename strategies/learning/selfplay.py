"""Plays training games, and gathers what the learning seats saw, chose and got."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sim.protocol import Matchup
from ...sim.steps import Dice, Player, StepGame
from ...sim.steps.ending import Ending, lead_of
from ...sim.steps.player import position, without_view
from ...sim.steps.playthrough import Playthrough
from ...sim.strategy import Strategy
from .network import Decisions, Floats
from .player import PolicyPlayer, chooser_for
from .policy import Chooser, Policy
from .recipe import RECIPE

#: One game in this many seats an earlier self, so that what beat it is not forgotten.
_EARLIER_SELF_EVERY = 5
_LONGEST_OPENING = 16
#: Its multiples spread evenly.
_GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Lesson:
    """The table at which a player learns."""

    #: Its strategies only give the number of seats.
    matchup: Matchup
    #: Who takes all seats but one. Without it, the learner takes them all.
    against: Strategy | None = None
    #: Turns the learner into the strategy that is seated, such as one that may not take some options.
    wrap: Callable[[Player], Player] | None = None
    #: Whether everybody wins or loses together.
    together: bool = False
    #: Whether nothing is hidden and nobody moves at once, so that there is no bluffing.
    is_open: bool = False
    #: Of a game played at random.
    usual_steps: float = 0
    #: How far through the schedules a player starts if it trains on.
    restart: float = RECIPE.restart
    #: Whether the learner takes all seats for now. One who always loses only learns to end games soon.
    warms_up: bool = False

    def play(self, learner: Player, earlier: Player | None, number: int) -> Playthrough:
        seats = self.matchup.seats
        if self.wrap:
            learner, earlier = self.wrap(learner), earlier and self.wrap(earlier)
        table: list[Strategy] = [learner] * seats
        if self.against and not self.warms_up:
            table[1:] = [self.against] * (seats - 1)
        elif earlier and not self.together and number % _EARLIER_SELF_EVERY == 0:
            table[1::2] = [earlier] * (seats // 2)
        turn = number // _EARLIER_SELF_EVERY + number % _EARLIER_SELF_EVERY
        seated = tuple(table[(seat - turn) % seats] for seat in range(seats))
        game = self.matchup.game
        assert isinstance(game, StepGame)
        played = Playthrough(game.state_class, replace(self.matchup, strategies=seated), number)
        played.finish()
        return played


class Experience(NamedTuple):
    """Each seat's decisions in one game lie together. Forced moves are left out."""

    decisions: Decisions
    chosen: NDArray[np.int64]
    #: The chance with which the chosen option was taken, and what the position was thought to be worth.
    chances: Floats
    values: Floats
    #: For each seat of each game: how many decisions it made, its share of the win, and its lead.
    lengths: NDArray[np.int64]
    wins: Floats
    leads: Floats
    games: int
    #: Everybody's decisions, forced ones included.
    moves: int


class Shared(list[Any]):
    """A list to which all copies of a strategy write."""

    def __deepcopy__(self, copies: Any) -> "Shared":
        return self


class _Learner(PolicyPlayer):
    _log: Shared
    _chooser: Chooser
    #: The steps at the start of this game that are played at random.
    _opening = 0

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        if len(options) == 1:
            return options[0]
        now, chooser = position.get(), self._chooser
        if now.steps < self._opening:
            return dice.choice(options)
        place = chooser.choose(self._policy, now.state, now.deciding, options, dice.random())
        answer = chooser.answer
        self._log[now.deciding].append((chooser.row, chooser.options, place, answer[1 + place], answer[0]))
        return options[place]


def gather(lesson: Lesson, policy: Policy, earlier: Policy | None, games: range) -> Experience:
    """Play these games."""
    seats = lesson.matchup.seats
    learner = _Learner.of(policy)
    learner._log = Shared([] for _ in range(seats))
    chooser = learner._chooser = chooser_for(policy, lesson.matchup.rules, seats)
    chooser.limit_memory()
    rival = PolicyPlayer.of(earlier) if earlier else None
    log, results, moves = [], [], 0
    for number in games:
        if lesson.is_open and not lesson.against:
            learner._opening = opening_steps(number, lesson.usual_steps)
        played = lesson.play(learner, rival, number)
        moves += played.decisions
        ending = checked_ending(played)
        for seat, made in enumerate(learner._log):
            if made:
                results.append((len(made), ending.wins[seat], lead_of(ending, seat, lesson.together)))
                log += made
                made.clear()
    rows, options, chosen, chances, values = zip(*log, strict=True) if log else [()] * 5
    lengths, wins, leads = np.array(results).reshape(-1, 3).T
    return Experience(
        _decisions(rows, options, chooser),
        np.array(chosen, np.int64),
        np.array(chances, np.float32),
        np.array(values, np.float32),
        lengths.astype(np.int64),
        wins.astype(np.float32),
        leads,
        len(games),
        moves,
    )


def opening_steps(number: int, usual_steps: float) -> int:
    """Random openings show it positions that its own play would never reach, but a rival's may."""
    spread = number * _GOLDEN_RATIO % 1 / RECIPE.random_openings
    return math.ceil(spread * min(usual_steps * 0.6, _LONGEST_OPENING)) if spread < 1 else 0


def checked_ending(played: Playthrough) -> Ending:
    try:
        return played.ending()
    except Exception as error:
        raise played.failure(error) from error


def _decisions(rows: Sequence[bytes], options: Sequence[bytes], chooser: Chooser) -> Decisions:
    """With only the options that came up."""
    used, places = np.unique(np.frombuffer(b"".join(options), np.int32), return_inverse=True)
    sizes = chooser.starts[used + 1] - chooser.starts[used]
    starts = np.concatenate([[0], np.cumsum(sizes)])
    entries = chooser.entries[np.arange(starts[-1]) + np.repeat(chooser.starts[used] - starts[:-1], sizes)]
    return Decisions(
        np.frombuffer(bytearray().join(rows), np.float32).reshape(-1, len(chooser.row) // 4),
        np.cumsum([0, *map(len, options)]) // 4,
        places.astype(np.int32),
        starts.astype(np.int32),
        entries,
    )


def joined(parts: Sequence[Experience]) -> Experience:
    """All of these as one."""
    tables = [part.decisions for part in parts]

    def running(columns: list[NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([[0], np.concatenate([np.diff(column) for column in columns]).cumsum()])

    offsets = np.cumsum([0, *(len(table.starts) - 1 for table in tables)])
    decisions = Decisions(
        np.concatenate([table.rows for table in tables]),
        running([table.bounds for table in tables]),
        np.concatenate(
            [table.options + offset for table, offset in zip(tables, offsets, strict=False)], dtype=np.int32
        ),
        running([table.starts for table in tables]).astype(np.int32),
        np.concatenate([table.entries for table in tables]),
    )
    _, *columns, games, moves = zip(*parts, strict=True)
    return Experience._make([decisions, *map(np.concatenate, columns), sum(games), sum(moves)])
