"""What a calibration found, as JSON to store with the run, so that the report needs neither file nor fit."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .....sim.errors import InputError
from .....sim.ratto_zakko.rules import Rules
from ....statistics import Estimate, estimate_in
from .groups import Groups
from .observations import TABLE, Observations
from .observed import observed_rules
from .parameters import OUT_OF_REACH, PARAMETERS, is_setting, value_of
from .tolerances import (
    ERRORS_TOLERANCE,
    MIN_OBSERVATIONS,
    MOST_ERRORS,
    MOST_STRAYS,
    QUICKEST,
    SLOWEST,
    TIME_TOLERANCE,
)

if TYPE_CHECKING:
    from .fitting import Fit

SUMMARY_FORMAT = 2
FITTED, LOOSE, CORRECTED = "fitted", "loosely fitted", "corrected"
_MOST_PLACES = 5


def obstacle(observations: Observations, groups: Groups) -> str:
    """Why no fit is tried, if none is: `few`, `strays` or `errors`."""
    if observations.frame.height < MIN_OBSERVATIONS:
        return "few"
    if groups.too_quick + groups.too_slow > MOST_STRAYS * observations.frame.height:
        return "strays"
    return "errors" if (~groups.rows["right"]).sum() > MOST_ERRORS * groups.rows.height else ""


def summarise(before: Rules, observations: Observations, groups: Groups, fit: "Fit | None") -> dict[str, Any]:
    rules = observed_rules(groups)
    summary = {
        "format": SUMMARY_FORMAT,
        "observations": observations.frame.height,
        "players": groups.players,
        "left_out": len(observations.left_out),
        "first_left_out": observations.left_out[:_MOST_PLACES],
        "not_counted": len(observations.not_counted),
        "too_quick": groups.too_quick,
        "too_slow": groups.too_slow,
        "readings": observations.readings,
        "obstacle": obstacle(observations, groups),
        "rules": rules,
    }
    if fit is None:
        return summary
    for name, cells in fit.cells.items():
        for row, cell in zip(rules, cells, strict=True):
            row[name] = cell
    keys = dict.fromkeys([*(each.key for each in PARAMETERS), *OUT_OF_REACH])
    return summary | {
        "parameters": [_parameter(key, before, fit) for key in keys if is_setting(key) or key in fit.values],
        "slowness": fit.slowness,
        "on_limits": fit.on_limits,
        "settled": fit.settled,
        "scatter_miss": fit.scatter_miss,
    }


def is_sound(summary: Mapping[str, Any]) -> bool:
    """Whether there is a fit, and it can be trusted."""
    return not (
        summary["obstacle"]
        or is_implausible(summary)
        or summary["on_limits"]
        or not summary["settled"]
        or summary["scatter_miss"]
        or any(row["time_missed"] or row["errors_missed"] for row in summary["rules"])
    )


def is_implausible(summary: Mapping[str, Any]) -> bool:
    return not QUICKEST <= (summary["slowness"] or 1) <= SLOWEST


def _parameter(key: str, before: Rules, fit: "Fit") -> dict[str, Any]:
    start = value_of(before, key)
    value = fit.values.get(key, start)
    if key in fit.pinned:
        status, reason = FITTED, ""
    elif key in fit.estimates:
        status, reason = (
            LOOSE,
            "these observations say little about it alone, so it leans on where it started",
        )
    elif key in fit.corrected:
        status, reason = CORRECTED, "it brings a rule to what was observed, though the gap may be chance"
    else:
        status = "kept" if value == start else "follows the overall speed"
        unused = (
            "no observation calls for it" if key.startswith("extra_") else "nothing observed depends on it"
        )
        reason = OUT_OF_REACH.get(key, unused)
    found = fit.estimates.get(key, Estimate()).columns("value")
    return {"setting": key, "before": start, **found, "value": value, "status": status, "reason": reason}


def restored(stored: Mapping[str, Any]) -> Mapping[str, Any]:
    """A stored summary in today's format."""
    if stored["format"] > SUMMARY_FORMAT:
        raise InputError(
            f"This calibration has format {stored['format']}, from a newer gamesim. Upgrade gamesim."
        )
    if stored["format"] == SUMMARY_FORMAT:
        return stored
    return {
        **dict.fromkeys(("not_counted", "too_quick", "too_slow"), 0),
        **stored,
        "first_left_out": [f"line {line}" for line in stored["first_left_out"]],
        "readings": [],
        "obstacle": "",
        "slowness": None,
        "on_limits": [],
        "settled": True,
        "scatter_miss": None,
        "rules": [_restored_rule(row) for row in stored["rules"]],
    }


def _restored_rule(row: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1 kept neither a verdict nor a difficulty. Its intervals hold for all rules at once."""

    def is_missed(name: str, tolerance: float) -> bool:
        seen, predicted = estimate_in(row, f"observed_{name}"), row[f"predicted_{name}"]
        return (
            seen.known and not seen.low <= predicted <= seen.high and abs(predicted - seen.value) > tolerance
        )

    time = row["observed_time"]
    difficulty = Estimate() if time is None else Estimate(time / (1 - row["observed_errors"]))
    return {
        "timing": TABLE,
        **row,
        **difficulty.columns("difficulty"),
        "rivals": None,
        "slower_than": [],
        "time_missed": is_missed("time", TIME_TOLERANCE),
        "errors_missed": is_missed("errors", ERRORS_TOLERANCE),
    }
