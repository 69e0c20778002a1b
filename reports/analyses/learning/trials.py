"""The games in which a trained player is measured. None of their deals was used in training."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ....sim.option_survey import counting
from ....sim.protocol import Matchup
from ....sim.runs import Run, Trial
from ....sim.strategy import Strategy
from ....sim.verifying.quick import imagines
from ....strategies.catalog import load_strategies, roster
from ....strategies.general import Random
from ....strategies.learning.learned import PLAYER_FILE, SavedPlayer
from ...experiments.playing import searches, whole_deals
from ...experiments.seating import mixed_table, whole_table
from ...measures import sides_of

#: Measuring plays this part of the games that were trained on, and so takes about that part of the time.
_SHARE_OF_TRAINING = 0.12
#: After a brief training it may still take these seconds or, where the clock has no say, these moves.
_LEAST_SECONDS, _LEAST_MOVES = 4, 200_000
#: A point of the curve gets this part of the games of a main figure.
_POINT = 0.25
_FEWEST_GAMES, _MOST_GAMES = 12, 10_000
_MOST_TIMES_TRAINING = 2
_MOST_OWN_STRATEGIES = 3
#: With fewer games than these to measure in, the curve has fewer points.
_FEW_MEASURING_GAMES = 1000
#: The earlier selves by which "still improving" is judged.
HALF_WAY, LAST_QUARTER = 0.5, 0.75


@dataclass(frozen=True)
class Checkpoint:
    """The player after so many games in all, which was this part of the training."""

    games: int
    part: float
    file: bytes


@dataclass(frozen=True)
class Trained:
    #: The finished player comes last.
    checkpoints: list[Checkpoint]
    measuring_games: float


def quick_strategies(table: Matchup) -> list[Strategy]:
    """The game's own strategies that do not search, weakest first."""
    own = load_strategies(table.game, roster(table.game).competent)
    return [each for each in own if not searches(each) and not imagines(each)]


def one_among(table: Matchup, one: Strategy, others: Strategy) -> Matchup:
    """One seat, even in a game of teams, meets each deal from every place."""
    seated = (one, *[others] * (table.seats - 1))
    return replace(table, strategies=seated, rotate=True, by_team=False, games_per_deal=table.seats)


def measuring_games(games: int, moves: int, seconds: float | None) -> float:
    """How many games to measure in, after a training of this size. `seconds` only if it went by the clock."""
    if seconds:
        return games * max(_SHARE_OF_TRAINING, _LEAST_SECONDS / seconds)
    return games * max(_SHARE_OF_TRAINING, min(_LEAST_MOVES / max(moves, 1), _MOST_TIMES_TRAINING))


def play_evaluation(run: Run, table: Matchup, rival: Strategy | None, trained: Trained) -> None:
    """The main trial counts the finished player's choices. The others give the learning curve."""
    checkpoints = trained.checkpoints
    if trained.measuring_games < _FEW_MEASURING_GAMES:
        checkpoints = [each for each in checkpoints if each.part == 0 or each.part >= HALF_WAY]
    others = [rival] if rival else [Random(), *quick_strategies(table)[-_MOST_OWN_STRATEGIES:]]
    names = [*(f"after-{each.games}-games.npz" for each in checkpoints[:-1]), PLAYER_FILE]
    players = [SavedPlayer.holding(each.file, name) for each, name in zip(checkpoints, names, strict=True)]
    # Loaded together, so that a rival from another player.npz gets a label of its own.
    loaded = load_strategies(table.game, [*others, *players])
    others, selves = list(loaded[: len(others)]), dict(zip(checkpoints, loaded[len(others) :], strict=True))
    figures = 1.5 + (len(others) + (not rival)) * (1 + _POINT * (len(checkpoints) - 1))
    games = min(max(trained.measuring_games / figures, _FEWEST_GAMES), _MOST_GAMES)

    def sized(matchup: Matchup, variant: str | None, tags: dict[str, Any]) -> Trial:
        part = tags.get("trained", 1)
        is_main_figure = part == 1 or (part >= HALF_WAY and tags["judges"])
        size = math.ceil(games if is_main_figure else games * _POINT)
        return Trial(matchup, whole_deals(size, matchup), variant, tags)

    final = selves[checkpoints[-1]]
    seated = one_among(table, final, others[0]) if rival else whole_table(table, final)
    main = sized(counting(seated), None, _tags(checkpoints[-1], "main"))
    together = sides_of(run.play([main])[0]).together
    if rival:
        plan = _beside_rival(table, selves, others[0], together)
    else:
        plan = (_whole_tables if together else _pairings)(table, selves, others)
    run.play([sized(*each) for each in plan])


Selves = dict[Checkpoint, Strategy]
Plan = Iterator[tuple[Matchup, str, dict[str, Any]]]


def _tags(checkpoint: Checkpoint, part: str, judges: bool = True) -> dict[str, Any]:
    """`judges` marks the series by which improvement is judged."""
    return {"part": part, "trained_games": checkpoint.games, "trained": checkpoint.part, "judges": judges}


def _pairings(table: Matchup, selves: Selves, others: list[Strategy]) -> Plan:
    final = [*selves.values()][-1]
    for other in [*others, final]:
        for checkpoint, player in selves.items():
            if player is not other:
                matchup = mixed_table(table, (player, *[other] * (table.seats - 1)))
                yield matchup, f"{player.label} v {other.label}", _tags(checkpoint, "curve", other is final)


def _whole_tables(table: Matchup, selves: Selves, others: list[Strategy]) -> Plan:
    for checkpoint, player in [*selves.items()][:-1]:
        yield whole_table(table, player), f"all {player.label}", _tags(checkpoint, "curve")
    for other in others:
        yield whole_table(table, other), f"all {other.label}", {"part": "baseline"}


def _beside_rival(table: Matchup, selves: Selves, rival: Strategy, together: bool) -> Plan:
    for checkpoint, player in [*selves.items()][:-1]:
        yield one_among(table, player, rival), f"{player.label} v {rival.label}", _tags(checkpoint, "curve")
    if together:
        alone = replace(whole_table(table, rival), games_per_deal=table.seats)
        yield alone, f"all {rival.label}", {"part": "baseline"}
