"""One game of a run, for `gamesim show`. It is written down and replayed, so words and record agree."""

import json

from ...errors import PlayError
from ...protocol import Matchup, Story
from ...records.files import Entry
from ..match import Kitchen
from .forms import GameForm
from .reading import Box, read_form
from .recording import record_game
from .replaying import replay_game

_RIVAL = "rival"


def tell_game(matchup: Matchup, game_number: int) -> Story:
    record = record_game(matchup.rules, Kitchen(matchup).steps(game_number))
    place, box = f"game {game_number}", Box(matchup.rules)
    game = read_form(Entry(record, place, 1, json.dumps(record)), box)
    assert isinstance(game, GameForm)
    seated = [matchup.strategies[index] for index in matchup.seating(range(game_number, game_number + 1))[0]]
    remarks = {
        seat: strategy.label + ", gamesim's own unofficial solo rival" * (strategy.name == _RIVAL) + "."
        for seat, strategy in enumerate(seated)
    }
    case = replay_game(game, box, place, remarks)
    if case.problem:
        raise PlayError(
            f"Played again, {case.problem} A Python rumor must depend on the meal alone.", game_number
        )
    return Story(case.lines, record)
