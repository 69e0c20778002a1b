"""The report of a fit: whether it can be trusted, observed beside predicted, and what was learnt."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from .....sim.ratto_zakko.terms import RULE_NAMES
from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table, Verdict
from ....statistics import estimate_in
from ..rule_words import LABELS, SITUATIONS, with_short_names
from ..trials import NAME
from .failures import SUBJECT, failure, failure_verdict
from .observations import TABLE
from .parameters import PARAMETERS, PRESSES
from .ranking_section import TIMED, basis, rules_frame, timings_of
from .summary import CORRECTED, FITTED, LOOSE, SUMMARY_FORMAT, is_sound
from .tolerances import ERRORS_TOLERANCE, TIME_TOLERANCE

_TITLE = "Does the model fit your playtests?"
#: Above every other finding.
_FIRST = 4
_FORMATS = {
    **dict.fromkeys(("observed_time", "predicted_time", "time_before_fit", "before", "value"), ".3f"),
    **dict.fromkeys(("observed_errors", "predicted_errors", "errors_before_fit"), ".1%"),
}
_EXTRAS = {each.key: each.rule for each in PARAMETERS if each.rule}
#: An extra is the worst of twenty, so it is named only from three standard errors: so many half intervals.
_CLEAR = 1.5
_MOST_UNSEEN_NAMED = 3

_TYPICAL = "In the fitted rules, `adult` stands for your typical playtester, whatever their age."
_MOVEMENT = (
    "A time shows only the sum of seeing the card and moving, so their split rests on the assumed movement "
    "times, scaled to your players."
)
_PRESS = (
    "A key or a touch has a time of its own, fitted from an assumed start, which stays out of the fitted "
    "rules. Without timings from a table, the grab, shout and knock keep their assumed times."
)
_METHODS = (
    "The fit matches each rule's mean time and error rate, and how the times scatter within and between "
    "people. Each setting is held loosely to where it started, and its interval allows for the doubt in the "
    "others.",
    "Predictions come from playing the fitted rules with four adults. A fit fails if it ends on a limit, or "
    f"misses a rule by over {1000 * TIME_TOLERANCE:.0f} ms or "
    f"{wording.points(ERRORS_TOLERANCE, signed=False)}, and by more than chance.",
)


def calibration_section(summary: Mapping[str, Any], command: str) -> Section:
    """`command` plays the fitted rules."""
    sound, timings = is_sound(summary), timings_of(summary)
    lead, verdict = _success(summary) if sound else (failure(summary), failure_verdict(summary))
    findings = [Finding(lead, _FIRST, command), *_lessons(summary)] if sound else [Finding(lead, _FIRST)]
    if summary["obstacle"]:
        return Section(NAME, _TITLE, basis(summary), findings, verdicts=[verdict])
    rules = rules_frame(summary["rules"]).select(
        *("timing", "rule", "observations", "^observed_time.*$", "predicted_time", "time_before_fit"),
        *("^observed_errors.*$", "predicted_errors", "errors_before_fit"),
    )
    tables = [
        Table(
            "observed_and_predicted",
            "Observed beside predicted",
            rules,
            "Times are mean seconds of right responses, with the movement or the press.",
            _FORMATS,
            rules.select(*["timing"] * (len(timings) > 1), "rule", "^(observed|predicted)_(time|errors)$"),
            labels=LABELS,
        ),
        Table(
            "calibrated_settings",
            "The settings of the reaction model" if sound else "Where the failed fit ended: do not use these",
            pl.DataFrame(summary["parameters"], infer_schema_length=None),
            formats=_FORMATS,
        ),
    ]
    plots = [
        _plot(rules, "time", "Mean time of right responses (s)", "", lead),
        _plot(rules, "errors", "Share of responses that are wrong", ".0%", lead),
    ]
    caveats = [_TYPICAL, *[_MOVEMENT] * (TABLE in timings), *[_PRESS] * (timings != [TABLE])] * sound
    methods = _METHODS if summary["format"] == SUMMARY_FORMAT else ()
    return Section(NAME, _TITLE, basis(summary), findings, tables, plots, caveats, [verdict], methods)


def unobserved(summary: Mapping[str, Any]) -> list[str]:
    return [rule for rule in RULE_NAMES if rule not in {row["rule"] for row in summary["rules"]}]


def inferred(summary: Mapping[str, Any]) -> list[Finding]:
    """A warning about the rules that nobody was timed at, if there are any."""
    unseen = unobserved(summary)
    many = len(unseen) > _MOST_UNSEEN_NAMED
    named = (
        f"{len(unseen)} of the {len(RULE_NAMES)} rules"
        if many
        else wording.listed(map(SITUATIONS.get, unseen))
    )
    return [Finding(f"Never observed, so only inferred from the others: {named}.", 2.75)] if unseen else []


def _success(summary: Mapping[str, Any]) -> tuple[str, Verdict]:
    def largest(name: str) -> float:
        rows = [row for row in summary["rules"] if row[f"observed_{name}"] is not None]
        return max(abs(row[f"predicted_{name}"] - row[f"observed_{name}"]) for row in rows)

    time, errors = largest("time"), largest("errors")
    rules = wording.counted(len(RULE_NAMES) - len(unobserved(summary)), "rule")
    delay, points = f"{1000 * time:,.0f}\xa0ms", f"{wording.points(errors, signed=False)} in errors"
    start, gaps = f"The model fits the {rules} observed", f"{delay} in time and {points}"
    if time <= TIME_TOLERANCE and errors <= ERRORS_TOLERANCE:
        verdict = Verdict(SUBJECT, "Fits", f"within {delay}", "good", f"and {points}")
        return f"{start}, to within {gaps}.", verdict
    text = f"{start}, but roughly: it is off by up to {gaps}, which can be chance."
    return text, Verdict(SUBJECT, "Rough", f"off by up to {delay}", "undecided", f"and {points}")


def _lessons(summary: Mapping[str, Any]) -> list[Finding]:
    rows = {row["setting"]: row for row in summary["parameters"]}
    extras = [row for key, row in rows.items() if key in _EXTRAS]
    shared = [row for key, row in rows.items() if key not in _EXTRAS and key not in PRESSES]
    presses = [
        f"Answering {TIMED[key.partition('.')[2]]} takes {wording.figure_in(row, 'value', '.2f', 's')} "
        "beyond the decision."
        for key, row in rows.items()
        if key in PRESSES
    ]
    main = [*_unexplained(extras), _certainty(shared, summary["slowness"])]
    details = [*presses, *_changes(shared), *_corrections(extras)]
    return [*(Finding(text, 2.8) for text in main), *(Finding(text, 1.5) for text in details)]


def _unexplained(extras: list[dict[str, Any]]) -> list[str]:
    def told(row: dict[str, Any]) -> str:
        situation, found = SITUATIONS[_EXTRAS[row["setting"]]], estimate_in(row, "value")
        if row["setting"].startswith("extra_risk"):
            return f"{situation} draws {'more' if found.value > 0 else 'fewer'} errors"
        sign, way = (1, "more") if found.value > 0 else (-1, "less")
        size = wording.with_interval(*found.scaled(1000 * sign).with_ends, ",.0f", "ms")
        return f"{situation} takes {size} {way}"

    clear = [row for row in extras if abs(row["value"]) > _CLEAR * estimate_in(row, "value").half_width]
    found = "; ".join(map(told, clear))
    return [f"Beyond what the model's kinds of thinking explain, {found}."] if found else []


def _corrections(extras: list[dict[str, Any]]) -> list[str]:
    count = sum(row["status"] == CORRECTED for row in extras)
    corrections = wording.counted(count, "small correction")
    return [f"The fitted rules have {corrections} to single rules, which may only follow chance."] * (
        count > 0
    )


def _certainty(rows: list[dict[str, Any]], slowness: float | None) -> str:
    fitted, loose = (sum(row["status"] == status for row in rows) for status in (FITTED, LOOSE))
    speed = f"Your players took {slowness:.2f} times as long as the model did before. " if slowness else ""
    leaning = f", and leave {loose} leaning on their starting values" if loose else ""
    return f"{speed}The observations pin down {wording.counted(fitted, 'setting')}{leaning}."


def _changes(rows: list[dict[str, Any]]) -> list[str]:
    changed = [
        f"{row['setting']} from {row['before']:g} to {wording.figure_in(row, 'value', '.3f')}"
        for row in rows
        if row["status"] == FITTED and not row["value_low"] <= row["before"] <= row["value_high"]
    ]
    return [f"These move by more than their uncertainty: {wording.listed(changed)}."] if changed else []


def _plot(rules: pl.DataFrame, name: str, label: str, spec: str, summary: str) -> Plot:
    series = {
        "observed": f"observed_{name}",
        "fitted model": f"predicted_{name}",
        "before the fit": f"{name}_before_fit",
    }
    rules = with_short_names(rules)
    if rules["timing"].n_unique() > 1:
        rules = rules.with_columns(rule=pl.format("{} ({})", "rule", "timing"))

    def draw(ax: style.Axes) -> None:
        style.dots(ax, style.stacked(rules, "rule", series), "rule", "value", by="series", spec=spec)
        ax.set(xlabel=label, ylabel="Rule")

    title = f"Observed and predicted {'times' if name == 'time' else 'error rates'}"
    size = (7.5, max(1.4 + 0.34 * rules.height, 3.2))
    return Plot(f"calibration_{name}", title, f"A dot plot. {summary}", draw, size, headline=name == "time")
