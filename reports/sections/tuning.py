"""What `tune` tried, what it chose, and how that did on fresh deals."""

from typing import Any

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ...sim.runs.commands import pasteable
from ..content import follow_up, style, wording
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
from ..experiments.variants import value_text, variant_name, variant_words
from ..measures import compare_measures, estimate_measures, measures_of
from ..measures.named import Status
from ..statistics import CONFIDENCE, Estimate, estimate_in, rivals_of_best, simultaneous

RULES_FILE = "tuned.toml"
_VERDICTS = {"balanced": "met", "undecided": "undecided", "imbalanced": "missed"}
_STATUSES: dict[str, Status] = {"met": "good", "undecided": "undecided", "missed": "problem"}
_MOST_NAMED = 3
#: With more candidates than this, a dot for each does not fit the first screen.
_MOST_IN_HEADLINE = 12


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
    summary, is_open = _verdict(stored, verdicts, tried, targets)
    wider = _to_explore(before, candidates, names) if "missed" in verdicts else ""
    findings = [Finding(summary, 3, follow_up.with_more_games(candidates[0]) if is_open else wider)]
    findings += [Finding(_sentence(target, was, now, second, again), 2.8) for target in targets]
    findings += [_how_to_play(stored), *_as_good(tried, targets, candidates)]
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
            {"measure": target.measure.title, "target": target.measure.amount(target.value)}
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
                labels={"measure": {one.measure.name: one.measure.title for one in targets}},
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
        verdicts=[
            target.measure.verdict(
                wording.capitalised(target.measure.title),
                verdict.capitalize() if verdict == "undecided" else f"Target {verdict}",
                now[name],
                _STATUSES[verdict],
                f"aiming for {target.measure.amount(target.value)}",
            )
            for name, target, verdict in zip(names, targets, verdicts, strict=True)
        ],
    )


def _to_explore(before: StoredTrial, candidates: list[StoredTrial], names: list[str]) -> str:
    """The curve along the one setting that was tried, or else the list of settings to choose others from."""
    key, *others = candidates[0].tags["values"]
    if others or len(candidates) < 2:
        return follow_up.follow_up(before, "rules", players=False, strategies=())
    values = [trial.tags["values"][key] for trial in candidates]
    values = sorted(values) if all(type(value) in (int, float) for value in values) else values
    measures = [word for name in names for word in ("--measure", name)]
    return follow_up.follow_up(
        before, "sweep", "--vary", f"{key}={','.join(map(value_text, values))}", *measures
    )


def _how_to_play(stored: StoredRun) -> Finding:
    game, parameters = stored.trials[0].game.name, stored.notes.get("parameters", ())
    words = [
        word
        for one in stored.notes.get("strategies", ())
        for word in follow_up.strategy_option(stored.trials[0], one)
    ]
    if len(parameters) == len(stored.notes["best"]):
        return Finding(f"To play with it: {pasteable(*words)}", 2.5)
    file = stored.folder / stored.game_folder(game) / RULES_FILE
    return Finding(f"To play these rules: {pasteable('--rules', file, *words)}", 2.5)


def _as_good(tried: pl.DataFrame, targets: list[Target], candidates: list[StoredTrial]) -> list[Finding]:
    """The candidates that the search could not tell from the chosen one, in any of the measures."""
    rows, chosen = list(tried.iter_rows(named=True)), tried["chosen"].arg_max() or 0
    first, *others = (
        rivals_of_best(
            {place: estimate_in(row, target.measure.name) for place, row in enumerate(rows)}, chosen
        )
        for target in targets
    )
    places = [place for place in first if all(place in rivals for rivals in others)]
    names = wording.some((variant_words(candidates[place].tags["values"]) for place in places), 3, "or")
    return [Finding(f"The search could not tell the chosen values from {names}.", 2.1)] if places else []


def _verdict(
    stored: StoredRun, verdicts: list[str], tried: pl.DataFrame, targets: list[Target]
) -> tuple[str, bool]:
    """The answer, and whether more games might change it."""
    best, current = stored.notes["best"], stored.notes["current"]
    moves = [
        f"{wording.readable(key)} from {value_text(current[key])} to {value_text(best[key])}"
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
        ), True
    if "missed" in verdicts:
        size = stored.notes["candidates"]
        scope = (
            "within these values"
            if stored.notes["exhausted"]
            else f"in {tried.height} of the {size:,} candidates"
        )
        return f"The {noun} out of reach {scope}. The nearest is to {change}.", False
    if "undecided" in verdicts:
        return (
            f"The best found is to {change}. Fresh deals neither show that the {noun} met nor rule it out; "
            "more games would tell."
        ), True
    return f"The {noun} met, and fresh deals confirm it: {change}.", False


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
    tolerance = measure.distance(target.tolerance)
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
    effects = [
        f"the {one.first.measure.title} by {one.first.words}"
        + ", which may be too little to matter" * bool(one.caution)
        for one in largest_first(changes)
    ]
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
        band = Estimate(target.value, target.value - target.tolerance, target.value + target.tolerance)
        band = band.as_share() if measure.unit == "share" and target.value >= 0 else band
        ax.axhspan(band.low, band.high, color=style.GRID, zorder=0)
        chosen = rows.filter("chosen")
        ax.plot(
            chosen["place of the setting"], chosen[measure.name], "D", color=style.colour(1), markersize=8
        )
        ax.set(
            xlabel=f"{wording.capitalised(wording.readable(key))} (diamond: chosen; shaded: target)",
            ylabel=label,
        )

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
        return Plot(f"tuning_{measure.name}", title, alt, curve, headline=True)
    return Plot(
        f"tuning_{measure.name}",
        title,
        alt,
        dots,
        (9, 1.8 + 0.22 * tried.height),
        tried.height <= _MOST_IN_HEADLINE,
    )
