"""What `tune` tried, what it chose, and how that did on fresh deals."""

from typing import Any

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ...sim.runs.commands import pasteable
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import (
    cells_of,
    frame_of,
    judge,
    largest_first,
    one_tagged,
    shared_headlines,
    tagged,
)
from ..experiments.robustness import robust_mark
from ..experiments.targets import Target, read_targets
from ..experiments.variants import value_text, variant_name
from ..measures import compare_measures, estimate_measures, measures_of
from ..statistics import CONFIDENCE, Estimate, estimate_in, simultaneous

RULES_FILE = "tuned.toml"
_VERDICTS = {"balanced": "met", "undecided": "undecided", "imbalanced": "missed"}
_MOST_NAMED = 3


def tuning_section(stored: StoredRun) -> Section:
    """For the trials that `tune` stored."""
    [before], [after] = tagged(stored, part="before"), tagged(stored, part="after", opinion=1)
    second, candidates = one_tagged(stored, part="after", opinion=2), tagged(stored, part="candidate")
    targets = read_targets(measures_of(before), stored.notes["targets"])
    names, level = [target.measure.name for target in targets], simultaneous(CONFIDENCE, len(targets))
    was, now = (estimate_measures(trial, names, level) for trial in (before, after))
    again = estimate_measures(second, names, level) if second else {}
    verdicts = [_VERDICTS[target.judge(now[target.measure.name])] for target in targets]

    tried = _candidates(candidates, names, stored.notes["best"])
    findings = [Finding(_verdict(stored, verdicts, tried, targets), 3)]
    findings += [Finding(_sentence(target, was, now, second, again), 2.8) for target in targets]
    file = stored.folder / stored.game_folder(after.game.name) / RULES_FILE
    findings.append(Finding(f"To play these rules: --rules {pasteable(file)}", 2.5))
    findings += _side_effects(before, after, names)
    table = frame_of(
        [
            {"measure": name, "target": target.value, "tolerance": target.tolerance}
            | was[name].columns("before")
            | now[name].columns("after")
            | (again[name].columns("second_strategy") if again else {})
            | {"verdict": verdict, "deals": now[name].deals}
            for name, target, verdict in zip(names, targets, verdicts, strict=True)
        ]
    )
    brief = frame_of(
        [
            {"measure": name, "target": target.measure.amount(target.value)}
            | {
                "before": target.measure.says(was[name]),
                "after": target.measure.says(now[name]),
                "verdict": verdict,
            }
            for name, target, verdict in zip(names, targets, verdicts, strict=True)
        ]
    )
    formats = dict.fromkeys(("target", "tolerance", "before", "after", "second_strategy"), ",.3f")
    invalid = stored.notes["invalid"]
    return Section(
        after.game.name,
        "Which numbers would meet the target?",
        f"{wording.counted(len(candidates), 'candidate')} of {wording.counted(candidates[0].games, 'game')}; "
        f"then, on fresh deals, {wording.basis(after)}",
        findings=findings,
        tables=[
            Table(
                "tuning",
                "On fresh deals",
                table,
                "Met means that the whole interval is within the tolerance.",
                formats,
                brief,
            ),
            Table(
                "candidates",
                "The candidates",
                tried,
                formats={one.measure.name: one.measure.spec for one in targets},
            ),
        ],
        plots=[_plot(target, tried, candidates) for target in targets],
        assumptions=[f"Left out: {wording.counted(len(invalid), 'candidate')}. {invalid[0]}"]
        if invalid
        else [],
    )


def _verdict(stored: StoredRun, verdicts: list[str], tried: pl.DataFrame, targets: list[Target]) -> str:
    best, current = stored.notes["best"], stored.notes["current"]
    moves = [
        f"{key} from {value_text(current[key])} to {value_text(best[key])}"
        for key in best
        if best[key] != current[key]
    ]
    change = f"change {wording.listed(moves)}" if moves else "change nothing"
    noun = "targets are" if len(verdicts) > 1 else "target is"
    still_open = sum(
        all(target.judge(estimate_in(row, target.measure.name)) != "imbalanced" for target in targets)
        for row in tried.filter(~pl.col("chosen")).iter_rows(named=True)
    )
    if "missed" in verdicts and still_open:
        return (
            f"The best found is to {change}, but on fresh deals the {noun} missed. The search had too few "
            f"games to rule out {wording.counted(still_open, 'other candidate')}: try again with more."
        )
    if "missed" in verdicts:
        size = stored.notes["candidates"]
        scope = (
            "within these values"
            if stored.notes["exhausted"]
            else f"in {tried.height} of the {size:,} candidates"
        )
        return f"The {noun} out of reach {scope}. The nearest is to {change}."
    if "undecided" in verdicts:
        return (
            f"The best found is to {change}. Fresh deals neither show that the {noun} met nor rule it out; "
            "more games would tell."
        )
    return f"The {noun} met, and fresh deals confirm it: {change}."


