"""What a limit allows, what was found, and the verdict that follows. All of it is stored with the run."""

import math
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, ConfigDict

from ...content import wording

Verdict = Literal["pass", "fail", "undecided"]

EXIT_STATUS: dict[Verdict, int] = {"pass": 0, "fail": 1, "undecided": 3}


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """One failure fails the whole. Otherwise one doubt leaves it undecided."""
    found = set(verdicts)
    return "fail" if "fail" in found else "undecided" if "undecided" in found else "pass"


class Reading(BaseModel):
    """One measure under a limit. What is not known yet is None."""

    model_config = ConfigDict(frozen=True)

    measure: str
    value: float | None = None
    low: float | None = None
    high: float | None = None
    games: int = 0
    #: For drift, `value` is the change from this.
    baseline: float | None = None


class Outcome(BaseModel):
    """A limit, and the readings of the measures that it covers."""

    model_config = ConfigDict(frozen=True)

    #: As the file gives them. The measure may have a `*`.
    name: str = ""
    measure: str
    #: How its games differ from the file's: `players = 2`.
    table: str = ""
    strategies: tuple[str, ...] = ()
    is_drift: bool = False
    lowest: float | None
    highest: float | None
    #: `%` for a share, `points` for a difference of shares, or else a word such as `stars`, or none.
    unit: str = ""
    is_share: bool = False
    readings: tuple[Reading, ...]
    #: Whether only play shows its readings, as with factions. They then share the error allowed to one.
    is_open: bool = False
    #: For drift: the baseline's games. No more than those can be compared.
    most_games: int | None = None
    #: The `set` of the limit itself.
    changes: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return worst(map(self.verdict_on, self.readings))

    def verdict_on(self, reading: Reading) -> Verdict:
        """It passes if its whole interval is allowed, and fails if none of it is."""
        if reading.low is None or reading.high is None:
            return "undecided"
        lowest, highest = self._range
        if reading.high < lowest or reading.low > highest:
            return "fail"
        return "pass" if lowest <= reading.low and reading.high <= highest else "undecided"

    def excess(self, reading: Reading) -> float:
        """How far outside the limit the value lies. Inside, it is negative."""
        lowest, highest = self._range
        return math.inf if reading.value is None else max(lowest - reading.value, reading.value - highest)

    @property
    def worst_first(self) -> list[Reading]:
        return sorted(self.readings, key=self.excess, reverse=True)

    @property
    def deciding(self) -> list[Reading]:
        """The readings that share the limit's verdict, worst first."""
        verdict = self.verdict
        return [reading for reading in self.worst_first if self.verdict_on(reading) == verdict]

    @property
    def label(self) -> str:
        return self.name or self.label_of(self.measure)

    def label_of(self, measure: str, with_table: bool = True) -> str:
        table = f" with {self.table}" if with_table and self.table else ""
        return f"drift of {measure}" if self.is_drift else measure + table

    @property
    def allowed(self) -> str:
        """`15.0% to 40.0%`, `at most 3.0 percentage points`."""
        if self.lowest is None:
            return f"at most {self.amount(self.highest)}"
        if self.highest is None:
            return f"at least {self.amount(self.lowest)}"
        if self.lowest == -self.highest:
            most = self.amount(self.highest)
            return f"at most {most} in size" if self.unit == "%" else f"within ±{most}"
        return f"{self.figure(self.lowest)} to {self.amount(self.highest)}"

    def figure(self, value: float | None, signed: bool = False) -> str:
        """The bare number, with enough decimals to tell it from the limit."""
        scale = 100 if self.is_share else 1
        bounds = [abs(bound) * scale for bound in (self.lowest, self.highest) if bound]
        decimals = max([1 if self.is_share else 2, *(1 - math.floor(math.log10(bound)) for bound in bounds)])
        text = wording.number(None if value is None else value * scale, f"{'+' * signed},.{decimals}f")
        return f"{text}%" if self.unit == "%" else text

    def amount(self, value: float | None, signed: bool = False) -> str:
        """The number with its unit."""
        unit = wording.PERCENTAGE_POINTS if self.is_share and self.unit == "points" else self.unit.strip("%")
        return f"{self.figure(value, signed)} {unit}".rstrip()

    def found(self, reading: Reading) -> str:
        """`5.2 percentage points (4.1 to 6.3)`."""
        if reading.value is None:
            return "no data"
        return f"{self.value_of(reading)} ({self.interval_of(reading)})"

    def value_of(self, reading: Reading) -> str:
        return self.amount(reading.value, self._is_signed)

    def interval_of(self, reading: Reading) -> str:
        ends = [self.figure(end, self._is_signed) for end in (reading.low, reading.high) if end is not None]
        return " to ".join(ends) if ends[1:] else "no interval"

    @property
    def _is_signed(self) -> bool:
        return self.unit != "%" and (self.is_drift or (self.lowest or 0) < 0)

    @property
    def _range(self) -> tuple[float, float]:
        return (
            -math.inf if self.lowest is None else self.lowest,
            math.inf if self.highest is None else self.highest,
        )
