"""How measures move across the variants of a sweep."""

import math
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import (
    VERDICT_NOTE,
    Change,
    frame_of,
    judge,
    largest_first,
    most_telling,
    shared_headlines,
    still_undecided,
    tagged,
    titles_of,
)
from ..experiments.robustness import paired_basis
from ..experiments.unused import Use
from ..experiments.variants import PLAYERS, value_text, variant_name, variant_words
from ..measures import (
    Comparison,
    NamedMeasure,
    compare_measures,
    find_measure,
    has_measure,
    measures_of,
    same_rows,
)
from ..statistics import CONFIDENCE, rivals_of_best, simultaneous

_BRIEF_ROWS, _BRIEF_MEASURES, _MOST_HEADLINES = 40, 3, 2
_MOST_VERDICTS = 4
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
    # Where a player's parameter is varied, the first question is how often it wins.
    rates = stored.notes.get("win_rates", ())
    registries = [measures_of(trial) for trial in trials]
    names = [name for name in stored.notes["measures"] if all(has_measure(one, name) for one in registries)]
    if not stored.notes["asked"]:
        # Only play shows which headline measures mean something at this kind of table.
        names = list(dict.fromkeys([*rates, *shared_headlines(trials)]))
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
        ranges.sort(
            key=lambda pair: (
                pair[0].first.measure.name not in rates,
                pair[0].outcome != "changed",
                -pair[0].size,
            )
        )
    measures = [change.first.measure for change, _ in ranges]

    changes, varied = [change for change, _ in ranges], wording.listed(map(wording.readable, keys))
    use = Use.of(trials, keys, stored.notes.get("changed_cards", ()))
    if is_idle := use.is_idle(has_moved=bool(largest_first(changes))):
        findings, verdicts = [use.finding(f"Varying {varied}")], [use.verdict()]
    else:
        command = follow_up.with_more_games(trials[0]) if still_undecided(changes) else ""
        summary = [Finding(_verdict(keys, changes), 3, command)] * bool(measured or not stored.notes["asked"])
        findings = [*summary, *use.doubts(), *_alike(trials)]
        findings += [
            Finding(_sentence(change, ends, sweeps[0], second), 2.5 if change.outcome == "changed" else 2)
            for change, ends in ranges
            if change.outcome == "changed" or stored.notes["asked"]
        ]
        shown = changes[:_MOST_VERDICTS] if rates else most_telling(changes, _MOST_VERDICTS)
        verdicts = [change.at_a_glance("Moves", "highest less lowest") for change in shown]
    headlines = (
        []
        if is_idle
        else [one for one in changes if one is changes[0] or one.outcome == "changed"][:_MOST_HEADLINES]
    )
    missing = [name for name in names if name not in measured and stored.notes["asked"]]
    findings += [Finding(find_measure(registries[0], name).none_given) for name in missing]
    table = frame_of([row for sweep in sweeps for row in _rows(sweep, measured or names)])
    note = f"Change is the paired difference from {trials[reference].variant}. Shares are fractions of 1."
    basis = paired_basis(trials[-1], "a variant", others[-1] if others else None)
    basis = basis.replace(wording.lineup(trials[-1].strategies), wording.lineup(_players(trials[-1])), 1)
    if PLAYERS in keys:
        basis = basis.replace(f"{wording.counted(trials[-1].seats, 'player')}, ", "")
    formats = {_column(key): "g" for key in keys} | {"value": ",.3f", "change": "+,.3f"}
    labels = {"measure": {measure.name: measure.title for measure in measures}}
    return Section(
        trials[0].game.name,
        f"How sensitive is the game to {varied}?",
        basis,
        findings=findings,
        tables=[
            _overview(sweeps[0], measures),
            Table("sweep", "Every measure in every variant", table, note, formats, labels=labels),
            Table(
                "sweep_ranges",
                "How far each measure moves",
                _range_rows(ranges),
                VERDICT_NOTE,
                formats,
                labels=labels,
            ),
        ],
        plots=[
            replace(_plot(table, keys, current, change, ends), headline=change in headlines)
            for change, ends in ranges
        ],
        verdicts=verdicts,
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
    varied = wording.listed(map(wording.readable, keys))
    varying = f"Varying {varied} {'moves' if len(keys) == 1 else 'together moves'}"
    undecided = still_undecided(changes)
    if moved := titles_of(changes, "changed"):
        return f"{varying} {moved}.{undecided}"
    if changes and not undecided:
        return f"{varying} nothing by enough to matter, among {titles_of(changes, 'unchanged')}."
    return f"{varying} no measure clearly.{undecided}"


def _words(trial: StoredTrial) -> str:
    return variant_words(trial.tags["values"])


def _alike(trials: list[StoredTrial]) -> list[Finding]:
    """The variants whose games are those of another."""
    groups: list[list[StoredTrial]] = []
    for trial in trials:
        if group := next((group for group in groups if same_rows(group[0], trial)), None):
            group.append(trial)
        else:
            groups.append([trial])
    named = [
        " = ".join(f"({_words(one)})" for one in group[:4]) + " = ..." * (len(group) > 4)
        for group in groups
        if len(group) > 1
    ]
    return [Finding(f"Some variants gave the same games: {wording.some(named)}.", 2.2)] if named else []


def _sentence(change: Change, ends: list[StoredTrial], sweep: _Sweep, second: StoredTrial | None) -> str:
    found, measure = change.first, change.first.measure
    low, high = (wording.number(side.value, measure.spec) for side in (found.before, found.after))
    text = (
        f"The {measure.title} runs from {low} with {_words(ends[0])} to {high} with {_words(ends[1])}: "
        f"{found.words}."
    )
    if change.outcome == "changed":
        values = {
            trial: one[measure.name].after for trial, one in zip(sweep.trials, sweep.found, strict=True)
        }
        for end, other, word in ((ends[1], ends[0], "highest"), (ends[0], ends[1], "lowest")):
            if rivals := [_words(trial) for trial in rivals_of_best(values, end) if trial is not other]:
                text += f" The {word} cannot be told from {wording.some(rivals, 2, 'or')}."
    is_settled = change.outcome in ("changed", "unchanged") and not any(
        ":" in key for key in ends[0].tags["values"]
    )
    return wording.sentences(text, change.caution, change.mark(second) * is_settled)


def _column(key: str) -> str:
    return f"setting {key}" if key in _OWN_COLUMNS else key


def _cells(trial: StoredTrial) -> dict[str, Any]:
    values = trial.tags["values"].items()
    return {
        _column(key): value if type(value) in (int, float) else value_text(value) for key, value in values
    }


def _players(trial: StoredTrial) -> list[str]:
    """The strategies, without the parameters of one that is varied."""
    varied = {key.partition(":")[0] for key in trial.tags["values"] if ":" in key}
    return [name if (name := label.partition(":")[0]) in varied else label for label in trial.strategies]


def _rows(sweep: _Sweep, names: list[str]) -> list[dict[str, Any]]:
    table = wording.lineup(list(dict.fromkeys(_players(sweep.trials[-1])))).removeprefix("all ")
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
    headings = {measure.name: wording.capitalised(measure.title) for measure in measures}
    return Table(
        "sweep_overview", "The measures by variant", table, formats=formats, brief=brief, headings=headings
    )


def _range_rows(ranges: list[tuple[Change, list[StoredTrial]]]) -> pl.DataFrame:
    return frame_of(
        [
            {"measure": change.first.measure.name, "lowest_at": low.variant, "highest_at": high.variant}
            | change.first.change.columns("change")
            | {"verdict": change.outcome, "robust": change.robust}
            | {"may_be_small": bool(change.caution), "deals": change.first.change.deals}
            for change, (low, high) in ranges
        ]
    )


def _plot(
    table: pl.DataFrame, keys: list[str], current: dict[str, Any], change: Change, ends: list[StoredTrial]
) -> Plot:
    measure, (across, *down) = change.first.measure, map(_column, keys)
    rows = table.filter(pl.col("measure") == measure.name)
    label = wording.capitalised(measure.axis_label)
    names = [wording.capitalised(wording.readable(key)) for key in keys]

    def curve(ax: style.Axes) -> None:
        style.curves(ax, rows, across, "value", by="strategy", spec=measure.spec)
        now, places = current[keys[0]], rows[across]
        marked = places.dtype.is_numeric() and type(now) in (int, float) and min(places) <= now <= max(places)
        if marked:
            ax.axvline(now, color=style.MUTED, linestyle=":", linewidth=1)
        ax.set(xlabel=names[0] + " (dotted: as it is now)" * marked, ylabel=label)

    def heat_map(ax: style.Axes) -> None:
        first = rows.filter(pl.col("strategy") == rows["strategy"][0])
        sides = pl.Series([", ".join(map(str, row)) for row in first.select(down).iter_rows()])
        cells = pl.DataFrame({"across": first[across], "down": sides, "value": first["value"]})
        style.heat_map(ax, cells, "across", "down", "value", spec=measure.spec, label=label)
        ax.set(xlabel=names[0], ylabel=", ".join(names[1:]))

    lowest, highest = map(_words, ends)
    alt = f"{'A heat map' if down else 'A curve'}: lowest with {lowest}, highest with {highest}."
    title = f"The {measure.title} by {wording.listed(map(wording.readable, keys))}"
    return Plot(f"sweep_{measure.name}", title, alt, heat_map if down else curve)