def _sentence(
    target: Target,
    was: dict[str, Estimate],
    now: dict[str, Estimate],
    second: StoredTrial | None,
    again: dict[str, Estimate],
) -> str:
    measure = target.measure
    if not now[measure.name].known:
        return measure.none_given
    old, new = (measure.says(side[measure.name]) for side in (was, now))
    in_points = measure.unit == "share"
    tolerance = (
        wording.points(target.tolerance, signed=False) if in_points else measure.amount(target.tolerance)
    )
    text = (
        f"The {measure.title} goes from {old} to {new}; "
        f"the target is {measure.amount(target.value)}, give or take {tolerance}."
    )
    verdict = target.judge(now[measure.name])
    if second is None:
        return f"{text} {robust_mark(None, None)}"
    figure = measure.says(again[measure.name])
    if verdict != "balanced":
        return f"{text} With {second.strategies[0]}: {figure}."
    return f"{text} {robust_mark(second, target.judge(again[measure.name]) == verdict, figure)}"


def _side_effects(before: StoredTrial, after: StoredTrial, targeted: list[str]) -> list[Finding]:
    names = [name for name in shared_headlines([before, after]) if name not in targeted]
    changes = judge(
        [(found, None) for found in compare_measures(before, after, names).values() if found.change.known]
    )
    effects = [f"the {one.first.measure.title} by {one.first.words}" for one in largest_first(changes)]
    return [Finding(f"It also moves {wording.listed(effects[:_MOST_NAMED])}.", 2)] if effects else []


def _candidates(candidates: list[StoredTrial], names: list[str], best: dict[str, Any]) -> pl.DataFrame:
    rows = []
    for trial in candidates:
        found, values = estimate_measures(trial, names), trial.tags["values"]
        row = {"candidate": variant_name(values), **cells_of(found, names)}
        rows.append(row | {"chosen": values == best, "deals": found[names[0]].deals})
    return frame_of(rows)


def _plot(target: Target, tried: pl.DataFrame, candidates: list[StoredTrial]) -> Plot:
    measure, (key, *others) = target.measure, candidates[0].tags["values"]
    places = [trial.tags["values"][key] for trial in candidates]
    on_a_line = not others and all(type(place) in (int, float) for place in places)
    label = f"{measure.axis_label[0].upper()}{measure.axis_label[1:]}"

    def curve(ax: style.Axes) -> None:
        rows = tried.with_columns(pl.Series("place of the setting", places, strict=False))
        style.curves(
            ax, rows, "place of the setting", measure.name, spec=measure.spec, reference=target.value
        )
        ax.axhspan(
            target.value - target.tolerance, target.value + target.tolerance, color=style.GRID, zorder=0
        )
        chosen = rows.filter("chosen")
        ax.plot(
            chosen["place of the setting"], chosen[measure.name], "D", color=style.colour(1), markersize=8
        )
        ax.set(xlabel=f"{key} (diamond: chosen; grey band: the target)", ylabel=label)

    def dots(ax: style.Axes) -> None:
        kind = pl.when("chosen").then(pl.lit("chosen")).otherwise(pl.lit("tried"))
        rows = tried.sort(measure.name).with_columns(kind.alias("chosen"))
        style.dots(
            ax,
            rows,
            "candidate",
            measure.name,
            by="chosen",
            spec=measure.spec,
            reference=target.value,
            margin=target.tolerance,
        )
        ax.set_xlabel(f"{label}; the band is the target")

    title, alt = (
        f"The {measure.title} of each candidate",
        f"The candidates against the target of {measure.amount(target.value)}.",
    )
    if on_a_line:
        return Plot(f"tuning_{measure.name}", title, alt, curve)
    return Plot(f"tuning_{measure.name}", title, alt, dots, (9, 1.8 + 0.22 * tried.height))
