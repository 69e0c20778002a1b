"""A matchup, packed for the engine and played."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..compiling import Record, address_of, copy_record, new_record
from ..errors import PlayError
from ..protocol import Matchup
from .driver import IN_PYTHON, LINEUP, MATCH, call_strategy, play_games, play_on
from .kinds import FAULT_RULES, Due, Fault
from .packing import pack_rules
from .player import KitchenStrategy
from .settings import Rules
from .state import RESULT


def new_match(rules: Rules, seats: int) -> Record:
    """A `driver.MATCH` with these rules, no game yet, and every decision left to Python."""
    match = new_record(MATCH)
    copy_record(match.rules, pack_rules(rules, seats))
    copy_record(match.shown.rules, match.rules)
    match.last_round = rules.rounds
    return match


class Kitchen:
    """Plays the games of one matchup. Each thread needs its own."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.match = new_match(matchup.rules, matchup.seats)
        self.lineup = lineup = new_record(LINEUP)
        lineup.play_on = address_of(play_on, MATCH)
        lineup.seed, lineup.dice_seed, lineup.seats = matchup.seed, matchup.dice_seed, matchup.seats
        for strategy, packed in zip(matchup.strategies, lineup.strategies, strict=False):
            assert isinstance(strategy, KitchenStrategy)
            strategy.pack(packed)

    def play(self, games: range) -> NDArray[np.void]:
        """A `state.RESULT` for each game."""
        results = np.empty(len(games), RESULT)
        finished = self._play_compiled(games, results)
        if finished < len(games):
            self._raise_any_fault(games[finished])
        return results

    def steps(self, game_number: int) -> Iterator[Record]:
        """Play one game slowly. Yields the match after each step, and so before the next.

        While a decision is due, `match.choice` holds the choice that is about to be made.
        """
        match, table = self.match, self.match.state.table
        games = range(game_number, game_number + 1)
        seated = self.matchup.seating(games)[0]
        addresses = self.lineup.strategies["addresses"].copy()
        self.lineup.strategies["addresses"], match.last_round = IN_PYTHON, 0
        self._play_compiled(games, np.empty(1, RESULT))
        self.lineup.strategies["addresses"] = addresses
        while table.due != Due.GAME_OVER:
            if table.due != Due.NEXT_ROUND:
                match.chosen = call_strategy(match, addresses[seated[table.seat], table.due])
                self._raise_any_fault(game_number)
            yield match
            match.last_round = table.round_number + (table.due == Due.NEXT_ROUND)
            play_on(match)
            self._raise_any_fault(game_number)
        match.last_round = match.rules.rounds
        yield match

    def _play_compiled(self, games: range, results: NDArray[np.void]) -> int:
        deals, seating = self.matchup.deals(games), self.matchup.seating(games)
        return play_games(self.lineup, self.match, games.start, deals, seating, results)

    def _raise_any_fault(self, game_number: int) -> None:
        state = self.match.state
        if state.fault != Fault.NONE:
            seated = self.matchup.seating(range(game_number, game_number + 1))[0]
            strategy = self.matchup.strategies[seated[state.table.seat]]
            raise PlayError(
                f"Strategy {strategy.label} failed in game {game_number}, round {state.table.round_number}: "
                f"{FAULT_RULES[Fault(state.fault)]}.",
                game_number,
            )
