"""Paired differences, judged together and laid out as rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

from ...sim.protocol import Matchup
from ...sim.runs import StoredRun, StoredTrial
from ..content import document, wording
from ..measures import Comparison, measures_of
from ..measures.named import Status
from ..statistics import Estimate, Verdict, holm, verdict
from .robustness import robust_cell, robust_mark

Outcome = Literal["changed", "unchanged", "undecided", "the same"]
_OUTCOMES: dict[Verdict, Outcome] = {
    "imbalanced": "changed",
    "balanced": "unchanged",
    "undecided": "undecided",
}

#: Outcomes that make no claim for a second strategy to confirm.
_UNSETTLED = ("undecided", "the same")

_MOST_TITLES = 2

VERDICT_NOTE = (
    "Changed needs evidence, after Holm's correction, and a size past the margin: 1 percentage point of a "
    "share, 0.25 of the score, or 2% of anything else. Unchanged means that the whole interval is within "
    "that margin, and the same that every game went alike. Shares are fractions of 1."
)


@dataclass(frozen=True)
class Change:
    """A comparison with its verdict, and the same comparison for a second competent strategy."""

    first: Comparison
    second: Comparison | None
    outcome: Outcome
    #: After Holm's correction.
    p_value: float

    @property
    def holds(self) -> bool | None:
        """Whether the second strategy shows the same. None if there is none, or nothing to show."""
        if self.second is None or self.outcome in _UNSETTLED:
            return None
        same_way = self.outcome == "unchanged" or self.first.change.value * self.second.change.value > 0
        return same_way and _OUTCOMES[verdict(self.second.change, self.second.margin)] == self.outcome

    @property
    def robust(self) -> str:
        """The cell of a table's column `robust`."""
        return "" if self.outcome in _UNSETTLED else robust_cell(self.holds)

    @property
    def size(self) -> float:
        """The change, in margins."""
        return abs(self.first.change.value) / (self.first.margin or abs(self.first.change.value) or 1)

    @property
    def caution(self) -> str:
        """The sentence, if any, that says that a proven change may lie inside the margin."""
        found = self.first
        return found.measure.caution(found.change, found.margin) if self.outcome == "changed" else ""

    @property
    def in_margins(self) -> Estimate:
        """The size of the change, on a scale that all measures share."""
        return self.first.change.size().scaled(1 / self.first.margin) if self.first.margin else Estimate()

    def at_a_glance(self, moved: str, of: str) -> document.Verdict:
        """`moved` is the answer if it has changed, and `of` says between what."""
        measure = self.first.measure
        answer = f"{moved}{', maybe little' * bool(self.caution)}" if self.outcome == "changed" else ""
        status: Status = "undecided" if self.outcome == "undecided" else "info"
        subject = wording.capitalised(measure.title)
        return measure.change_verdict(
            subject, answer or self.outcome.capitalize(), self.first.change, status, of
        )

    def mark(self, second: StoredTrial | None) -> str:
        """The sentence that says whether it is robust."""
        return robust_mark(second, self.holds, self.second.words if self.second else "")


def judge(pairs: Sequence[tuple[Comparison, Comparison | None]], picked_from: int = 1) -> list[Change]:
    """Judge these together. If each is the largest of several comparisons, `picked_from` says how many."""
    p_values = holm([min(1.0, first.change.p_value * picked_from) for first, _ in pairs])
    return [
        Change(first, second, _outcome(first, p_value), p_value)
        for (first, second), p_value in zip(pairs, p_values, strict=True)
    ]


def _outcome(found: Comparison, p_value: float) -> Outcome:
    # Only the same rules are known to be unchanged, and their interval has no width.
    if found.same_rows and found.change.low < found.change.high:
        return "the same"
    return _OUTCOMES[verdict(found.change, found.margin, p_value)]


def largest_first(changes: Iterable[Change], outcome: Outcome = "changed") -> list[Change]:
    """Those with this outcome."""
    return sorted((change for change in changes if change.outcome == outcome), key=lambda one: -one.size)


def titles_of(changes: Iterable[Change], outcome: Outcome) -> str:
    """The measures with this outcome, largest change first: `the a, b and 4 other measures`."""
    titles = [change.first.measure.title for change in largest_first(changes, outcome)]
    if len(titles) > _MOST_TITLES + 1:
        titles[_MOST_TITLES:] = [f"{len(titles) - _MOST_TITLES} other measures"]
    return f"the {wording.listed(titles)}" if titles else ""


def still_undecided(changes: Iterable[Change]) -> str:
    """The sentence, if any, that follows a verdict on these changes."""
    titles = titles_of(changes, "undecided")
    return f" More games would be needed to decide {titles}." if titles else ""


def most_telling(changes: Sequence[Change], most: int = 4) -> list[Change]:
    """For the row of verdicts: the largest proven changes, filled up with the first of the others."""
    rest = [change for change in changes if change.outcome != "changed"]
    return [*largest_first(changes), *rest][:most]


def shared_headlines(tables: Iterable[Matchup | StoredTrial]) -> list[str]:
    """The headline measures that all of these have, and that mean something for one at least."""
    registries = [measures_of(table) for table in tables]
    return [
        name
        for name in registries[0]
        if all(name in each and each[name].headline for each in registries)
        and not all(each[name].idle for each in registries)
    ]


def tagged(stored: StoredRun, **tags: Any) -> list[StoredTrial]:
    """The trials that have all of these tags."""
    return [trial for trial in stored.trials if all(trial.tags.get(key) == tags[key] for key in tags)]


def one_tagged(stored: StoredRun, **tags: Any) -> StoredTrial | None:
    """The first such trial, if there is one."""
    return next(iter(tagged(stored, **tags)), None)


def cells_of(found: Mapping[str, Estimate], names: Iterable[str]) -> dict[str, float | None]:
    """The `columns` of the estimates with these names."""
    return {key: cell for name in names for key, cell in found[name].columns(name).items()}


def frame_of(rows: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    """Rows as a table. A column with nothing in it is one of figures that could not be estimated."""
    frame = pl.DataFrame(rows, infer_schema_length=None)
    return frame.cast({name: pl.Float64 for name, kind in frame.schema.items() if kind == pl.Null})
