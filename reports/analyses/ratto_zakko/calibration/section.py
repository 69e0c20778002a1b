"""The report of a fit: whether it can be trusted, observed beside predicted, and what was learnt."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from .....sim.ratto_zakko.terms import RULE_NAMES
from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table
from ....statistics import estimate_in
from ..trials import NAME
from .observations import TABLE
from .parameters import PARAMETERS, PRESSES
from .ranking_section import TIMED, basis, rules_frame, timings_of
from .summary import FITTED, LOOSE, SUMMARY_FORMAT, is_implausible, is_sound
from .tolerances import ERRORS_TOLERANCE, MIN_OBSERVATIONS, TIME_TOLERANCE

_TITLE = "Does the model fit your playtests?"
_FORMATS = {
    **dict.fromkeys(("observed_time", "predicted_time", "time_before_fit", "before", "value"), ".3f"),
    **dict.fromkeys(("observed_errors", "predicted_errors", "errors_before_fit"), ".1%"),
}
_EXTRAS = {each.key: each.rule for each in PARAMETERS if each.rule}
#: An extra is picked as the worst of twenty, so it is only named this far from 0, in its interval's reaches.
_CLEAR = 1.5
_MOST_MISSES_TOLD = 3

_TYPICAL = "In the fitted rules, `adult` stands for your typical playtester, whatever their age."
_MOVEMENT = (
    "A time shows only the sum of seeing the card and moving, so their split rests on the assumed movement "
    "times, scaled to your players."
)
_PRESS = (
    "A key or a touch has a time of its own, which stays out of the fitted rules. Without timings from a "
    "table, the grab, shout and knock keep their assumed times."
)
_PREDICTIONS = (
    "Times are mean seconds of right responses, with the movement or the press. Predictions come from playing "
    "the fitted rules with four adults."
)


def calibration_section(summary: Mapping[str, Any], command: str) -> Section:
    """`command` plays the fitted rules."""
    if summary["obstacle"]:
        return Section(NAME, _TITLE, basis(summary), [Finding(failure(summary), 4)])
    timings, sound = timings_of(summary), is_sound(summary)
    rules = rules_frame(summary["rules"]).select(
        *("timing", "rule", "observations", "^observed_time.*$", "predicted_time", "time_before_fit"),
        *("^observed_errors.*$", "predicted_errors", "errors_before_fit"),
    )
    parameters = pl.DataFrame(summary["parameters"], infer_schema_length=None)
    lead = _success(summary, command) if sound else failure(summary)
    findings = [Finding(lead, 4), *(_lessons(summary) if sound else [])]
    brief = rules.drop("^.*before_fit$", "observations", *["timing"] * (len(timings) == 1))
    title = "The settings of the reaction model" if sound else "Where the failed fit ended: do not use these"
    tables = [
        Table("observed_and_predicted", "Observed beside predicted", rules, _PREDICTIONS, _FORMATS, brief),
        Table("calibrated_settings", title, parameters, "", _FORMATS),
    ]
    plots = [
        _plot(rules, "time", "Mean time of right responses (s)", "", lead),
        _plot(rules, "errors", "Share of responses that are wrong", ".0%", lead),
    ]
    caveats = [_TYPICAL, *[_MOVEMENT] * (TABLE in timings), *[_PRESS] * (timings != [TABLE])]
    return Section(NAME, _TITLE, basis(summary), findings, tables, plots, caveats if sound else [])


def inferred(summary: Mapping[str, Any]) -> list[str]:
    """A warning about the rules that nobody was timed at, if there are any."""
    unseen = [rule for rule in RULE_NAMES if rule not in {row["rule"] for row in summary["rules"]}]
    return [f"Never observed, so only inferred from the others: {wording.listed(unseen)}."] * bool(unseen)


def failure(summary: Mapping[str, Any]) -> str:
    """Why there are no rules to use."""
    count = summary["observations"]
    obstacles = {
        "few": f"it needs {MIN_OBSERVATIONS} observations, and there {'is' if count == 1 else 'are'} {count}",
        "strays": f"{summary['too_quick'] + summary['too_slow']:,} of the {count:,} times are far too quick or "
        "too slow. Check that all have the same unit, and run from the card's turning",
        "errors": "most responses are marked as wrong. Check that the column of results is the right way round",
    }
    if summary["obstacle"]:
        return f"No fit was made, and no rules were written: {obstacles[summary['obstacle']]}."
    outcome = "no rules were written" if summary["format"] == SUMMARY_FORMAT else "do not use its rules"
    return f"The fit failed, so {outcome}. {' '.join(_faults(summary))} The observed ranking still stands."


def _faults(summary: Mapping[str, Any]) -> list[str]:
    if is_implausible(summary):
        return [
            f"The times are {summary['slowness']:.2g} times the model's, which is past the limit of what it takes "
            "for a reaction. Check their unit, and that each runs from the card's turning."
        ]
    faults = []
    if summary["on_limits"]:
        faults.append(f"It ended on a limit of {wording.listed(summary['on_limits'])}.")
    if not summary["settled"]:
        faults.append("Its search did not settle.")
    if misses := _misses(summary):
        rest = len(misses) - _MOST_MISSES_TOLD
        told = [*misses[:_MOST_MISSES_TOLD], *[wording.counted(rest, "more figure")] * (rest > 0)]
        faults.append(f"It misses {wording.listed(told)}.")
        if len(timings_of(summary)) > 1:
            faults.append("The timings may disagree about the rules: calibrate each apart.")
    if summary["scatter_miss"]:
        faults.append(f"Its times scatter {summary['scatter_miss']:.2g} times as widely as your players'.")
    return faults


def _misses(summary: Mapping[str, Any]) -> list[str]:
    mixed = len(timings_of(summary)) > 1
    return [
        f"the {noun} of {row['rule']}{(' ' + TIMED[row['timing']]) * mixed} "
        f"({row['predicted_' + name]:{spec}}{unit} against {row['observed_' + name]:{spec}}{unit} observed)"
        for name, noun, spec, unit in (("time", "time", ".2f", " s"), ("errors", "error rate", ".1%", ""))
        for row in summary["rules"]
        if row[f"{name}_missed"]
    ]


def _success(summary: Mapping[str, Any], command: str) -> str:
    def largest(name: str) -> float:
        rows = [row for row in summary["rules"] if row[f"observed_{name}"] is not None]
        return max(abs(row[f"predicted_{name}"] - row[f"observed_{name}"]) for row in rows)

    time, errors = largest("time"), largest("errors")
    rules = wording.counted(len({row["rule"] for row in summary["rules"]}), "rule")
    gaps = f"{1000 * time:,.0f} ms in time and {100 * errors:.1f} percentage points in errors"
    if time <= TIME_TOLERANCE and errors <= ERRORS_TOLERANCE:
        text = f"The model fits the {rules} observed, to within {gaps}."
    else:
        text = f"The model fits the {rules} observed, but roughly: it is off by up to {gaps}, which can be chance."
    return f"{text} To use it: {command}"


def _lessons(summary: Mapping[str, Any]) -> list[Finding]:
    rows = {row["setting"]: row for row in summary["parameters"]}
    shared = [row for key, row in rows.items() if key not in _EXTRAS and key not in PRESSES]
    texts = [
        *_extras([row for key, row in rows.items() if key in _EXTRAS and row["status"] in (FITTED, LOOSE)]),
        _certainty(shared, summary["slowness"]),
    ]
    details = [
        *(
            f"Answering {TIMED[key.partition('.')[2]]} takes {wording.figure_in(row, 'value', '.2f', 's')} "
            "beyond the decision."
            for key, row in rows.items()
            if key in PRESSES
        ),
        _changes([row for row in shared if row["status"] == FITTED]),
    ]
    return [*(Finding(text, 2.8) for text in texts), *(Finding(text, 1.5) for text in details)]


def _extras(rows: list[dict[str, Any]]) -> list[str]:
    def told(row: dict[str, Any]) -> str:
        rule, found = _EXTRAS[row["setting"]], estimate_in(row, "value")
        if row["setting"].startswith("extra_risk"):
            return f"{rule} draws {'more' if found.value > 0 else 'fewer'} errors"
        size = wording.with_interval(
            *found.scaled(1000 if found.value > 0 else -1000).with_ends, ",.0f", "ms"
        )
        return f"{rule} takes {size} {'more' if found.value > 0 else 'less'}"

    clear = [row for row in rows if abs(row["value"]) > _CLEAR * estimate_in(row, "value").half_width]
    texts = [f"Beyond what overrides, lures and recalls explain, {wording.listed(map(told, clear))}."] * bool(
        clear
    )
    if rest := len(rows) - len(clear):
        texts.append(
            f"The fitted rules have {wording.counted(rest, 'small correction')} to single rules that may only "
            "follow chance in your observations."
        )
    return [" ".join(texts)] if texts else []


def _certainty(rows: list[dict[str, Any]], slowness: float | None) -> str:
    fitted, loose = (sum(row["status"] == status for row in rows) for status in (FITTED, LOOSE))
    speed = f"Your players took {slowness:.2f} times as long as the model did before. " if slowness else ""
    leaning = f"; {loose} more lean on where they started" if loose else ""
    return f"{speed}The observations pin down {wording.counted(fitted, 'setting')}{leaning}."


def _changes(fitted: list[dict[str, Any]]) -> str:
    changed = [
        f"{row['setting']} from {row['before']:g} to {wording.figure_in(row, 'value', '.3f')}"
        for row in fitted
        if not row["value_low"] <= row["before"] <= row["value_high"]
    ]
    if not changed:
        return "No setting that is pinned down moves by more than its uncertainty."
    return f"These move by more than their uncertainty: {wording.listed(changed)}."


def _plot(rules: pl.DataFrame, name: str, label: str, spec: str, summary: str) -> Plot:
    series = {
        "observed": f"observed_{name}",
        "fitted model": f"predicted_{name}",
        "before the fit": f"{name}_before_fit",
    }
    if rules["timing"].n_unique() > 1:
        rules = rules.with_columns(rule=pl.format("{}, {}", "rule", "timing"))

    def draw(ax: style.Axes) -> None:
        style.dots(ax, style.stacked(rules, "rule", series), "rule", "value", by="series", spec=spec)
        ax.set(xlabel=label, ylabel="Rule")

    title = f"Observed and predicted {'times' if name == 'time' else 'error rates'}"
    size = (7.5, max(1.4 + 0.34 * rules.height, 3.2))
    return Plot(f"calibration_{name}", title, f"A dot plot. {summary}", draw, size)
