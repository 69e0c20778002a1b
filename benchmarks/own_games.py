"""What gamesim adds to the time of a user's game. `speed.py own` prints it."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from gamesim import Dice
from gamesim.sim.catalog import find_game
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import seat_strategies

EXAMPLES = Path(__file__).parents[1] / "examples"
_REPEATS = 9


def table_of(game: Any, strategy: str, players: int, seed: int = 0) -> Matchup:
    found = find_game(game)
    return Matchup(found, load_rules(found), seat_strategies(found, players, [strategy])[0], seed)


def seconds_a_decision(matchup: Matchup, games: int) -> float:
    """Through gamesim, on one core. Making the result tables counts."""
    return _timed(lambda: int(matchup.game.play(matchup, range(games))["games"]["decisions"].sum()))


def _timed(play: Callable[[], int]) -> float:
    start = time.perf_counter()
    decisions = play()
    return (time.perf_counter() - start) / decisions


def _bare_loop(matchup: Any, games: int) -> int:
    """The same `options`, `view`, `choose` and `apply`, with one set of dice and no copies."""
    dice, players, decisions = Dice(1), [strategy.fresh() for strategy in matchup.strategies], 0
    for seat, player in enumerate(players):
        player.seat, player.rules = seat, matchup.rules
    for _ in range(games):
        state = matchup.game.state_class(matchup.rules, len(players), dice)
        while (turn := state.turn) is not None:
            if type(turn) is int:
                choice = players[turn].choose(state.view(turn), state.options(turn), dice)
                decisions += 1
            else:
                choice = {
                    seat: players[seat].choose(state.view(seat), state.options(seat), dice) for seat in turn
                }
                decisions += len(turn)
            state.apply(choice, dice)
    return decisions


def own_games() -> Iterator[tuple[str, float, tuple[str, float]]]:
    for name, strategy, players, games, target in (
        ("draft", "greedy", 4, 40, 1.5),
        ("deck_builder", "money-draw", 2, 200, 1.5),
        ("pig", "hold", 2, 2000, 4),
    ):
        matchup = table_of(EXAMPLES / f"{name}.py", strategy, players)
        ratio = median(_against_bare_loop(matchup, games) for _ in range(_REPEATS))
        yield f"{name}.py, all {strategy}: times a bare loop", ratio, ("<=", target)


def _against_bare_loop(matchup: Matchup, games: int) -> float:
    return seconds_a_decision(matchup, games) / _timed(lambda: _bare_loop(matchup, games))
