"""`gamesim replay`: recorded games of Critter Kitchen, checked by the engine and told."""

import os

from ...sim.critter_kitchen.records.forms import GameForm
from ...sim.critter_kitchen.records.outcomes import Case
from ...sim.critter_kitchen.records.reading import read_records
from ...sim.critter_kitchen.records.replaying import replay_game
from ...sim.errors import InputError
from ...sim.rules.loading import RulesSource, SetOption
from ...sim.runs.preparing import compile_explained


def replay(file: str | os.PathLike[str], rules: RulesSource = None, set: SetOption = ()) -> list[Case]:
    """Play each game in `file` again. A case has `lines`, `computed`, and a `problem` if it is not legal."""
    games = []
    for read in read_records(file, rules, set):
        if not isinstance(read.form, GameForm):
            raise InputError(f"{read.place}: this is an ending or a plate, not a game. Use `gamesim score`.")
        games.append((read.form, read.box, read.place))
    with compile_explained():
        return [replay_game(*game) for game in games]
