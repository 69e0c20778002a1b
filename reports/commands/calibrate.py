"""`gamesim calibrate`: fit Ratto Zakko's reaction model to playtests."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...sim.errors import InputError, prefixed
from ...sim.ratto_zakko.game import GAME
from ...sim.rules import changed_rules, rules_text
from ...sim.runs import StoredRun, Trial
from ...sim.runs.commands import pasteable
from ..analyses.ratto_zakko.calibration.observations import read_observations
from ..analyses.ratto_zakko.calibration.section import calibration_section
from ..analyses.ratto_zakko.overview import difficulty_section
from ..content.document import Section
from ..experiments.playing import PlayOptions, make_matchup, open_play
from ..result import Analysis, Result, finish

RULES_FILE = "calibrated.toml"
GAMES = 6_000


def calibrate(
    file: str | os.PathLike[str],
    rules: Any = None,
    set: str | Sequence[str] | Mapping[str, Any] | None = (),
    seed: int | str | None = 0,
    out: str | os.PathLike[str] | None = "results",
    report: bool | None = True,
) -> Result:
    """Fit the reaction model to the observations in a sheet, and write the result as a rules file."""
    from ..analyses.ratto_zakko.calibration.fitting import fit_model
    from ..analyses.ratto_zakko.calibration.summary import summarise

    if not isinstance(file, str | os.PathLike):
        raise InputError(
            f"calibrate needs the path of a sheet, not a {type(file).__name__}. Save it as a CSV file."
        )
    play = PlayOptions(rules=rules, set=set or None, seed=seed, out=out, report=report)
    before = make_matchup(GAME, play)
    observations = read_observations(file)
    with open_play("calibrate", play, file=file) as run:
        with prefixed(f"{file}, "):
            fit = fit_model(before.rules, observations.frame, before.seed)
        fitted = changed_rules(
            GAME, before.rules, {key: round(value, 4) for key, value in fit.values.items()}
        )
        run.notes["calibration"] = summarise(before.rules, fitted, observations, fit)
        run.play([Trial(replace(before, rules=fitted), GAMES)])
    run.stored.write(RULES_FILE, rules_text(GAME, fitted, only_changes=True))
    return finish(run.stored)


def analyse(stored: StoredRun) -> list[Section]:
    """The fit, and the ranking of rules that follows from it."""
    ranking = difficulty_section(stored.main(GAME.name), calibrated=True)
    return [calibration_section(stored.notes["calibration"], pasteable(stored.folder / RULES_FILE)), ranking]


ANALYSIS = Analysis(analyse)
