"""Measures how well Critter Kitchen's strategies play, on a seed that tuning never uses.

python benchmarks/strength.py
"""

import polars as pl

from gamesim.reports.statistics import estimate, mean, share
from gamesim.sim.catalog import find_game
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.sim.runs import Trial, play_in_memory
from gamesim.strategies.catalog import seat_strategies

SEED = 7
#: One of the first at a table of the second, the games, and the least share that it should win.
RUNGS = (
    ("greedy", "random", 4000, 0.80),
    ("planner", "greedy", 4000, 0.55),
    ("search", "planner", 400, 0.35),
    *(
        (style, "planner", 4000, None)
        for style in ("challenge-first", "critic-first", "rumor-seeker", "casual")
    ),
)
#: A table of one kind, and the stars that it should average.
TABLES = (("random", None), ("greedy", 21.9), ("casual", None), ("planner", 30))


def players(strategies: list[str], games: int) -> pl.LazyFrame:
    """A mixed table plays each deal from every seat."""
    game = find_game("critter-kitchen")
    seated, mixed = seat_strategies(game, 4, strategies)
    matchup = Matchup(game, load_rules(game), seated, SEED, games_per_deal=4 if mixed else 1)
    return play_in_memory(Trial(matchup, games))["players"].lazy()


def verdict(value: float, target: float | None) -> str:
    return "" if target is None else f"target {target:g}: {'met' if value >= target else 'MISSED'}"


if __name__ == "__main__":
    for one, others, games, least in RUNGS:
        won = estimate(players([one, *[others] * 3], games).filter(strategy=one), share(pl.col("win")))
        figure = f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%})"
        print(
            f"One {one} among {others}, {games} games: wins {figure}  {verdict(won.value, least)}", flush=True
        )
    for name, stars in TABLES:
        score = estimate(players([name], 4000), mean(pl.col("score")))
        figure = f"{score.value:.2f} stars ({score.low:.2f} to {score.high:.2f})"
        print(f"Four {name}, 4000 games: {figure}  {verdict(score.value, stars)}", flush=True)
