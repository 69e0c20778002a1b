"""Measures how well Critter Kitchen's strategies play, on a seed that training and tuning never use.

python benchmarks/strength.py           everything: about 12 minutes on two cores
python benchmarks/strength.py ladder    or any of: ladder search changes tables seats
"""

import sys
from collections.abc import Callable, Iterator, Sequence

import polars as pl

from gamesim.reports.statistics import estimate, figures, largest, mean, pairwise, share
from gamesim.sim.catalog import find_game
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.sim.runs import Trial, play_in_memory
from gamesim.strategies.catalog import seat_strategies

GAME = find_game("critter-kitchen")
SEED = 7
STYLES = ("challenge-first", "critic-first", "rumor-seeker", "casual")


def players(strategies: list[str], games: int, seats: int = 4, changes: Sequence[str] = ()) -> pl.LazyFrame:
    """A mixed table plays each deal from every seat."""
    seated, mixed = seat_strategies(GAME, seats, strategies)
    matchup = Matchup(GAME, load_rules(GAME, set=changes), seated, SEED, games_per_deal=seats if mixed else 1)
    return play_in_memory(Trial(matchup, games))["players"].lazy()


def one_among(one: str, others: str, games: int, seats: int = 4, changes: Sequence[str] = ()) -> str:
    rows = players([one, *[others] * (seats - 1)], games, seats, changes).filter(strategy=one)
    won, table = estimate(rows, share(pl.col("win"))), ", ".join([f"{seats} players", *changes])
    figure = f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%})"
    return f"One {one} among {others}, {table}, {games} games: wins {figure}"


def ladder() -> Iterator[str]:
    yield one_among("greedy", "random", 4000)
    yield one_among("planner", "greedy", 4000)
    yield one_among("planner", "heuristic", 20_000)
    for other in ("heuristic", *STYLES):
        yield one_among(other, "planner", 4000)


def search() -> Iterator[str]:
    yield one_among("search", "planner", 1600)


def changes() -> Iterator[str]:
    for seats in (2, 3, 5):
        yield one_among("planner", "heuristic", 6000, seats)
    yield one_among("planner", "heuristic", 4000, changes=["setup.restaurateurs=true"])
    for name, usual in load_rules(GAME).thresholds:
        for moved in (usual - 2, usual + 2):
            yield one_among("planner", "heuristic", 4000, changes=[f"thresholds.{name}={moved}"])


def tables() -> Iterator[str]:
    for name in ("random", "greedy", "casual", "heuristic", "planner"):
        score = estimate(players([name], 4000), mean(pl.col("score")))
        yield f"Four {name}, 4000 games: {score.value:.2f} stars ({score.low:.2f} to {score.high:.2f})"


def widest_gap(rows: pl.LazyFrame, seats: int) -> str:
    by_priority = [share("win", where=pl.col("priority") == place + 1) for place in range(seats)]
    (rates,) = figures([rows], [by_priority])[()]
    gap, each = largest(pairwise(rates)), ", ".join(f"{rate.value:.1%}" for rate in rates)
    figure = f"{100 * gap.value:.1f} points ({100 * gap.low:.1f} to {100 * gap.high:.1f})"
    return f"wins {each} by starting priority; the widest gap is {figure}"


def seats() -> Iterator[str]:
    for name, other in (("planner", "heuristic"), ("heuristic", "planner")):
        for count in (2, 4):
            yield f"{count} of {name}, 20000 games: {widest_gap(players([name], 20_000, count), count)}"
        # A gap that comes only from planning alike would vanish here.
        alone = players([name, *[other] * 3], 40_000).filter(strategy=name)
        yield f"One {name} among {other}, 40000 games: {widest_gap(alone, 4)}"


PARTS: dict[str, Callable[[], Iterator[str]]] = {
    part.__name__: part for part in (ladder, search, changes, tables, seats)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        raise SystemExit(__doc__)
    for part in sys.argv[1:] or PARTS:
        for line in PARTS[part]():
            print(line, flush=True)
