"""`--precision`: play a few games, see how wide the interval is, and play as many more as it takes."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...sim.errors import InputError
from ...sim.protocol import Matchup
from ...sim.runs import Run, StoredTrial, Trial
from ..content import wording
from ..measures import NamedMeasure, estimate_measures, find_measure, measures_of, sides_of
from .playing import PlayOptions, games_per_minute, whole_deals

_FIRST_GAMES, _SURE_GAMES = 400, 10_000
_MOST_GROWTH = 30
_MOST_MINUTES = 60
_MOST_STEPS = 8
# Aim a little past the mark, so that one more step is seldom needed.
_SPARE = 1.15
_AMOUNT = re.compile(
    r"(?P<number>[-+]?[\d.,]+(e[-+]?\d+)?)\s*(?P<percent>%|(percentage\s+)?points?|pp)?", re.IGNORECASE
)


@dataclass(frozen=True)
class Precision:
    """How far a measure's 95% interval may reach to each side."""

    measure: NamedMeasure
    half_width: float

    def reached_in(self, trials: Sequence[StoredTrial]) -> float:
        """The widest half-width of the measure among these trials."""
        name = self.measure.name
        estimates = [estimate_measures(trial, [name])[name] for trial in trials]
        return max((found.half_width for found in estimates if found.known), default=math.nan)


def read_amount(given: object, measure: NamedMeasure, option: str) -> float:
    """A value of `measure` as typed: `0.5`, and for a share also `2%` or `2 points`."""
    text = str(given).strip()
    match = _AMOUNT.fullmatch(text)
    try:
        value = float(match["number"].replace(",", ".")) if match else math.nan
    except ValueError:
        value = math.nan
    if not match or not math.isfinite(value) or re.search(r"[1-9]\d*,\d{3}\b", text):
        raise InputError(f"{option} needs a plain number, such as 0.5 or 2%, not {text[:40]!r}.")
    if measure.unit != "share":
        if match["percent"] == "%":
            raise InputError(f"{measure.name} is not a share, so {option} takes a number without %.")
        return value
    value /= 100 if match["percent"] else 1
    if abs(value) > 1:
        raise InputError(f"{measure.name} is a share, so {option} cannot be {text}. For 2 in 100 write 2%.")
    return value


def read_precision(play: PlayOptions, matchup: Matchup, main: str = "score") -> Precision | None:
    """`MEASURE=WIDTH`, or a width of the command's `main` measure. A width in % is always of a win rate."""
    if play.get("precision") is None:
        return None
    measures = measures_of(matchup)
    name, _, width = str(play["precision"]).rpartition("=")
    by_outcome = "outcome" in matchup.game.features
    measure = find_measure(measures, name or main)
    if not name and measure.unit != "share" and ("%" in width or (by_outcome and main == "score")):
        first = matchup.strategies[0].label
        measure = measures[f"strategy_win_rate.{first}" if matchup.rotate else "seat_win_rate.first"]
    half_width = read_amount(width, measure, "--precision")
    if half_width <= 0:
        raise InputError(f"--precision must be more than 0, not {width.strip()}.")
    if measure.unit == "share" and half_width > 0.25:
        raise InputError(f"--precision {width.strip()} is over 25 percentage points. For 1 write 1%.")
    return Precision(measure, half_width)


def play_sized(
    run: Run,
    trials: Sequence[Trial],
    precision: Precision | None,
    reached: Callable[[list[StoredTrial]], float] | None = None,
) -> list[StoredTrial]:
    """Play the trials as they are or, with a precision, until the half-width `reached` is within it."""
    if precision is None:
        return run.play(list(trials))
    games = min(_FIRST_GAMES, *(trial.games for trial in trials))
    most = int(_MOST_MINUTES / sum(1 / games_per_minute(trial.matchup) for trial in trials))
    for _ in range(_MOST_STEPS):
        stored = run.play([replace(trial, games=whole_deals(games, trial.matchup)) for trial in trials])
        games = min(trial.games for trial in stored)
        if precision.measure.name.startswith("seat_win_rate") and not sides_of(stored[0]).has_winners:
            raise InputError("This table has no win rate. Size the run by its score: --precision score=0.1")
        half_width = (reached or precision.reached_in)(stored)
        if math.isnan(half_width):
            missing = find_measure(measures_of(stored[0]), precision.measure.name)
            raise InputError(f"{missing.none_given} Give --precision another measure.")
        if half_width <= precision.half_width:
            break
        needed = games * _SPARE * (half_width / precision.half_width) ** 2
        # A small sample overstates the need, so take a larger one before believing it.
        if needed > most and games >= min(_SURE_GAMES, most / _MOST_GROWTH):
            raise InputError(
                f"--precision would take about {float(f'{needed:.2g}'):,.0f} games, and the limit here is "
                f"{most:,}. Ask for a wider interval of {precision.measure.name}, or give --games."
            )
        games = math.ceil(min(needed, games * _MOST_GROWTH))
    # Play has shown what kind of table it is, and so what the measure is called.
    measure = precision.measure if reached else find_measure(measures_of(stored[0]), precision.measure.name)
    run.notes.setdefault("precision", {})[trials[0].matchup.game.name] = (
        f"The run was sized for the {measure.title}: after {stored[0].games:,} games its interval "
        f"reaches {_width(precision.measure, half_width)} to each side, where "
        f"{_width(precision.measure, precision.half_width)} was asked for."
    )
    return stored


def _width(measure: NamedMeasure, width: float) -> str:
    if measure.unit == "share":
        return f"{100 * width:.3g} {wording.PERCENTAGE_POINTS}"
    return f"{width:.3g} {measure.unit_name}".rstrip()
