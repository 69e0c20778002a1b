"""Measures gamesim's speed and memory, beside OpenSpiel in the same run. Leave the machine alone meanwhile.

python benchmarks/speed.py            every ratio: about 8 minutes
python benchmarks/speed.py engines    or any of: engines own commands growth
python benchmarks/speed.py million    `growth` again, with the main job itself: about 7 minutes more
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
REPEATS = 9

#: What was measured, its value, and its target as (comparison, number).
Row = tuple[str, float, tuple[str, float] | None]


@cache
def _hearts() -> tuple[Callable[[int], pyspiel.State], float]:
    """How to play a game, and its decisions. Chance steps do not count."""
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(seed: int) -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    return play, sum(step.player >= 0 for seed in range(500) for step in play(seed).full_history()) / 500


def openspiel_rate(games: int = 4000) -> float:
    """Decisions a second in OpenSpiel's own loop: hearts, random bots."""
    play, per_game = _hearts()
    start = time.perf_counter()
    for seed in range(games):
        play(seed)
    return games * per_game / (time.perf_counter() - start)


def table_of(name: str, strategies: list[str], changes: tuple[str, ...] = ()) -> Matchup:
    """Four players, compiled and ready."""
    game = find_game(name)
    matchup = Matchup(game, load_rules(game, set=changes), seat_strategies(game, 4, strategies)[0])
    game.prepare(matchup)
    game.play(matchup, range(1))
    return matchup


def gamesim_rates(matchup: Matchup, games: range) -> tuple[float, float]:
    """Decisions and games a second on one core. Making the result tables counts."""
    start = time.perf_counter()
    decisions = matchup.game.play(matchup, games)["games"]["decisions"].sum()
    seconds = time.perf_counter() - start
    return decisions / seconds, len(games) / seconds


def engines() -> Iterator[Row]:
    """Each sample of new games is timed next to one of OpenSpiel's, so that both meet the same machine."""
    yardsticks = []
    for title, name, strategy, games, changes, target in (
        ("Critter Kitchen, all cards, random", "critter-kitchen", "random", 5000, ALL_CARDS, 3.0),
        ("Critter Kitchen, all cards, planner", "critter-kitchen", "planner", 1000, ALL_CARDS, 0.5),
        ("Ratto Zakko", "ratto-zakko", "adult", 10_000, (), 5.0),
    ):
        matchup = table_of(name, [strategy], changes)
        samples = (range(games * sample, games * (sample + 1)) for sample in range(REPEATS))
        pairs = [(gamesim_rates(matchup, numbers)[0], openspiel_rate()) for numbers in samples]
        yardsticks += [theirs for _, theirs in pairs]
        yield f"{title}: million decisions a second", median(ours for ours, _ in pairs) / 1e6, None
        yield "  times OpenSpiel", median(ours / theirs for ours, theirs in pairs), (">=", target)
    yield "OpenSpiel: million decisions a second", median(yardsticks) / 1e6, None

    def games_a_second(strategies: list[str], games: int) -> float:
        return gamesim_rates(table_of("critter-kitchen", strategies), range(games))[1]

    mixed = games_a_second([f"{BOTS}:Hoarder", *["planner"] * 3], 1000)
    yield "One Python seat among three planners: games a second", mixed, (">=", 500)
    for bot, games in (("Hoarder", 500), ("FastHoarder", 2000)):
        yield f"Four {bot}s: games a second", games_a_second([f"{BOTS}:{bot}"], games), None
    searching = games_a_second(["search", *["planner"] * 3], 8)
    yield "One search seat among three planners: seconds a game", 1 / searching, ("<=", 1)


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
def run(games: int, *arguments: str, jobs: int = 2) -> tuple[float, float]:
    """`gamesim run`, with its code compiled beforehand."""
    if games > 1:
        run(1, *arguments)
    return command("run", *arguments, "--games", str(games), "--jobs", str(jobs))


def commands() -> Iterator[Row]:
    yield "--help: seconds", median(command("--help")[0] for _ in range(REPEATS)), ("<=", 0.4)
    with tempfile.TemporaryDirectory() as empty:
        cold, *warm = (command("run", "--games", "100", cache_folder=empty)[0] for _ in range(3))
    yield "First-run compile: seconds", cold - median(warm), ("<=", 45)
    yield "run --games 100: seconds", median(warm), ("<=", 5)

    run(1)
    before = [openspiel_rate() for _ in range(REPEATS)]
    on_two = run(100_000)[0]
    yardstick = median(before + [openspiel_rate() for _ in range(REPEATS)])
    yield "run --games 100000, two cores: seconds", on_two, None
    yield "  in millions of OpenSpiel's decisions", on_two * yardstick / 1e6, ("<=", 50)
    yield "Two cores against one", run(100_000, jobs=1)[0] / on_two, (">=", 1.8)


def growth() -> Iterator[Row]:
    """Random players store as many rows as planners do, in a fraction of the time."""
    yield from _tenfold(" of random play", "critter-kitchen", "--strategy", "random")


def million() -> Iterator[Row]:
    yield from _tenfold("")


def _tenfold(title: str, *arguments: str) -> Iterator[Row]:
    (seconds, memory), (more_seconds, more_memory) = run(100_000, *arguments), run(1_000_000, *arguments)
    yield f"1,000,000 games{title} against 100,000: time", more_seconds / seconds, ("<=", 10.5)
    yield "  peak memory", more_memory / memory, ("<=", 1.3)
    yield "  peak megabytes", more_memory, ("<=", 1000)


USUAL_PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    "engines": engines,
    "own": own_games,
    "commands": commands,
    "growth": growth,
}
PARTS = {**USUAL_PARTS, "million": million}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        raise SystemExit(__doc__)
    for part in sys.argv[1:] or USUAL_PARTS:
        for title, value, target in PARTS[part]():
            verdict = ""
            if target:
                met = value >= target[1] if target[0] == ">=" else value <= target[1]
                verdict = f"target {target[0]} {target[1]:g}: {'met' if met else 'MISSED'}"
            print(f"{title:<66}{value:>9.2f}  {verdict}", flush=True)
