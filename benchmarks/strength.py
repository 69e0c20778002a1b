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
#: One of the first at a table of the second, and the games.
RUNGS = (
    ("greedy", "random", 4000),
    ("planner", "greedy", 4000),
    ("search", "planner", 400),
    *((style, "planner", 4000) for style in ("challenge-first", "critic-first", "rumor-seeker", "casual")),
)


def players(strategies: list[str], games: int) -> pl.LazyFrame:
    """A mixed table plays each deal from every seat."""
    game = find_game("critter-kitchen")
    seated, mixed = seat_strategies(game, 4, strategies)
    matchup = Matchup(game, load_rules(game), seated, SEED, games_per_deal=4 if mixed else 1)
    return play_in_memory(Trial(matchup, games))["players"].lazy()


if __name__ == "__main__":
    for one, others, games in RUNGS:
        won = estimate(players([one, *[others] * 3], games).filter(strategy=one), share(pl.col("win")))
        figure = f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%})"
        print(f"One {one} among {others}, {games} games: wins {figure}", flush=True)
    for name in ("random", "greedy", "casual", "planner"):
        score = estimate(players([name], 4000), mean(pl.col("score")))
        figure = f"{score.value:.2f} stars ({score.low:.2f} to {score.high:.2f})"
        print(f"Four {name}, 4000 games: {figure}", flush=True)
