"""Ratto Zakko as the runner sees it."""

from collections.abc import Sequence
from typing import Any

from ..compiling import COMPILED
from ..errors import InputError
from ..protocol import Game, Matchup, Measure, Story, Tables
from .batch import play_batch, result_tables
from .measures import measures
from .profile import Profile
from .profile_packing import pack_profiles
from .rules import Rules
from .story import tell
from .terms import MAX_PLAYERS


class RattoZakko(Game):
    name = "ratto-zakko"
    title = "Ratto Zakko"
    Rules = Rules
    player_counts = range(2, MAX_PLAYERS + 1)
    score_unit = "cards"
    # A race is so quick to play that analysing it takes much of the minute.
    games_per_minute = 600_000

    def check(self, matchup: Matchup) -> None:
        if matchup.seats not in self.player_counts:
            raise InputError(f"{self.title} is for 2 to {MAX_PLAYERS} players, not {matchup.seats}.")
        for strategy in matchup.strategies:
            if not isinstance(strategy, Profile):
                raise InputError(
                    f"{strategy.name} cannot play {self.title}: subclass a profile such as Adult."
                )
        pack_profiles(matchup)

    def prepare(self, matchup: Matchup) -> None:
        play_batch(matchup, range(1))

    def runs_compiled(self, matchup: Matchup) -> bool:
        return COMPILED

    def play(self, matchup: Matchup, games: range) -> Tables:
        return result_tables(matchup, games, play_batch(matchup, games))

    def tell(self, matchup: Matchup, game_number: int) -> Story:
        return tell(matchup, game_number)

    def measures(self, rules: Any) -> Sequence[Measure]:
        return measures(rules)


GAME = RattoZakko()
