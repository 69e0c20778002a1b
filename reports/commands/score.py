"""`gamesim score`: endings and plates of Critter Kitchen, scored by the engine."""

import os
from functools import partial

from ...sim.critter_kitchen.game import GAME
from ...sim.critter_kitchen.records.forms import EndingForm, PlateForm
from ...sim.critter_kitchen.records.reading import RuleSets, read_form
from ...sim.critter_kitchen.records.scoring import score_ending, score_plate
from ...sim.errors import InputError
from ...sim.records.cases import Case
from ...sim.records.files import read_entries
from ...sim.rules.loading import RulesSource, SetOption
from ...sim.runs.preparing import compile_explained


def score(file: str | os.PathLike[str], rules: RulesSource = None, set: SetOption = ()) -> list[Case]:
    """Score each ending and plate in `file`. A case has `lines`, `computed`, and maybe a `problem`."""
    rule_sets, scorings = RuleSets(GAME, rules, set), []
    for entry in read_entries(file):
        entry.game([GAME.name])
        rule_set = rule_sets.of(entry)
        form = read_form(entry, rule_set)
        if isinstance(form, EndingForm):
            scorings.append(partial(score_ending, form, rule_set, entry.place))
        elif isinstance(form, PlateForm):
            scorings.append(partial(score_plate, form, rule_set, entry.place))
        else:
            raise InputError(f"{entry.place}: this is a whole game. Use `gamesim replay`.")
    with compile_explained():
        return [scoring() for scoring in scorings]
