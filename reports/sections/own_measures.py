"""The measures that a game defines for itself."""

import polars as pl

from ...sim.runs import StoredTrial
from ..content import wording
from ..content.document import Finding, Section, Table
from ..experiments.changes import frame_of
from ..measures import estimate_measures, measures_of

_MOST_IN_BRIEF = 8


def own_measures_section(trial: StoredTrial) -> Section | None:
    """Each of the game's own measures. None if it has none."""
    registry = measures_of(trial)
    own = [registry[measure.name] for measure in trial.game.measures(trial.rules) if not measure.unavailable]
    if not own:
        return None
    found = estimate_measures(trial, [measure.name for measure in own])
    rows = [
        {"measure": measure.name, "unit": measure.unit_cell}
        | found[measure.name].columns("value")
        | {"deals": found[measure.name].deals, "description": measure.description}
        for measure in own
    ]
    # The length of a game has a section of its own.
    others = [measure for measure in own if measure.name != "decisions" and found[measure.name].known]
    shown = sorted(others, key=lambda measure: not measure.headline)[:_MOST_IN_BRIEF]
    brief = (
        pl.DataFrame([{"measure": one.title, "value": one.says(found[one.name])} for one in shown])
        if shown
        else None
    )
    findings = [
        Finding(
            f"{measure.description.rstrip('.') or measure.title}: {measure.says(found[measure.name])}.", 1
        )
        for measure in shown
        if measure.headline
    ]
    return Section(
        trial.game.name,
        "What do the game's own measures say?",
        wording.basis(trial),
        findings=findings,
        tables=[
            Table(
                "measures",
                "The game's own measures",
                frame_of(rows),
                formats={"value": ",.3f"},
                brief=brief,
                labels={"measure": {measure.name: measure.title for measure in own}},
            )
        ],
    )
