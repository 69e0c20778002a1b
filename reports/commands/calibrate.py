"""`gamesim calibrate`: fit Ratto Zakko's reaction model to playtests."""

import os
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...sim.errors import InputError, prefixed
from ...sim.notices import say
from ...sim.ratto_zakko.game import GAME
from ...sim.ratto_zakko.rules import Rules
from ...sim.rules import load_rules, rules_text
from ...sim.rules.values import toml_text
from ...sim.runs import StoredRun, Trial
from ...sim.runs.commands import pasteable
from ..analyses.ratto_zakko.calibration.failures import failure
from ..analyses.ratto_zakko.calibration.groups import grouped
from ..analyses.ratto_zakko.calibration.ranking_section import basis, ranking_section
from ..analyses.ratto_zakko.calibration.section import calibration_section, inferred, unobserved
from ..analyses.ratto_zakko.calibration.sources import read_sources
from ..analyses.ratto_zakko.calibration.summary import is_sound, obstacle, restored, summarise
from ..analyses.ratto_zakko.overview import difficulty_section
from ..content.document import Finding, Section
from ..content.text import printable
from ..content.wording import listed, some
from ..experiments.playing import PlayOptions, as_list, make_matchup, open_play
from ..result import Analysis, Result, finish

RULES_FILE = "calibrated.toml"
#: The settings that decide the right answers, which a file from the playable page carries.
_ANSWER_SETTINGS = ("fly_under_rat", "knock_outranks")


def calibrate(
    file: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    rules: Any = None,
    set: str | Sequence[str] | Mapping[str, Any] | None = (),
    seed: int | str | None = 0,
    out: str | os.PathLike[str] | None = "results",
    report: bool | None = True,
) -> Result:
    """Fit the reaction model to the timings in files or a folder, and write the result as a rules file."""
    from ..analyses.ratto_zakko.calibration.expectation import GAMES
    from ..analyses.ratto_zakko.calibration.fitting import fit_model

    paths = _paths(file)
    play = PlayOptions(rules=rules, set=set or None, seed=seed, out=out, report=report)
    before = make_matchup(GAME, play)
    observations = read_sources(paths)
    start = _as_played(before.rules, observations.settings, some(paths))
    groups = grouped(observations.frame)
    if not groups.rows.height:
        raise InputError(
            f"{some(paths)}: every time is too short for a decision. Check the unit of the times."
        )
    for reading in observations.readings:
        say(f"Note: {printable(reading)}")
    with open_play("calibrate", play, file=paths if len(paths) > 1 else paths[0]) as run:
        fit = None if obstacle(observations, groups) else fit_model(start, groups, before.seed)
        summary = run.notes["calibration"] = summarise(start, observations, groups, fit)
        fitted = fit.rules if fit and is_sound(summary) else None
        if fitted:
            run.play([Trial(replace(before, rules=fitted), GAMES)])
    if fitted:
        run.stored.write(RULES_FILE, _origin(summary) + rules_text(GAME, fitted, only_changes=True))
    elif report is False:
        say(failure(summary))
    return finish(run.stored)


def _paths(file: Any) -> list[str]:
    paths = as_list(file)
    for path in paths or [file]:
        if not isinstance(path, str | os.PathLike):
            given = f"a {type(path).__name__}" if paths else "nothing"
            raise InputError(f"calibrate needs the path of a sheet, not {given}. Save it as a CSV file.")
    return [os.fspath(path) for path in paths]


def _as_played(rules: Rules, pairs: set[str], source: str) -> Rules:
    """The rules, with the right answers that the files say they were played with."""
    with prefixed(f"{source}, column rules: "):
        played = load_rules(GAME, set=sorted(pairs))
    keys = [key for key in _ANSWER_SETTINGS if any(pair.startswith(f"{key}=") for pair in pairs)]
    for key in keys:
        if getattr(rules, key) not in (getattr(played, key), Rules.model_fields[key].default):
            raise InputError(
                f"{source} was played with {key} = {toml_text(getattr(played, key))}, but your rules have "
                f"{toml_text(getattr(rules, key))}. Calibrate with the rules that were played."
            )
    return rules.model_copy(update={key: getattr(played, key) for key in keys})


def _origin(summary: Mapping[str, Any]) -> str:
    """The comment that opens the rules file."""
    text = f"Fitted to {basis(summary)}."
    if unseen := unobserved(summary):
        text += f" Never observed, so only inferred: {listed(unseen)}."
    return textwrap.indent(textwrap.fill(text, 100, break_on_hyphens=False), "# ") + "\n"


def analyse(stored: StoredRun) -> list[Section]:
    """The fit, the observed ranking and, if the fit is sound, the ranking that follows from it."""
    summary = restored(stored.notes["calibration"])
    file = stored.folder / RULES_FILE
    fit = calibration_section(summary, pasteable("gamesim", "run", GAME.name, "--rules", file))
    if is_sound(summary):
        # Its intervals leave out the doubt in the fit, so the verdicts are left to the observed ranking.
        model = difficulty_section(stored.main(GAME.name), calibrated=True)
        model = replace(model, title="Which rules are hardest for the fitted model?", verdicts=())
        return [
            fit,
            ranking_section(summary),
            model.extended(inferred(summary)),
        ]
    if not stored.trials and file.exists():
        fit = fit.extended(
            [Finding(f"{file} is left from an earlier run, and is not a fit to these timings.", 3)]
        )
    return [fit, ranking_section(summary)]


ANALYSIS = Analysis(analyse)
