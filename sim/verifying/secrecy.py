"""Warns of what looks hidden, yet would be seen by a strategy. Only the author can say whether it is."""

from collections.abc import MutableSequence
from contextlib import suppress
from time import process_time
from typing import Any

from ..protocol import Matchup
from ..steps import Dice, StepGame
from ..steps.openspiel import SpielGame
from ..steps.playthrough import Playthrough
from .redeals import RedealTest


def secrecy_warnings(game: StepGame, matchup: Matchup, games: int = 30, seconds: float = 3.0) -> list[str]:
    """Tries up to so many games, and starts nothing new after so many seconds of processor time."""
    if isinstance(game, SpielGame):  # It tries OpenSpiel's redeals itself.
        return [f"search cannot play it: {reason}."] if (reason := game.why_no_search(matchup)) else []
    if not game.hides_information:
        if _shuffles(game, matchup):
            return [
                "It shuffles but has no view(), so every strategy sees the whole state, any deck included."
            ]
        return []
    if reason := game.why_no_search(matchup):
        return [f"search cannot play it: {reason}."]
    test = RedealTest(game.state_class, matchup, deadline=process_time() + seconds)
    for number in range(games):
        with suppress(Exception):  # Faults in play are for the other checks to name.
            test.try_game(number)
    if not (leaks := test.leaks()):
        return []
    seat = min(leaks)
    names = ", ".join(leaks[seat][:6]) + " and more" * (len(leaks[seat]) > 6)
    return [
        f"Seat {seat} cannot see {names}, which redeal() leaves alone, so search knows it. "
        "Deal it again in redeal(), or add it to view() if it is no secret."
    ]


def _shuffles(game: StepGame, matchup: Matchup) -> bool:
    shuffled = []

    class WatchedDice(Dice):
        def shuffle(self, x: MutableSequence[Any]) -> None:
            shuffled.append(x)
            super().shuffle(x)

    Playthrough(game.state_class, matchup, 0, chance=WatchedDice).finish()
    return bool(shuffled)
