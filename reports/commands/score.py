"""`gamesim score`: endings and plates of Critter Kitchen, scored by the engine."""

import os
from functools import partial

from ...sim.critter_kitchen.records.forms import EndingForm, PlateForm
from ...sim.critter_kitchen.records.outcomes import Case
from ...sim.critter_kitchen.records.reading import read_records
from ...sim.critter_kitchen.records.scoring import score_ending, score_plate
from ...sim.errors import InputError
from ...sim.rules.loading import RulesSource, SetOption
from ...sim.runs.preparing import compile_explained


def score(file: str | os.PathLike[str], rules: RulesSource = None, set: SetOption = ()) -> list[Case]:
    """Score each ending and plate in `file`. A case has `lines`, `computed`, and maybe a `problem`."""
    scorings = []
    for read in read_records(file, rules, set):
        if isinstance(read.form, EndingForm):
            scorings.append(partial(score_ending, read.form, read.box, read.place))
        elif isinstance(read.form, PlateForm):
            scorings.append(partial(score_plate, read.form, read.box, read.place))
        else:
            raise InputError(f"{read.place}: this is a whole game. Use `gamesim replay`.")
    with compile_explained():
        return [scoring() for scoring in scorings]
