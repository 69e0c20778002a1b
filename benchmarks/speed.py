"""Measures gamesim's speed and memory, beside OpenSpiel in the same run. Leave the machine alone meanwhile.

python benchmarks/speed.py            everything: about 20 minutes
python benchmarks/speed.py engines    or any of: engines own commands million
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from statistics import median

import pyspiel
from own_games import own_games

from gamesim.sim.catalog import find_game
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import seat_strategies

BOTS = Path(__file__).parents[1] / "examples" / "my_bots.py"
ALL_CARDS = ("setup.restaurateurs=true",)
REPEATS = 5

#: What was measured, its value, and its target as (comparison, number).
Row = tuple[str, float, tuple[str, float] | None]


def openspiel_rate(games: int = 10_000) -> float:
    """Decisions a second in OpenSpiel's own loop: hearts, random bots. Chance steps do not count."""
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(seed: int) -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    per_game = sum(step.player >= 0 for seed in range(500) for step in play(seed).full_history()) / 500
    start = time.perf_counter()
    for seed in range(games):
        play(seed)
    return games * per_game / (time.perf_counter() - start)


def gamesim_rates(
    name: str, strategies: list[str], games: int, changes: tuple[str, ...]
) -> tuple[float, float]:
    """Decisions and games a second on one core, with four players. Making the result tables counts."""
    game = find_game(name)
    matchup = Matchup(game, load_rules(game, set=changes), seat_strategies(game, 4, strategies)[0])
    game.prepare(matchup)
    game.play(matchup, range(1))
    start = time.perf_counter()
    slices = (range(first, min(first + 2000, games)) for first in range(0, games, 2000))
    decisions = sum(game.play(matchup, numbers)["games"]["decisions"].sum() for numbers in slices)
    seconds = time.perf_counter() - start
    return decisions / seconds, games / seconds


def engines() -> Iterator[Row]:
    for title, name, strategy, games, changes, target in (
        ("Critter Kitchen, all cards, random", "critter-kitchen", "random", 20_000, ALL_CARDS, 3.0),
        ("Critter Kitchen, all cards, planner", "critter-kitchen", "planner", 3000, ALL_CARDS, 0.5),
        ("Ratto Zakko", "ratto-zakko", "adult", 60_000, (), 5.0),
    ):
        pairs = [
            (gamesim_rates(name, [strategy], games, changes)[0], openspiel_rate()) for _ in range(REPEATS)
        ]
        yield f"{title}: million decisions a second", median(ours for ours, _ in pairs) / 1e6, None
        yield "  times OpenSpiel", median(ours / theirs for ours, theirs in pairs), (">=", target)
    yield "OpenSpiel: million decisions a second", median(theirs for _, theirs in pairs) / 1e6, None
    mixed = gamesim_rates("critter-kitchen", [f"{BOTS}:Hoarder", *["planner"] * 3], 2000, ())
    yield "One Python seat among three planners: games a second", mixed[1], (">=", 500)
    for bot, games in (("Hoarder", 1000), ("FastHoarder", 3000)):
        yield (
            f"Four {bot}s: games a second",
            gamesim_rates("critter-kitchen", [f"{BOTS}:{bot}"], games, ())[1],
            None,
        )
    searching = gamesim_rates("critter-kitchen", ["search", *["planner"] * 3], 12, ())
    yield "One search seat among three planners: seconds a game", 1 / searching[1], ("<=", 1)


def command(*arguments: str, cache_folder: str | None = None) -> tuple[float, float]:
    """The seconds and peak megabytes of one `gamesim` command, in an empty folder."""
    environment = os.environ | ({"GAMESIM_CACHE": cache_folder} if cache_folder else {})
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        program = subprocess.Popen(
            [sys.executable, "-m", "gamesim", *arguments],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(program.pid, 0)
        if status != 0:
            raise SystemExit(f"gamesim {' '.join(arguments)} failed")
        return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


@cache
def main_job(games: int) -> tuple[float, float]:
    command("run", "--games", "1")
    return command("run", "--games", str(games), "--jobs", "2")


def commands() -> Iterator[Row]:
    yield "--help: seconds", median(command("--help")[0] for _ in range(REPEATS)), ("<=", 0.4)
    with tempfile.TemporaryDirectory() as empty:
        cold = command("run", "--games", "100", cache_folder=empty)[0]
        warm = median(command("run", "--games", "100", cache_folder=empty)[0] for _ in range(3))
    yield "First-run compile: seconds", cold - warm, ("<=", 45)
    yield "run --games 100: seconds", warm, ("<=", 5)

    on_two = main_job(100_000)[0]
    allowed = 50e6 / median(openspiel_rate() for _ in range(REPEATS))
    yield "run --games 100000, two cores: seconds", on_two, None
    yield "  times OpenSpiel's 50 million decisions", on_two / allowed, ("<=", 1)
    yield "Two cores against one", command("run", "--games", "100000", "--jobs", "1")[0] / on_two, (">=", 1.8)


def million() -> Iterator[Row]:
    (seconds, memory), (more_seconds, more_memory) = main_job(100_000), main_job(1_000_000)
    yield "1,000,000 games against 100,000: time", more_seconds / seconds, ("<=", 10.5)
    yield "  peak memory", more_memory / memory, ("<=", 1.3)
    yield "  peak megabytes", more_memory, ("<=", 1000)


PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    "engines": engines,
    "own": own_games,
    "commands": commands,
    "million": million,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        raise SystemExit(__doc__)
    for part in sys.argv[1:] or PARTS:
        for title, value, target in PARTS[part]():
            verdict = ""
            if target:
                met = value >= target[1] if target[0] == ">=" else value <= target[1]
                verdict = f"target {target[0]} {target[1]:g}: {'met' if met else 'MISSED'}"
            print(f"{title:<66}{value:>9.2f}  {verdict}", flush=True)
