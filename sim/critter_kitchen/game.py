"""Critter Kitchen, as the runner sees it."""

from collections.abc import Sequence
from typing import Any

from ..protocol import Game, Matchup, Measure, Staging, Story, Tables
from .cards.decks import require_cards
from .engine.playing import Engine, runs_compiled
from .measures import kitchen_measures
from .python_api.rumors import python_rumors_address
from .settings import PRESETS, Rules
from .state.structs import MOST_PLAYERS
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
        rules, deck = matchup.rules, matchup.rules.deck("restaurateurs")
        if rules.setup.restaurateurs:
            needed = max(matchup.seats - len(deck.fixed), 0) * rules.setup.restaurateurs_dealt
            require_cards("restaurateurs", needed, len(deck.shuffled), f"{matchup.seats} players need")
        python_rumors_address(rules)

    def prepare(self, matchup: Matchup) -> None:
        Engine(matchup).play(range(0))

    def runs_compiled(self, matchup: Matchup) -> bool:
        return runs_compiled(matchup)

    def play(self, matchup: Matchup, games: range) -> Tables:
        return result_tables(matchup, games, Engine(matchup).play(games))

    def tell(self, matchup: Matchup, game_number: int) -> Story:
        # Reading records is slow to import, and a run does not need it.
        from .records.recording import tell_game

        return tell_game(matchup, game_number)

    def measures(self, rules: Any) -> Sequence[Measure]:
        return kitchen_measures(rules)

    def staging(self, key: str, rules: Any) -> Staging:
        deck, *card = key.split(".")
        if deck != "restaurateurs":
            return {}
        dealt_at_random = {"setup.restaurateurs": True, "setup.restaurateurs_dealt": 1}
        measures = [f"restaurateur_edge.{name}" for name in card[:1]]
        return {"needs": {} if rules.setup.restaurateurs else dealt_at_random, "measures": measures}


GAME = CritterKitchen()
