"""Fits just those parameters that the observations can pin down.

A first fit of all of them, loosely held to their present values, finds the region. There the information
in the data decides which can be told apart. Those are fitted again, freely, and the rest keep their values.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from .....sim.ratto_zakko.rules import Rules
from ....statistics import Estimate
from .likelihood import Floats, Likelihood
from .maximiser import EVERY_PARAMETER, Maximiser, covariance
from .parameters import KEYS, PARAMETERS, with_values
from .situations import simulate_situations
from .speeds import MIN_PLAYERS, MIN_RESPONSES, estimate_speeds

#: The first fit's pull towards the present values: that of a normal prior three tolerances wide.
_PULL = 1 / 3**2
_NO_INFORMATION = 1e-3


@dataclass(frozen=True)
class Fit:
    #: The settings that the observations pin down.
    fitted: dict[str, Estimate]
    #: Every setting that changes: those, and their followers.
    values: dict[str, float]
    #: Why each of the others was not fitted.
    reasons: dict[str, str]
    #: The observations, with each one's expected time and chance of error, before and after.
    predictions: pl.DataFrame
    players: int


def fit_model(rules: Rules, observed: pl.DataFrame, seed: int) -> Fit:
    speeds = estimate_speeds(rules, observed)
    start = with_values(rules, {"people.spread": speeds.spread.value}) if speeds.spread.known else rules
    likelihood = Likelihood(rules, simulate_situations(rules, seed), observed, speeds.players)
    maximiser = Maximiser(start, likelihood, speeds.values)
    maximiser.maximise(EVERY_PARAMETER, _PULL)
    chosen, reasons = _choose(maximiser.information())
    maximiser.maximise(chosen, pull=0)
    fitted = maximiser.estimates(chosen)
    moved = {key for place in chosen for key in (KEYS[place], *PARAMETERS[place].followers)}
    values = {key: value for key, value in maximiser.settings().items() if key in moved}
    if speeds.spread.known:
        fitted["people.spread"], values["people.spread"] = speeds.spread, speeds.spread.value
    else:
        reasons["people.spread"] = (
            f"needs {MIN_PLAYERS} named players with {MIN_RESPONSES} right responses each"
        )
    columns = ("time_before", "errors_before", "time_after", "errors_after")
    before = likelihood.expected(rules, speeds.values)
    after = likelihood.expected(with_values(rules, values), maximiser.speeds)
    predictions = observed.with_columns(map(pl.Series, columns, (*before, *after)))
    return Fit(fitted, values, reasons, predictions, len(speeds.values))


def _choose(information: Floats) -> tuple[list[int], dict[str, str]]:
    """Take each parameter in turn if it, and all taken before, are then within their tolerances."""
    chosen, reasons = [0], {}
    for place in EVERY_PARAMETER[1:]:
        together = covariance(information, [*chosen, place])
        variances = np.diag(together)
        if variances.max() <= 1:
            chosen.append(place)
        elif information[place, place] < _NO_INFORMATION:
            reasons[KEYS[place]] = "nothing observed depends on it"
        elif information[place, place] < 1:
            reasons[KEYS[place]] = "too few observations bear on it"
        else:
            rival = chosen[int(np.argmax(together[-1, :-1] ** 2 / variances[:-1]))]
            reasons[KEYS[place]] = f"these observations cannot tell it from {KEYS[rival]}"
    return chosen, reasons
