"""What a fit found, as JSON to store with the run, so that the report needs neither the file nor the fit."""

from typing import Any

import polars as pl

from .....sim.ratto_zakko.rules import Rules
from .....sim.ratto_zakko.terms import RULE_NAMES
from ....statistics import Estimate, estimate_table, mean, share
from .fitting import Fit
from .observations import Observations
from .parameters import KEYS, OUT_OF_REACH, PARAMETERS, value_of

SUMMARY_FORMAT = 1


def summarise(before: Rules, after: Rules, observations: Observations, fit: Fit) -> dict[str, Any]:
    return {
        "format": SUMMARY_FORMAT,
        "observations": observations.frame.height,
        "unit": "milliseconds" if observations.in_milliseconds else "seconds",
        "left_out": len(observations.left_out),
        "first_left_out": observations.left_out[:5],
        "players": fit.players,
        "parameters": [
            _parameter(key, before, after, fit) for key in (*KEYS, "people.spread", *OUT_OF_REACH)
        ],
        "rules": _by_rule(fit.predictions).to_dicts(),
    }


def _parameter(key: str, before: Rules, after: Rules, fit: Fit) -> dict[str, Any]:
    found, value = fit.fitted.get(key, Estimate()), value_of(after, key)
    reason = {**OUT_OF_REACH, **fit.reasons}.get(key, "")
    if key in fit.fitted:
        status = "fitted"
    elif key in fit.values:
        leaders = [each.key for each in PARAMETERS if key in each.followers and each.key in fit.fitted]
        status = f"follows {leaders[-1]}"
    else:
        status = "kept"
    return {
        "setting": key,
        "before": value_of(before, key),
        **found.columns("value"),
        "value": value,
        "status": status,
        "reason": reason,
    }


def _by_rule(predictions: pl.DataFrame) -> pl.DataFrame:
    """Observed beside predicted. Each rule tests the fit, so the intervals hold for all at once."""
    right = pl.col("right")
    quantities = {"time": mean("seconds", where=right), "errors": share(~right)}
    rows = predictions.with_row_index("deal").lazy()
    observed = estimate_table(rows, quantities, "rule", together=True).rename({"deals": "observations"})
    predicted = predictions.group_by("rule").agg(
        predicted_time=pl.col("time_after").filter(right).mean(),
        time_before_fit=pl.col("time_before").filter(right).mean(),
        predicted_errors=pl.col("errors_after").mean(),
        errors_before_fit=pl.col("errors_before").mean(),
    )
    table = observed.rename(lambda name: f"observed_{name}" if name.startswith(("time", "errors")) else name)
    return (
        table.join(predicted, on="rule")
        .sort(pl.col("rule").cast(pl.Enum(RULE_NAMES)))
        .select(
            *("rule", "observations", "^observed_time.*$", "predicted_time", "time_before_fit"),
            *("^observed_errors.*$", "predicted_errors", "errors_before_fit"),
        )
    )
