"""Plays Critter Kitchen and checks every invariant after every move.

    python benchmarks/invariants.py 1m [STRATEGY]

The games are shared among 2 to 5 players, with restaurateurs on and off, under the default rules, the other
reading of each disputed rule, and all the other readings at once. The strategy is `random` unless named.
"""

import sys
import time
from itertools import product

from joblib import Parallel, delayed

from gamesim.sim.critter_kitchen.engine.invariants import check_games
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.errors import InputError
from gamesim.sim.inputs import parse_count
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import list_settings, load_rules
from gamesim.strategies.catalog import load_strategy


def tables(strategy: str) -> list[tuple[str, Matchup]]:
    settings = list_settings(GAME, load_rules(GAME))
    readings = {each.key: each.other_readings[0] for each in settings if each.status == "disputed"}
    variants = [{}, *({key: value} for key, value in readings.items()), readings]
    player = load_strategy(GAME, strategy)
    found = []
    for variant, restaurateurs in product(variants, (False, True)):
        changes = {**variant, "setup.restaurateurs": restaurateurs}
        rules = load_rules(GAME, set=changes)
        for seats in GAME.player_counts:
            found.append((f"{seats} players, {changes}", Matchup(GAME, rules, (player,) * seats)))
    return found


def main(count: str = "100k", strategy: str = "random") -> int:
    games, matchups = parse_count(count, "The number of games"), tables(strategy)
    shares = [
        range(games * n // len(matchups), games * (n + 1) // len(matchups)) for n in range(len(matchups))
    ]
    check_games(matchups[0][1], range(0))
    start = time.perf_counter()
    jobs = (
        delayed(check_games)(matchup, share) for (_, matchup), share in zip(matchups, shares, strict=True)
    )
    outcomes = Parallel(n_jobs=-1, prefer="threads")(jobs)
    for (name, _), (_, broken) in zip(matchups, outcomes, strict=True):
        for game, invariant in list(broken.items())[:3]:
            print(f"Game {game} ({name}) breaks {invariant.name}.")
    moves, failures = sum(moves for moves, _ in outcomes), sum(len(broken) for _, broken in outcomes)
    print(
        f"{games:,} games of {strategy} at {len(matchups)} tables, {moves:,} moves checked in "
        f"{time.perf_counter() - start:.0f} s: {failures:,} broke an invariant."
    )
    return int(failures > 0)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:3]))
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
