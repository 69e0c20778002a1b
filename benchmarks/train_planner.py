"""Trains the planner's networks by policy gradient in self-play, and writes its weights.

The reward is the lead in stars. Seeds start at a million, so the default seeds stay fresh.

    python benchmarks/train_planner.py
"""

import argparse
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from joblib import cpu_count
from planner_training import gradients
from planner_training.selfplay import Games, Table, new_notes
from threadpoolctl import threadpool_limits

from gamesim.sim.compiling import Struct, copy_struct, new_struct, struct_type
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Heuristic, Planner
from gamesim.strategies.critter_kitchen.planner.learned.model import MODEL, SHIPPED, write_model
from gamesim.strategies.critter_kitchen.planner.learned.network import as_numbers
from gamesim.strategies.learning.kernels import adam_step

FIRST_SEED = 1_000_000
#: The players at each table in turn. The usual number counts most.
PLAYERS = (4, 3, 4, 5, 4, 2)
TABLES = 60
#: A step's tables are played side by side.
TABLES_PER_STEP, GAMES_PER_TABLE = 4, 60
GAMES_PER_STEP = TABLES_PER_STEP * GAMES_PER_TABLE
#: The share of the tables at which some seats are `heuristic`, and of those with moved thresholds.
MIXED, MOVED = 0.3, 0.3
#: Adam's first step for each network.
RATES = {"routes": 0.003, "picks": 0.0015, "prices": 0.0005, "baseline": 0.003}
#: The stars paid for a nat of entropy in a plan, at first and at last. It keeps the plan mixed.
TEMPERATURES = (0.07, 0.045)
#: The weights that are written are a running mean, in which a step has this share.
MEAN_SHARE = 0.002

WEIGHTS = struct_type(model=MODEL, baseline=gradients.BASELINE)


class Untrained(Planner):
    """It needs no file: each table gives it the model in training."""

    def _model_address(self) -> int:
        return 1


def lay_tables(model: Struct, dice: np.random.Generator) -> list[Table]:
    tables, notes = [], [new_notes() for _ in range(TABLES_PER_STEP)]
    for number in range(TABLES):
        players, changes = PLAYERS[number % len(PLAYERS)], {"setup.restaurateurs": bool(dice.random() < 0.35)}
        if dice.random() < MOVED:
            for name, usual in load_rules(GAME).thresholds:
                changes[f"thresholds.{name}"] = int(usual + dice.integers(-2, 3))
        learners = int(dice.integers(1, players)) if dice.random() < MIXED else players
        seated = (Untrained(),) * learners + (Heuristic(),) * (players - learners)
        seed = FIRST_SEED + int(dice.integers(2**40))
        matchup = Matchup(GAME, load_rules(GAME, set=changes), seated, seed)
        tables.append(Table(matchup, model, notes[number % TABLES_PER_STEP]))
    return tables


class Training:
    def __init__(self, games: int, seed: int) -> None:
        self.seed, self.step, self.steps = seed, 0, games // GAMES_PER_STEP
        # The weights, their running mean, and Adam's two.
        self._memory = np.zeros(4, WEIGHTS)
        self.weights, self.mean, self._means, self._squares = self._memory
        dice = np.random.default_rng(seed)
        for network in networks(self.weights).values():
            copy_struct(network, gradients.first_weights(network.dtype, dice))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, step=self.step, memory=as_numbers(self._memory))

    def resume(self, path: Path) -> None:
        with np.load(path) as stored:
            self.step, as_numbers(self._memory)[:] = int(stored["step"]), stored["memory"]

    def take_step(self, tables: list[Table], pool: ThreadPoolExecutor, seen: dict[str, list[float]]) -> None:
        gradient, progress = new_struct(WEIGHTS), self.step / self.steps
        temperature = float(np.interp(progress, (0, 0.5), TEMPERATURES))
        first = self.step * TABLES_PER_STEP % len(tables)
        for part in pool.map(
            lambda table: self._gradient(table.play(GAMES_PER_TABLE), temperature, seen),
            tables[first : first + TABLES_PER_STEP],
        ):
            as_numbers(gradient)[:] += as_numbers(part)
        self.step += 1
        pace = min(self.step / 50, 1.05 - progress)
        structs = (self.weights, gradient, self._means, self._squares)
        for name, rate in RATES.items():
            adam_step(*(as_numbers(networks(each)[name]) for each in structs), np.float32(rate * pace))
        mean = as_numbers(self.mean)
        mean += max(MEAN_SHARE, 10 / (self.step + 9)) * (as_numbers(self.weights) - mean)

    def _gradient(self, games: Games, temperature: float, seen: dict[str, list[float]]) -> Struct:
        plans, picks, cookings = games.plans, games.picks, games.cookings
        gradient, model, seats = new_struct(WEIGHTS), self.weights.model, plans.shape[2]
        advantages = gradients.advantages_of(
            self.weights.baseline, plans["standing"], games.stars, gradient.baseline
        ).ravel()
        learns = plans["standing"]["learns"].ravel() > 0
        flat, weight = plans.reshape(-1), np.float32(1 / len(learns))
        if not learns.all():
            flat = flat.view(f"V{flat.itemsize}")[learns].view(flat.dtype)
        scores = flat["scores"]["by_chef"].transpose(0, 2, 1)[:, : seats + 3]
        slopes, entropy = gradients.route_slopes(scores, flat["plan"], advantages[learns], temperature)
        gradients.add_gradient(model.routes, flat["sheet"], weight * slopes, gradient.model.routes)
        slopes = gradients.pick_slopes(picks, advantages[picks["plan"]])
        gradients.add_gradient(model.picks, picks["sheet"], weight * slopes, gradient.model.picks)
        slopes = gradients.price_slopes(cookings, advantages[cookings["plan"]])
        gradients.add_gradient(model.prices, cookings["sheet"], weight * slopes, gradient.model.prices)

        if seats == 4:
            seen["plan's entropy"].append(entropy)
            seen["advantages' spread"].append(float(advantages.std()))
            if not learns.all():
                by_seat = learns.reshape(plans.shape)[:, 0]
                seen["stars over heuristic"].append(
                    games.stars[by_seat].mean() - games.stars[~by_seat].mean()
                )
        return gradient


def networks(weights: Struct) -> dict[str, Struct]:
    return {name: weights.model[name] for name in MODEL.names or ()} | {"baseline": weights.baseline}


def train(training: Training, pool: ThreadPoolExecutor, seconds: float) -> None:
    tables, seen, start = [], defaultdict(list), time.monotonic()
    while training.step < training.steps and time.monotonic() - start < seconds:
        if not tables or training.step % 500 == 0:
            tables = lay_tables(training.weights.model, np.random.default_rng([training.seed, training.step]))
        training.take_step(tables, pool, seen)
        if training.step % 200 == 0:
            figures = ", ".join(f"{name} {np.mean(values):.2f}" for name, values in seen.items())
            print(f"Step {training.step} of {training.steps}, four players: {figures}", flush=True)
            seen.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=3_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    parser.add_argument("--checkpoint", type=Path, help="a file to go on from, if it exists, and to stop at")
    parser.add_argument("--seconds", type=float, default=np.inf, help="stop after this long")
    given = parser.parse_args()
    training = Training(given.games, given.seed)
    if given.checkpoint and given.checkpoint.exists():
        training.resume(given.checkpoint)
    with threadpool_limits(1), ThreadPoolExecutor(cpu_count()) as pool:
        train(training, pool, given.seconds)
    if given.checkpoint:
        training.save(given.checkpoint)
    write_model(training.mean.model, given.out, training.step * GAMES_PER_STEP)
