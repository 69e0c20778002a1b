"""Plays a matchup's games, and says who is at fault when one fails."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ...compiling import COMPILED, Struct, address_of, call_address, copy_struct, entry, new_struct
from ...compiling.addresses import struct_at
from ...compiling.structs import fields_of, pointer_to
from ...errors import PlayError
from ...memo import once_per_object
from ...protocol import Matchup
from ..python_api.agent import PythonAgent
from ..python_api.context import Context
from ..python_api.mistakes import StrategyFailure
from ..python_api.rumors import deals_python_rumors, interrupts_kept, take_rumor_failure
from ..python_api.strategy import KitchenStrategy, check_methods, own_decisions
from ..settings import Rules
from ..state.kinds import Due, Fault
from ..state.structs import IN_PYTHON, RESULT
from ..text.words import position_in_words
from .driver import LINEUP, MATCH, call_strategy, play_games, play_on
from .machine import choice_fault
from .packing import pack_rules
from .views import show_view


def new_match(rules: Rules, seats: int) -> Struct:
    """A `driver.MATCH` with these rules, no game yet, and every decision left to Python."""
    match = new_struct(MATCH)
    copy_struct(match.rules, pack_rules(rules, seats))
    copy_struct(match.shown.rules, match.rules)
    match.last_round = rules.rounds
    return match


@once_per_object
def _blank_match(matchup: Matchup) -> bytes:
    """Packing holds the GIL, so threads that repeated it for every batch would wait for each other."""
    return bytes(new_match(matchup.rules, matchup.seats).data)


def runs_compiled(matchup: Matchup) -> bool:
    """Whether a game never comes back to Python."""
    strategies: Sequence[Any] = matchup.strategies
    in_python = any(own_decisions(each) and not each.__to_compile__ for each in strategies)
    return not in_python and not deals_python_rumors(matchup.rules)


@entry
def _play_on_at(address: int, match_at: int) -> None:
    if not call_address(address, (struct_at(match_at, MATCH),)):
        raise RuntimeError("The engine failed")


class Engine:
    """Plays the games of one matchup. Each thread needs its own.

    With `in_python`, users' compiled strategies run as ordinary Python, which can say what went wrong.
    """

    def __init__(self, matchup: Matchup, in_python: bool = False) -> None:
        self.matchup = matchup
        self.match: Struct = np.frombuffer(bytearray(_blank_match(matchup)), MATCH)[0]
        self.lineup = lineup = new_struct(LINEUP)
        lineup.play_on = address_of(play_on, MATCH)
        lineup.seed, lineup.dice_seed, lineup.seats = matchup.seed, matchup.dice_seed, matchup.seats
        self._in_python = in_python
        # By place in the matchup: the strategies that users wrote, and those of them that run in Python.
        self._contexts: dict[int, Context] = {}
        self._agents: dict[int, PythonAgent] = {}
        for index, strategy in enumerate(matchup.strategies):
            assert isinstance(strategy, KitchenStrategy)
            self._seat(index, strategy)

    def _seat(self, index: int, strategy: KitchenStrategy) -> None:
        packed, matchup = self.lineup.strategies[index], self.matchup
        check_methods(strategy)
        strategy.pack(packed)
        if decisions := own_decisions(strategy):
            context = self._contexts[index] = Context(matchup.rules, matchup.seats, self.match.rules)
            if strategy.__to_compile__ and COMPILED and not self._in_python:
                strategy.__to_compile__.pack(strategy, context, packed)
                self.match.copies_views = True
            else:
                packed.addresses[list(decisions)] = IN_PYTHON
                self._agents[index] = PythonAgent(strategy, context, self.match)

    def play(self, games: range) -> NDArray[np.void]:
        """A `RESULT` for each game."""
        results = np.empty(len(games), RESULT)
        if games and (self._in_python or not runs_compiled(self.matchup)):
            with interrupts_kept():
                self._play_one_by_one(games, results)
        elif (finished := self._play_compiled(games, results)) < len(games):
            self._raise_any_fault(games[finished])
        return results

    def steps(self, game_number: int) -> Iterator[Struct]:
        """Play one game slowly. Yields the match after each step, and so before the next.

        While a decision is due, `match.choice` holds the choice that is about to be made.
        """
        match, table = self.match, self.match.state.table
        games = range(game_number, game_number + 1)
        seated = self.matchup.seating(games)[0]
        addresses = self.lineup.strategies["addresses"].copy()
        self._begin_game()
        self.lineup.strategies["addresses"], match.last_round = IN_PYTHON, 0
        self._play_compiled(games, np.empty(1, RESULT))
        self.lineup.strategies["addresses"] = addresses
        while table.due != Due.GAME_OVER:
            if table.due != Due.NEXT_ROUND:
                index = int(seated[table.seat])
                self._choose(game_number, index, addresses[index, table.due])
            yield match
            match.last_round = table.round_number + (table.due == Due.NEXT_ROUND)
            play_on(match)
            self._raise_any_fault(game_number)
        match.last_round = match.rules.rounds
        yield match

    def _choose(self, game_number: int, index: int, address: int) -> None:
        match, table = self.match, self.match.state.table
        if address != IN_PYTHON:
            call_strategy(match, address)
        else:
            try:
                self._agents[index].decide(int(table.seat), int(table.due))
            except StrategyFailure as failure:
                self._blame_strategy(game_number, failure)
        if index in self._contexts and match.state.fault == Fault.NONE:
            # Whoever follows the steps may trust each choice.
            match.state.fault = choice_fault(match.rules, table, match.shown.hand, match.choice)
        self._raise_any_fault(game_number)
        match.chosen = True

    def _play_compiled(self, games: range, results: NDArray[np.void]) -> int:
        deals, seating = self.matchup.deals(games), self.matchup.seating(games)
        return play_games(self.lineup, self.match, games.start, deals, seating, results)

    def _play_one_by_one(self, games: range, results: NDArray[np.void]) -> None:
        match = fields_of(self.match)
        state, table, agents = match.state, match.state.table, self._agents
        engine, match_at, game_over = int(self.lineup.play_on), pointer_to(self.match), int(Due.GAME_OVER)
        deals, seating = self.matchup.deals(games), self.matchup.seating(games)
        result = np.frombuffer(state.result, np.uint8)
        rows = results.view(np.uint8).reshape(len(games), RESULT.itemsize)
        for place, seated in enumerate(seating.tolist()):
            one = slice(place, place + 1)
            self._begin_game()
            play_games(self.lineup, self.match, games[place], deals[one], seating[one], results[one])
            try:
                while (due := table.due) != game_over and not state.fault:
                    seat = table.seat
                    agents[seated[seat]].decide(seat, due)
                    match.chosen = True
                    _play_on_at(engine, match_at)
            except StrategyFailure as failure:
                self._blame_strategy(games[place], failure)
            self._blame_any_rumor(games[place])
            if state.fault:
                self._raise_any_fault(games[place])
            rows[place] = result

    def _begin_game(self) -> None:
        take_rumor_failure()
        for agent in self._agents.values():
            agent.begin_game()

    def _raise_any_fault(self, game_number: int) -> None:
        self._blame_any_rumor(game_number)
        state = self.match.state
        if state.fault == Fault.NONE:
            return
        why, index = Fault(state.fault).words, self._index_due(game_number)
        if index in self._agents and self.lineup.strategies[index].addresses[state.table.due] == IN_PYTHON:
            why = f"{self._agents[index].last_answer()}, but {why}"
        elif index in self._contexts and index not in self._agents:
            Engine(self.matchup, in_python=True).play(range(game_number, game_number + 1))
            why += ", though only when compiled. Remove @compiled"
        self._blame_strategy(game_number, StrategyFailure(why))

    def _blame_any_rumor(self, game_number: int) -> None:
        if failure := take_rumor_failure():
            name, why = failure
            raise PlayError(f"Rumor {name} failed in game {game_number}: {why}", game_number)

    def _blame_strategy(self, game_number: int, failure: StrategyFailure) -> NoReturn:
        self._blame_any_rumor(game_number)
        show_view(self.match.state, self.match.shown)
        strategy, why = self.matchup.strategies[self._index_due(game_number)], str(failure)
        raise PlayError(
            f"Strategy {strategy.label} failed in game {game_number}: {why}{'.' * (why[-1] not in '.?')}\n"
            f"{position_in_words(self.matchup.rules, self.match.shown)}",
            game_number,
        ) from failure.__cause__

    def _index_due(self, game_number: int) -> int:
        """Which of the matchup's strategies has the decision."""
        return int(self.matchup.seating(range(game_number, game_number + 1))[0, self.match.state.table.seat])
