"""Plays a plan's tables, a look at a time."""

import math
from collections.abc import Sequence
from functools import partial

from ....sim.errors import InputError
from ....sim.runs import Run, StoredTrial, Trial
from ...measures import compare_measures, estimate_measures, find_measure, measures_of
from ...statistics import Estimate, simultaneous
from .looks import FIRST_LOOK, decide
from .outcomes import Outcome, Reading
from .plan import Plan


def play_until_decided(run: Run, plan: Plan) -> list[Outcome]:
    """Each table is played only for as long as one of its limits is undecided."""
    return decide(plan.outcomes, plan.budget, partial(_look, run, plan))


def _look(
    run: Run, plan: Plan, places: Sequence[int], games: int, confidence: float
) -> dict[int, list[Reading]]:
    outcomes = {place: plan.outcomes[place] for place in places}
    wanted: dict[str, int] = {}
    for outcome in outcomes.values():
        # Drift is read on the deals that the baseline has too, so more would be wasted.
        useful = min(games, plan.baseline.games) if plan.baseline and outcome.is_drift else games
        wanted[outcome.table] = max(wanted.get(outcome.table, 0), useful)
    trials = [Trial(plan.tables[table], count, table or None) for table, count in wanted.items()]
    played = dict(zip(wanted, run.play(trials), strict=True))
    return {
        place: _readings(outcome, played[outcome.table], plan.baseline, confidence)
        for place, outcome in outcomes.items()
    }


def _readings(
    outcome: Outcome, trial: StoredTrial, baseline: StoredTrial | None, confidence: float
) -> list[Reading]:
    measure = find_measure(measures_of(trial), outcome.measure)
    if measure.why_unknown and trial.games >= FIRST_LOOK:
        raise InputError(measure.none_given)
    names = [member.name for member in measure.family or [measure]]
    if outcome.is_open:
        confidence = simultaneous(confidence, len(names))
    if baseline is None or not outcome.is_drift:
        estimates = estimate_measures(trial, names, confidence)
        return [_reading(name, estimates[name], trial.games, Estimate()) for name in names]
    old_names = measures_of(baseline)
    changes = compare_measures(baseline, trial, [name for name in names if name in old_names], confidence)
    games = min(baseline.games, trial.games)
    return [
        _reading(name, changes[name].change, games, changes[name].before)
        if name in changes
        else Reading(measure=name, games=games)
        for name in names
    ]


def _reading(name: str, found: Estimate, games: int, before: Estimate) -> Reading:
    figures = {"value": found.value, "low": found.low, "high": found.high, "baseline": before.value}
    return Reading(measure=name, games=games, **{key: x for key, x in figures.items() if math.isfinite(x)})
