"""How measures move across the variants of a sweep."""

import math
from dataclasses import dataclass
from typing import Any

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import (
    VERDICT_NOTE,
    Change,
    frame_of,
    judge,
    no_effect,
    shared_headlines,
    still_undecided,
    tagged,
    titles_of,
)
from ..experiments.robustness import paired_basis
from ..experiments.variants import PLAYERS, value_text, variant_name
from ..measures import Comparison, NamedMeasure, compare_measures, find_measure, has_measure, measures_of
from ..statistics import CONFIDENCE, simultaneous

_BRIEF_ROWS, _BRIEF_MEASURES = 12, 3
_OWN_COLUMNS = ("strategy", "measure", "unit", "value", "change", "deals")


@dataclass(frozen=True)
class _Sweep:
    """One strategy's variants, and each one's measures against those of the reference variant."""

    trials: list[StoredTrial]
    found: list[dict[str, Comparison]]


def sensitivity_section(stored: StoredRun) -> Section:
    """Curves or heat maps, for the trials that `sweep` stored."""
    trials, others = (tagged(stored, opinion=opinion) for opinion in (1, 2))
    current, keys = stored.notes["current"], list(trials[0].tags["values"])
    registries = [measures_of(trial) for trial in trials]
    names = [name for name in stored.notes["measures"] if all(has_measure(one, name) for one in registries)]
    if not stored.notes["asked"]:
        # Only play shows which headline measures mean something at this kind of table.
        names = shared_headlines(trials)
    reference = next((place for place, trial in enumerate(trials) if trial.tags["values"] == current), 0)
    sweeps = [
        _Sweep(side, [compare_measures(side[reference], trial, names) for trial in side])
        for side in (trials, others)
        if side
    ]
    measured = [name for name in names if any(found[name].after.known for found in sweeps[0].found)]
    second = others[0] if others else None
    ranges = _ranges(sweeps, measured)
    if not stored.notes["asked"]:
        ranges.sort(key=lambda pair: (pair[0].outcome != "changed", -pair[0].size))
    measures = [change.first.measure for change, _ in ranges]

    findings = [Finding(_verdict(keys, [change for change, _ in ranges]), 3)]
    if not any(one.change.value for found in sweeps[0].found for one in found.values() if one.change.known):
        findings = [Finding(no_effect(f"Varying {wording.listed(keys)}", keys, trials[0]), 3)]
    findings = findings if measured or not stored.notes["asked"] else []
    findings += [
        Finding(_sentence(change, ends, second), 2.5 if change.outcome == "changed" else 2)
        for change, ends in ranges
        if change.outcome == "changed" or stored.notes["asked"]
    ]
    missing = [name for name in names if name not in measured and stored.notes["asked"]]
    findings += [Finding(find_measure(registries[0], name).none_given) for name in missing]
    table = frame_of([row for sweep in sweeps for row in _rows(sweep, measured or names)])
    note = f"Change is the paired difference from {trials[reference].variant}. Shares are fractions of 1."
    basis = paired_basis(trials[-1], "a variant", others[-1] if others else None)
    if PLAYERS in keys:
        basis = basis.replace(f"{wording.counted(trials[-1].seats, 'player')}, ", "")
    formats = {_column(key): "g" for key in keys} | {"value": ",.3f", "change": "+,.3f"}
    return Section(
        trials[0].game.name,
        f"How sensitive is the game to {wording.listed(keys)}?",
        basis,
        findings=findings,
        tables=[
            _overview(sweeps[0], measures),
            Table("sweep", "Every measure in every variant", table, note, formats),
            Table("sweep_ranges", "How far each measure moves", _range_rows(ranges), VERDICT_NOTE, formats),
        ],
        plots=[_plot(table, keys, current, change, ends) for change, ends in ranges],
    )


def _ranges(sweeps: list[_Sweep], names: list[str]) -> list[tuple[Change, list[StoredTrial]]]:
    """For each measure, its highest variant less its lowest, allowing for the choice among all pairs."""
    first = sweeps[0]
    pairs = math.comb(len(first.trials), 2)
    compared, all_ends = [], []
    for name in names:
        values = {
            place: one[name].after.value for place, one in enumerate(first.found) if one[name].after.known
        }
        ordered = sorted(values, key=values.__getitem__)
        low, high = ordered[0], ordered[-1]
        found, *again = (
            compare_measures(sweep.trials[low], sweep.trials[high], [name], level)[name]
            for sweep, level in zip(sweeps, (simultaneous(CONFIDENCE, pairs), CONFIDENCE), strict=False)
        )
        if low != high:
            compared.append((found, again[0] if again else None))
            all_ends.append([first.trials[low], first.trials[high]])
    return list(zip(judge(compared, picked_from=pairs), all_ends, strict=True))


