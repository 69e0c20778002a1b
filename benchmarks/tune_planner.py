"""Tunes the planner's hand-written weights by `heuristic`'s self-play, and prints them for `weights.py`.

Every seat plays with its own random nudge to all the weights. Regressing each seat's stars on its nudge
shows which way each weight should move. Seeds start at a million, so the default seeds stay fresh.
The networks build on these weights, so after changing them run `train_planner.py`.

    python benchmarks/tune_planner.py --steps 30 --tables 2000
"""

import argparse

import numpy as np
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray

from gamesim.sim.compiling import viewed_as
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Heuristic
from gamesim.strategies.critter_kitchen.planner.weights import STYLE, Weights

FIRST_SEED = 1_000_000
#: Players, and whether they have restaurateurs. The usual table counts most.
SET_UPS = ((4, False), (4, True), (3, False), (4, False), (5, True), (4, False), (2, True), (4, False))
GAMES_PER_SEAT = 3
TABLES_PER_DEAL = 10
NUDGE = 0.25
GENTLE_SLOPE = 0.08

Floats = NDArray[np.float64]


def play_tables(
    weights: Floats, set_up: tuple[int, bool], seed: int, tables: int
) -> tuple[Floats, Floats, float]:
    """Each player's nudge, its stars above the mean of all who played the same deals, and the mean score."""
    players, restaurateurs = set_up
    rules = load_rules(GAME, set={"setup.restaurateurs": restaurateurs})
    matchup = Matchup(GAME, rules, (Heuristic(),) * players, seed=seed, games_per_deal=players)
    engine, games = Engine(matchup), GAMES_PER_SEAT * players
    tables = max(tables // TABLES_PER_DEAL, 1) * TABLES_PER_DEAL
    nudges = np.random.default_rng(seed).choice([-1.0, 1.0], (tables, players, len(weights)))
    scores = np.empty((tables, players))
    for table in range(tables):
        for strategy, nudge in zip(engine.lineup.strategies, nudges[table], strict=False):
            style = viewed_as(strategy.parameters, STYLE)
            for name, weight in zip(Weights._fields, weights * np.exp(NUDGE * nudge), strict=True):
                style[name] = weight
        first = table // TABLES_PER_DEAL * games
        numbers = range(first, first + games)
        totals = engine.play(numbers)["players"]["total"][:, :players]
        scores[table] = np.bincount(matchup.seating(numbers).ravel(), totals.ravel()) / games
    by_deal = scores.reshape(-1, TABLES_PER_DEAL * players)
    leads = by_deal - by_deal.mean(axis=1, keepdims=True)
    return nudges.reshape(-1, len(weights)), leads.ravel(), float(scores.mean())


def tune(steps: int, tables: int, rate: float, seed: int) -> Floats:
    """The mean of the later steps' weights, which evens out their noise."""
    logs, steepness = [np.log(Weights())], np.full(len(Weights._fields), GENTLE_SLOPE)
    GAME.prepare(Matchup(GAME, load_rules(GAME), (Heuristic(),) * 4))
    with Parallel(cpu_count(), prefer="threads") as parallel:
        for step in range(steps):
            played = parallel(
                delayed(play_tables)(
                    np.exp(logs[-1]), set_up, seed + step * len(SET_UPS) + number, tables // len(SET_UPS)
                )
                for number, set_up in enumerate(SET_UPS)
            )
            nudges, leads, scores = zip(*played, strict=True)
            slopes = np.linalg.lstsq(np.vstack(nudges), np.concatenate(leads))[0]
            # AdaGrad: a weight that has been steep takes smaller steps.
            steepness = np.hypot(steepness, slopes)
            logs.append(logs[-1] + rate * slopes / steepness)
            steepest = int(np.abs(slopes).argmax())
            print(
                f"# {step + 1}: {scores[0]:.2f} stars; {Weights._fields[steepest]} {slopes[steepest]:+.3f}",
                flush=True,
            )
    return np.exp(np.mean(logs[-max(steps // 3, 1) :], axis=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--tables", type=int, default=2000, help="sets of nudged players per step")
    parser.add_argument("--rate", type=float, default=0.25, help="the largest step in a log weight")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    tuned = tune(given.steps, given.tables, given.rate, FIRST_SEED + given.seed)
    for field, value in zip(Weights._fields, tuned, strict=True):
        print(f"{field}: float = {float(f'{value:.2g}')}")
