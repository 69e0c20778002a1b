"""The report of a calibration: observed beside predicted, and what was and was not learnt."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table
from ....statistics import SHARE_MARGIN, estimate_in
from ..trials import NAME
from .observations import LONGEST, SHORTEST
from .parameters import OUT_OF_REACH
from .speeds import MIN_RESPONSES

#: Misses smaller than these are ignored.
_MARGINS = {"time": 0.025, "errors": SHARE_MARGIN}
_FORMATS = {
    **dict.fromkeys(("observed_time", "predicted_time", "time_before_fit", "before", "value"), ".3f"),
    **dict.fromkeys(("observed_errors", "predicted_errors", "errors_before_fit"), ".1%"),
}
_CAVEATS = (
    "Times are taken to run from the card's turning to the end of the movement, with slow responses noted as "
    "often as quick ones. Noting only each card's winner makes everybody seem quicker and surer.",
    "Each interval takes the settings that were kept as known. If one of those is off, so are the fitted "
    "ones.",
    "In the fitted rules, `adult` stands for your typical playtester, whatever their age.",
)
_STRANGERS_CAVEAT = (
    f"No player is named with {MIN_RESPONSES} right responses, so each row counts as another person. "
    "If the same few people played, the intervals are too narrow: add a column `player`."
)


def calibration_section(summary: Mapping[str, Any], rules_file: str) -> Section:
    parameters, rules = pl.DataFrame(summary["parameters"]), _numbers_as_floats(summary["rules"])
    fitted = parameters.filter(status="fitted")
    agreement = _agreement(summary["rules"])
    findings = [
        Finding(
            f"{wording.counted(summary['observations'], 'observation')}, timed in {summary['unit']}, pin "
            f"down {wording.counted(fitted.height, 'setting')} of the reaction model. To use them, add "
            f"--rules {rules_file}",
            3,
        ),
        Finding(agreement, 3),
        Finding(_changes(fitted), 3),
        Finding(_unidentified(parameters), 2.9),
        *_left_out(summary),
    ]
    note = "Times are mean seconds of right responses, with movement. Intervals hold for all rules at once."
    tables = [
        Table(
            "observed_and_predicted",
            "Observed beside predicted",
            rules,
            note,
            _FORMATS,
            rules.drop("^.*before_fit$"),
        ),
        Table(
            "calibrated_settings",
            "The settings of the reaction model",
            parameters,
            "",
            _FORMATS,
            fitted.drop("status", "reason"),
        ),
    ]
    plots = [
        _plot(rules, "time", "Mean time of right responses (s)", "", agreement),
        _plot(rules, "errors", "Share of responses that are wrong", ".0%", agreement),
    ]
    players = f", {wording.counted(summary['players'], 'named player')}" if summary["players"] else ""
    basis = wording.counted(summary["observations"], "observation") + players
    caveats = _CAVEATS if summary["players"] else (*_CAVEATS, _STRANGERS_CAVEAT)
    return Section(NAME, "Does the model fit your playtests?", basis, findings, tables, plots, caveats)


def _numbers_as_floats(rows: list[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(rows).with_columns(pl.exclude("rule", "observations").cast(pl.Float64))


def _agreement(rules: list[dict[str, Any]]) -> str:
    def misses(row: dict[str, Any], name: str) -> bool:
        seen, predicted = estimate_in(row, f"observed_{name}"), row[f"predicted_{name}"]
        return (
            seen.known
            and not seen.low <= predicted <= seen.high
            and abs(predicted - seen.value) > _MARGINS[name]
        )

    missed = [
        f"the {noun} of {wording.listed(names)}"
        for name, noun in (("time", "time"), ("errors", "error rate"))
        if (names := [row["rule"] for row in rules if misses(row, name)])
    ]
    if missed:
        return f"The fitted model misses {', and '.join(missed)}. Trust your observations over it there."
    observed = wording.counted(len(rules), "rule")
    return f"For the {observed} observed, the fitted times and error rates are within chance of yours."


def _changes(fitted: pl.DataFrame) -> str:
    changed = [
        f"{row['setting']} from {row['before']:g} to {wording.figure_in(row, 'value', '.3f')}"
        for row in fitted.iter_rows(named=True)
        if not row["value_low"] <= row["before"] <= row["value_high"]
    ]
    if not changed:
        return "Every fitted setting's interval still holds the value that it had."
    return f"These move by more than their uncertainty: {wording.listed(changed)}."


def _unidentified(parameters: pl.DataFrame) -> str:
    unfitted = parameters.filter(pl.col("status") != "fitted")["setting"]
    within_reach = [key for key in unfitted if key not in OUT_OF_REACH]
    text = f"These observations cannot identify {wording.listed(within_reach)}. " if within_reach else ""
    return (
        f"{text}No such file can identify {len(OUT_OF_REACH)} other settings, among them movement.grab and "
        "delays.switch. The table calibrated_settings says why."
    )


def _left_out(summary: Mapping[str, Any]) -> list[Finding]:
    count, lines = summary["left_out"], summary["first_left_out"]
    if not count:
        return []
    places = wording.listed([*lines, "more"] if count > len(lines) else lines)
    text = (
        f"Left out for lack of a result, or of a time from {SHORTEST} to {LONGEST:g} s: "
        f"{wording.counted(count, 'row')} ({'line' if count == 1 else 'lines'} {places})."
    )
    return [Finding(text, 3)]


def _plot(rules: pl.DataFrame, name: str, label: str, spec: str, summary: str) -> Plot:
    series = {
        "observed": f"observed_{name}",
        "fitted model": f"predicted_{name}",
        "before the fit": f"{name}_before_fit",
    }

    def draw(ax: style.Axes) -> None:
        style.dots(ax, style.stacked(rules, "rule", series), "rule", "value", by="series", spec=spec)
        ax.set(xlabel=label, ylabel="Rule")

    title = f"Observed and predicted {'times' if name == 'time' else 'error rates'}"
    return Plot(f"calibration_{name}", title, f"A dot plot. {summary}", draw, (7.5, 4.8))