def _verdict(keys: list[str], changes: list[Change]) -> str:
    varying = f"Varying {wording.listed(keys)} {'moves' if len(keys) == 1 else 'together moves'}"
    undecided = still_undecided(changes)
    if moved := titles_of(changes, "changed"):
        return f"{varying} {moved}.{undecided}"
    if changes and not undecided:
        return f"{varying} nothing by enough to matter, among {titles_of(changes, 'unchanged')}."
    return f"{varying} no measure clearly.{undecided}"


def _sentence(change: Change, ends: list[StoredTrial], second: StoredTrial | None) -> str:
    found, measure = change.first, change.first.measure
    low, high = (wording.number(side.value, measure.spec) for side in (found.before, found.after))
    text = (
        f"The {measure.title} runs from {low} at {ends[0].variant} to {high} at {ends[1].variant}: "
        f"{found.words}."
    )
    return text if change.outcome == "undecided" else f"{text} {change.mark(second)}"


def _column(key: str) -> str:
    return f"setting {key}" if key in _OWN_COLUMNS else key


def _cells(trial: StoredTrial) -> dict[str, Any]:
    values = trial.tags["values"].items()
    return {
        _column(key): value if type(value) in (int, float) else value_text(value) for key, value in values
    }


def _rows(sweep: _Sweep, names: list[str]) -> list[dict[str, Any]]:
    table = wording.lineup(list(dict.fromkeys(sweep.trials[-1].strategies))).removeprefix("all ")
    return [
        _cells(trial)
        | {"strategy": table, "measure": name, "unit": found[name].measure.unit_cell}
        | found[name].after.columns("value")
        | found[name].change.columns("change")
        | {"deals": found[name].after.deals}
        for name in names
        for trial, found in zip(sweep.trials, sweep.found, strict=True)
    ]


def _overview(sweep: _Sweep, measures: list[NamedMeasure]) -> Table:
    """A row for each variant, and a column for each measure."""
    rows = [
        {"variant": variant_name(trial.tags["values"])}
        | {key: cell for one in measures for key, cell in found[one.name].after.columns(one.name).items()}
        for trial, found in zip(sweep.trials, sweep.found, strict=True)
    ]
    table = frame_of(rows)
    spaced = sorted({round(step * (len(rows) - 1) / (_BRIEF_ROWS - 1)) for step in range(_BRIEF_ROWS)})
    brief = table[spaced, : 1 + 3 * _BRIEF_MEASURES]
    formats = {measure.name: measure.spec for measure in measures}
    return Table("sweep_overview", "The measures by variant", table, formats=formats, brief=brief)


def _range_rows(ranges: list[tuple[Change, list[StoredTrial]]]) -> pl.DataFrame:
    return frame_of(
        [
            {"measure": change.first.measure.name, "lowest_at": low.variant, "highest_at": high.variant}
            | change.first.change.columns("change")
            | {"verdict": change.outcome, "robust": change.robust, "deals": change.first.change.deals}
            for change, (low, high) in ranges
        ]
    )


def _plot(
    table: pl.DataFrame, keys: list[str], current: dict[str, Any], change: Change, ends: list[StoredTrial]
) -> Plot:
    measure, (across, *down) = change.first.measure, map(_column, keys)
    rows = table.filter(pl.col("measure") == measure.name)
    label = measure.axis_label[0].upper() + measure.axis_label[1:]

    def curve(ax: style.Axes) -> None:
        style.curves(ax, rows, across, "value", by="strategy", spec=measure.spec)
        now, places = current[keys[0]], rows[across]
        marked = places.dtype.is_numeric() and type(now) in (int, float) and min(places) <= now <= max(places)
        if marked:
            ax.axvline(now, color=style.MUTED, linestyle=":", linewidth=1)
        ax.set(xlabel=keys[0] + " (dotted: as it is now)" * marked, ylabel=label)

    def heat_map(ax: style.Axes) -> None:
        first = rows.filter(pl.col("strategy") == rows["strategy"][0])
        sides = pl.Series([", ".join(map(str, row)) for row in first.select(down).iter_rows()])
        cells = pl.DataFrame({"across": first[across], "down": sides, "value": first["value"]})
        style.heat_map(ax, cells, "across", "down", "value", spec=measure.spec, label=label)
        ax.set(xlabel=keys[0], ylabel=", ".join(keys[1:]))

    alt = f"{'A heat map' if down else 'A curve'}: lowest at {ends[0].variant}, highest at {ends[1].variant}."
    title = f"The {measure.title} by {wording.listed(keys)}"
    return Plot(f"sweep_{measure.name}", title, alt, heat_map if down else curve)
