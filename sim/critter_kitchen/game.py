"""Critter Kitchen, as the runner sees it."""

from collections.abc import Sequence
from typing import Any

from ..protocol import Game, Matchup, Measure, Story, Tables
from .decks import check_table
from .match import Kitchen, runs_compiled
from .measures import kitchen_measures
from .python_rumors import python_rumors_address
from .settings import PRESETS, Rules
from .state import MOST_PLAYERS
from .tables import result_tables


class CritterKitchen(Game):
    name = "critter-kitchen"
    title = "Critter Kitchen"
    Rules = Rules
    player_counts = range(2, MOST_PLAYERS + 1)
    score_unit = "stars"
    seat_column = "priority"
    seat_title = "starting priority"
    presets = PRESETS

    def check(self, matchup: Matchup) -> None:
        check_table(matchup.rules, matchup.seats)
        python_rumors_address(matchup.rules)

    def prepare(self, matchup: Matchup) -> None:
        Kitchen(matchup).play(range(0))

    def runs_compiled(self, matchup: Matchup) -> bool:
        return runs_compiled(matchup)

    def play(self, matchup: Matchup, games: range) -> Tables:
        return result_tables(matchup, games, Kitchen(matchup).play(games))

    def tell(self, matchup: Matchup, game_number: int) -> Story:
        from .records.telling import tell_game

        return tell_game(matchup, game_number)

    def measures(self, rules: Any) -> Sequence[Measure]:
        return kitchen_measures(rules)


GAME = CritterKitchen()
