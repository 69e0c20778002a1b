"""What lies behind an observation of a rule: the cards, tables and beliefs that bring that rule about.

A playtest notes only the rule, so the rest is weighted by how often it occurs in simulated games.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .....sim.errors import InputError
from .....sim.protocol import Matchup
from .....sim.ratto_zakko.answers import Answer, Situation, decision_table
from .....sim.ratto_zakko.batch import play_batch
from .....sim.ratto_zakko.game import GAME
from .....sim.ratto_zakko.packing import other_responses
from .....sim.ratto_zakko.rules import Rules
from .....sim.ratto_zakko.structs import MAX_LURES
from .....sim.ratto_zakko.terms import CARDS, COURSES, FOODS, RESPONSES, RULE_NAMES, Action, action_of
from .....sim.rules import changed_rules
from .....strategies.ratto_zakko import Adult
from .groups import Groups

#: The places in a race: the right response, two for any other, then the lures.
RIGHT_RUNNER, OTHER_RUNNERS, FIRST_LURE = 0, (1, 2), 3
RUNNERS = FIRST_LURE + MAX_LURES

#: High, so that the games show enough of what follows a missed move.
SIMULATED_MISSES = 0.25
_GAMES, PLAYERS = 600, 4


@dataclass(frozen=True)
class Situations:
    """Counts of simulated responses, apart for players who know where the fly is and those who do not."""

    #: The races that players run, one for each set of delays and lures.
    answers: list[Answer]
    #: By astray, course and rule.
    responses: NDArray[np.float64]
    #: The same; then by right, action, answer, switched and the runner whose win would give that outcome.
    outcomes: NDArray[np.float64]
    share_after_error: float


def simulate_situations(rules: Rules, seed: int) -> Situations:
    rules = changed_rules(GAME, rules, {"course": "all", "people.missed_move": SIMULATED_MISSES})
    log = _logged_responses(rules, seed)
    table = decision_table(rules)
    races = {_race_key(answer): answer for answer in table.values()}
    places = {key: place for place, key in enumerate(races)}
    responses = np.zeros((2, len(COURSES), len(RULE_NAMES)))
    outcomes = np.zeros((*responses.shape, 2, len(Action), len(races), 2, RUNNERS))
    counts = log.group_by("course", "card", "fly", "cup", "believed").agg(pl.len(), pl.col("shouted").sum())
    for course, card, fly, cup, believed, count, shouted in counts.sort(pl.all()).iter_rows():
        truth, belief = (
            table[Situation(COURSES[course], CARDS[card], FOODS[place], FOODS[cup])]
            for place in (fly, believed)
        )
        cell = int(believed != fly), course, RULE_NAMES.index(truth.rule)
        responses[cell] += count
        race = outcomes[cell][:, :, places[_race_key(belief)]]
        for runner, response, chance in _runners(COURSES[course], belief):
            action, right = action_of(response), int(response == truth.response)
            switches = count - shouted if action == Action.SHOUT else shouted
            race[right, action, 0, runner] += chance * (count - switches)
            race[right, action, 1, runner] += chance * switches
    return Situations(list(races.values()), responses, outcomes, float(log["after_error"].to_numpy().mean()))


def course_shares(rules: Rules, groups: Groups, responses: NDArray[np.float64]) -> NDArray[np.float64]:
    """By cell and course, the share of the observations. `responses` are simulated, by course and rule.

    Where the course was not noted, they are shared out as the rules' own courses bring the rule about.
    """
    shares = np.zeros((groups.cells.height, len(COURSES)))
    kinds = groups.rows.group_by("cell", "rule", "course", maintain_order=True).agg(
        pl.len(), pl.first("place")
    )
    for cell, rule, course, count, place in kinds.rows():
        choices = [(course,)] if course else [rules.courses, COURSES]
        arising = (np.isin(COURSES, each) * responses[:, RULE_NAMES.index(rule)] for each in choices)
        if (found := next((each for each in arising if each.any()), None)) is None:
            raise InputError(
                f"{place}: under these rules, {rule} never arises{course and f' in the {course} course'}. "
                "Correct the row, or give the rules that you played with --rules."
            )
        shares[cell] += count * found / found.sum()
    return shares / shares.sum(axis=1, keepdims=True)


def _race_key(answer: Answer) -> Sequence[object]:
    return answer.rule, answer.surprise, *answer.lures.values()


def _runners(course: str, answer: Answer) -> Iterator[tuple[int, str, float]]:
    """Each runner, a response that it may stand for, and the chance that it does."""
    yield RIGHT_RUNNER, answer.response, 1.0
    for place, lure in enumerate(answer.lures):
        yield FIRST_LURE + place, lure, 1.0
    others = other_responses(course, answer)
    for runner in OTHER_RUNNERS[: 1 if answer.lures else 2]:
        for other in others:
            yield runner, other, 1 / len(others)


def _logged_responses(rules: Rules, seed: int) -> pl.DataFrame:
    """A row for each response. `shouted` is about that player's response before."""
    batch = play_batch(Matchup(GAME, rules, (Adult(),) * PLAYERS, seed), range(_GAMES), log_turns=True)
    game, place = np.nonzero(np.arange(batch.turns.shape[1]) < batch.tables["cards_turned"][:, None])
    turns = batch.turns[game, place]
    attempts = turns["attempts"][:, :PLAYERS].ravel()
    is_shout = np.array([action_of(response) == Action.SHOUT for response in RESPONSES])
    return pl.DataFrame(
        {
            "course": np.repeat(batch.tables["course"][game], PLAYERS),
            **{column: np.repeat(turns[column], PLAYERS) for column in ("card", "fly", "cup")},
            "believed": attempts["believed_fly"].copy(),
            "shouted": is_shout[attempts["response"]] != attempts["switched"],
            "after_error": attempts["after_error"].copy(),
        }
    )
