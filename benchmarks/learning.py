"""How strong a player is after `gamesim learn` with its defaults. Leave the machine alone meanwhile.

python benchmarks/learning.py [NAME ...] [--out DIR]    all seven take about 20 minutes

The exit status is 1 if a target is missed.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import learning_checks
import polars as pl
from own_games import EXAMPLES, seconds_a_decision, table_of

import gamesim
from gamesim.sim.protocol import Matchup
from gamesim.strategies.learning.player import PolicyPlayer
from gamesim.strategies.learning.policy import Policy
from gamesim.strategies.learning.storage import policy_in

_SEED = 2024


class Row(NamedTuple):
    title: str
    value: float
    #: Half the width of the 95% interval; 0 for an exact figure, or a timing.
    error: float
    target: float
    higher_is_better: bool = True

    @property
    def is_met(self) -> bool:
        return self.value >= self.target if self.higher_is_better else self.value <= self.target


def _wins_by_deal(matchup: Matchup, label: str, games: int) -> pl.Series:
    players = matchup.game.play(matchup, range(games))["players"].filter(strategy=label)
    return players.group_by("deal", maintain_order=True).agg(pl.col("win").mean())["win"]


def _mean(values: pl.Series) -> tuple[float, float]:
    return values.mean(), 1.96 * values.std() / len(values) ** 0.5


def _speed(table: Matchup, policy: Policy, games: int) -> Row:
    learned = replace(table, strategies=(PolicyPlayer.of(policy),) * table.seats)
    ratios = [seconds_a_decision(table, games) / seconds_a_decision(learned, games) for _ in range(5)]
    return Row("  speed of a table of them, over the hand-written one's", median(ratios), 0, 1 / 3)


def one_among(target: float, games: int, table: Matchup, policy: Policy) -> Iterator[Row]:
    mixed = replace(
        table, strategies=(PolicyPlayer.of(policy), *table.strategies[1:]), games_per_deal=table.seats
    )
    yield Row(
        f"  wins against {table.strategies[0].label}", *_mean(_wins_by_deal(mixed, "learned", games)), target
    )
    yield _speed(table, policy, games // 50)


def whole_table(games: int, table: Matchup, policy: Policy) -> Iterator[Row]:
    theirs = _wins_by_deal(table, table.strategies[0].label, games)
    ours = _wins_by_deal(
        replace(table, strategies=(PolicyPlayer.of(policy),) * table.seats), "learned", games
    )
    yield Row(f"  wins above {table.strategies[0].label}'s {theirs.mean():.3f}", *_mean(ours - theirs), 0)
    yield _speed(table, policy, games // 50)


def tic_tac_toe(table: Matchup, policy: Policy) -> Iterator[Row]:
    yield Row("  losses to perfect play", learning_checks.loss_to_perfect_play(table, policy), 0, 0.01, False)


def kuhn_poker(table: Matchup, policy: Policy) -> Iterator[Row]:
    yield Row("  exploitability", learning_checks.exploitability(table, policy), 0, 0.03, False)


def connect_four(table: Matchup, policy: Policy) -> Iterator[Row]:
    yield Row("  wins against MCTS", *_mean(pl.Series(learning_checks.wins_against_mcts(table, policy))), 0.5)


#: The game, its players, the strategy to beat, and the judge.
CASES: dict[str, tuple[object, int, str, Callable[[Matchup, Policy], Iterator[Row]]]] = {
    "pig": (EXAMPLES / "pig.py", 2, "hold", partial(one_among, 0.535, 20_000)),
    "deck_builder": (EXAMPLES / "deck_builder.py", 2, "money-draw", partial(one_among, 0.56, 1500)),
    "draft": (EXAMPLES / "draft.py", 4, "greedy", partial(one_among, 0.7, 800)),
    "cooperative": (EXAMPLES / "cooperative.py", 4, "planner", partial(whole_table, 1000)),
    "tic_tac_toe": ("openspiel:tic_tac_toe", 2, "random", tic_tac_toe),
    "kuhn_poker": ("openspiel:kuhn_poker", 2, "random", kuhn_poker),
    "connect_four": ("openspiel:connect_four", 2, "random", connect_four),
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"Of {', '.join(CASES)}. Default: all.")
    parser.add_argument("--out", type=Path, help="Keep the players and their reports there.")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(CASES):
        parser.error(f"there is no case {unknown.pop()}")
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.names or CASES:
            game, players, rival, judge = CASES[name]
            folder = gamesim.learn(game, players=players, out=Path(arguments.out or scratch, name)).folder
            policy = policy_in((folder / "player.npz").read_bytes())
            print(f"{name}, {players} players, after {policy.about['games']:,} games")
            for row in judge(table_of(game, rival, players, _SEED), policy):
                error = f"±{row.error:.3f}" if row.error else ""
                verdict = f"target {row.target:.3g}: {'met' if row.is_met else 'MISSED'}"
                print(f"{row.title:<58}{row.value:>7.3f} {error:<8}{verdict}", flush=True)
                all_met &= row.is_met
    return int(not all_met)


if __name__ == "__main__":
    raise SystemExit(main())
