"""A named measure: how it is worked out, and how it reads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import polars as pl

from ..content import wording
from ..content.document import Verdict
from ..statistics import SCORE_MARGIN, SHARE_MARGIN, Estimate, Quantity, may_be_small

Unit = Literal["share", "score", "seconds", "number"]
Status = Literal["good", "problem", "undecided", "info"]

#: The margin of a measure that is neither a share nor a score, as a part of its value.
RELATIVE_MARGIN = 0.02


@dataclass(frozen=True)
class NamedMeasure:
    """One of the figures that `gamesim measures` lists, or the largest of a family of them."""

    name: str
    description: str
    unit: Unit
    #: What a value counts, in sentences: `stars`.
    unit_name: str = ""
    #: In sentences, if the name will not do.
    words: str = ""
    headline: bool = False
    #: Whether it means nothing at this table, as seat balance in a co-operative game.
    idle: bool = False
    #: Why these games have nothing to count for it, if that is known.
    why_unknown: str = ""
    #: Why these rules give no such figure, if they do not.
    unavailable: str = ""
    #: The rows are those of the one table, or what `derive` makes of several.
    tables: tuple[str, ...] = ("players",)
    derive: Callable[..., pl.LazyFrame] | None = None
    quantities: tuple[Quantity, ...] = ()
    #: Whether the measure is the widest gap between its quantities, or else its only quantity.
    is_gap: bool = False
    #: Whether it lies between 0 and 1 although its quantity is no plain share.
    is_rate: bool = False
    #: For a name with `*`: the measures that it matches. Its value is their largest distance from zero.
    family: tuple["NamedMeasure", ...] = ()
    #: For a family whose members only play can show: the measure for any name in place of the `*`.
    member: Callable[[str], "NamedMeasure"] | None = None

    @property
    def title(self) -> str:
        return self.words or wording.readable(self.name)

    @property
    def axis_label(self) -> str:
        return f"{self.title} ({self.unit_name})" if self.unit_name else self.title

    @property
    def unit_cell(self) -> str:
        """For a table's column `unit`."""
        return self.unit_name or self.unit

    @property
    def spec(self) -> str:
        """The format of a value in a table."""
        return {"share": ".1%", "seconds": ".3f"}.get(self.unit, ",.2f")

    @property
    def none_given(self) -> str:
        """What to say if there was nothing to count."""
        return f"These games give no {self.name}. {self.why_unknown}".rstrip()

    def margin(self, value: float) -> float:
        """The smallest change from `value` that matters."""
        relative = RELATIVE_MARGIN * abs(value) if wording.is_defined(value) else 0.0
        return {"share": SHARE_MARGIN, "score": SCORE_MARGIN}.get(self.unit, relative)

    def amount(self, value: float) -> str:
        """A value with its unit: `31.20 stars`, `12.5%`."""
        return f"{wording.number(value, self.spec)} {self.unit_name}".rstrip()

    def says(self, found: Estimate) -> str:
        """A value with its unit and interval."""
        if self.is_gap:
            return wording.points(*found.with_ends, signed=False)
        return wording.with_interval(*found.with_ends, self.spec, self.unit_name)

    def says_change(self, change: Estimate) -> str:
        """A difference with its sign, unit and interval. Shares differ by percentage points."""
        if self.unit == "share":
            return wording.points(*change.with_ends)
        return wording.with_interval(*change.with_ends, f"+{self.spec}", self.unit_name)

    def distance(self, size: float) -> str:
        """The size of a difference, with its unit."""
        return wording.points(size, signed=False) if self.unit == "share" else self.amount(size)

    def caution(self, effect: Estimate, margin: float | None = None) -> str:
        """The sentence, if any, that follows an evident effect."""
        margin = self.margin(0) if margin is None else margin
        if not may_be_small(effect, margin):
            return ""
        reach = f"its interval reaches inside the margin of {self.distance(margin)}"
        return f"It may be too small to matter: {reach}."

    def verdict(
        self, subject: str, answer: str, found: Estimate, status: Status = "info", of: str = ""
    ) -> Verdict:
        """For the row that opens a report. `of` says what the figure is."""
        if self.is_gap:
            figure, ends = self.distance(found.value), wording.points_span(found.low, found.high, False)
        else:
            figure, ends = self.amount(found.value), wording.span(found.low, found.high, self.spec)
        return Verdict(subject, answer, figure, status, ", ".join(filter(None, [ends, of])))

    def change_verdict(
        self, subject: str, answer: str, change: Estimate, status: Status = "info", of: str = ""
    ) -> Verdict:
        """The same for a difference."""
        if self.unit == "share":
            figure, ends = wording.points(change.value), wording.points_span(change.low, change.high)
        else:
            figure = f"{wording.number(change.value, f'+{self.spec}')} {self.unit_name}".rstrip()
            ends = wording.span(change.low, change.high, f"+{self.spec}")
        return Verdict(subject, answer, figure, status, ", ".join(filter(None, [ends, of])))


#: For wording a win rate that is no measure of a registry.
WIN_RATE = NamedMeasure("win_rate", "", "share")
