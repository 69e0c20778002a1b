"""Why a calibration has no rules to use, in words."""

from collections.abc import Mapping
from typing import Any

from ....content import wording
from ....content.document import Verdict
from ..rule_words import SITUATIONS
from .ranking_section import TIMED, timings_of
from .summary import SUMMARY_FORMAT, is_implausible
from .tolerances import MIN_OBSERVATIONS

SUBJECT = "Model's fit"
_MOST_MISSES_TOLD = 3


def failure(summary: Mapping[str, Any]) -> str:
    if summary["obstacle"]:
        return f"No fit was made, and no rules were written: {_obstacle(summary)}."
    outcome = "no rules were written" if summary["format"] == SUMMARY_FORMAT else "do not use its rules"
    return f"The fit failed, so {outcome}. {' '.join(_faults(summary))} The observed ranking still stands."


def failure_verdict(summary: Mapping[str, Any]) -> Verdict:
    if summary["obstacle"] == "few":
        seen = wording.counted(summary["observations"], "observation")
        return Verdict(SUBJECT, "Too little data", seen, "undecided", f"a fit needs {MIN_OBSERVATIONS}")
    answer = "Not tried" if summary["obstacle"] else "Failed"
    return Verdict(SUBJECT, answer, "no rules to use", "problem", "the observed ranking still stands")


def _obstacle(summary: Mapping[str, Any]) -> str:
    count, strays = summary["observations"], summary["too_quick"] + summary["too_slow"]
    return {
        "few": f"it needs {MIN_OBSERVATIONS} observations, and there {'is' if count == 1 else 'are'} {count}",
        "strays": f"{strays:,} of the {count:,} times are far too quick or too slow. Check that all have the "
        "same unit, and run from the card's turning",
        "errors": "most responses are marked as wrong. Check that the results are the right way round",
    }[summary["obstacle"]]


def _faults(summary: Mapping[str, Any]) -> list[str]:
    if is_implausible(summary):
        return [
            f"Your times are {summary['slowness']:.2f} times the model's, which is past the limit for a "
            "reaction. Check their unit, and that each runs from the card's turning."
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
        faults.append(f"Its times scatter {summary['scatter_miss']:.1f} times as widely as your players'.")
    return faults


def _misses(summary: Mapping[str, Any]) -> list[str]:
    mixed = len(timings_of(summary)) > 1
    return [
        f"the {noun} of {SITUATIONS[row['rule']]}{(', ' + TIMED[row['timing']]) * mixed} "
        f"({row['predicted_' + name]:{spec}}{unit} against {row['observed_' + name]:{spec}}{unit} observed)"
        for name, noun, spec, unit in (("time", "time", ".2f", " s"), ("errors", "error rate", ".1%", ""))
        for row in summary["rules"]
        if row[f"{name}_missed"]
    ]
