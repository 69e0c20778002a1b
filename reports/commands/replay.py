"""`gamesim replay`: recorded games, checked by the engine and told."""

import os
from collections.abc import Callable
from functools import cache, partial

from ...sim.critter_kitchen.game import GAME as KITCHEN
from ...sim.critter_kitchen.records.forms import GameForm
from ...sim.critter_kitchen.records.reading import RuleSets, read_form
from ...sim.critter_kitchen.records.replaying import replay_game
from ...sim.errors import InputError
from ...sim.ratto_zakko import replaying as ratto
from ...sim.ratto_zakko.game import GAME as RATTO
from ...sim.records.carried import RulesOfRecords
from ...sim.records.cases import Case
from ...sim.records.files import read_entries
from ...sim.rules.loading import RulesSource, SetOption
from ...sim.runs.preparing import compile_explained


def replay(file: str | os.PathLike[str], rules: RulesSource = None, set: SetOption = ()) -> list[Case]:
    """Play each game in `file` again. A case has `lines`, `computed`, and a `problem` if it is not legal."""
    # `rules` and `set` belong to whichever game the file turns out to hold.
    rule_sets = cache(lambda: RuleSets(KITCHEN, rules, set))
    ratto_rules = cache(lambda: RulesOfRecords(RATTO, rules, set))
    replays: list[Callable[[], Case]] = []
    for entry in read_entries(file):
        if entry.game([KITCHEN.name, RATTO.name]) == RATTO.name:
            replays.append(
                partial(ratto.replay_game, ratto.read_game(entry), ratto_rules().of(entry), entry.place)
            )
            continue
        rule_set = rule_sets().of(entry)
        game = read_form(entry, rule_set)
        if not isinstance(game, GameForm):
            raise InputError(f"{entry.place}: this is an ending or a plate, not a game. Use `gamesim score`.")
        replays.append(partial(replay_game, game, rule_set, entry.place))
    with compile_explained():
        return [play() for play in replays]
