"""Paired differences, judged together and laid out as rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

from ...sim.protocol import Matchup
from ...sim.runs import StoredRun, StoredTrial
from ..content import wording
from ..measures import Comparison, measures_of
from ..statistics import Estimate, Verdict, holm, verdict
from .robustness import robust_cell, robust_mark
from .variants import variant_name

Outcome = Literal["changed", "unchanged", "undecided"]
_OUTCOMES: dict[Verdict, Outcome] = {
    "imbalanced": "changed",
    "balanced": "unchanged",
    "undecided": "undecided",
}

_MOST_TITLES = 2

VERDICT_NOTE = (
    "Changed needs evidence, after Holm's correction, and a size past the margin: 1 point of a share, "
    "0.25 of the score, or 2% of anything else. Unchanged means that the whole interval is within that "
    "margin. Shares are fractions of 1."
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
        if self.second is None or self.outcome == "undecided":
            return None
        same_way = self.outcome == "unchanged" or self.first.change.value * self.second.change.value > 0
        return same_way and _OUTCOMES[verdict(self.second.change, self.second.margin)] == self.outcome

    @property
    def robust(self) -> str:
        """The cell of a table's column `robust`."""
        return "" if self.outcome == "undecided" else robust_cell(self.holds)

    @property
    def size(self) -> float:
        """The change, in margins."""
        return abs(self.first.change.value) / (self.first.margin or abs(self.first.change.value) or 1)

    def mark(self, second: StoredTrial | None) -> str:
        """The sentence that says whether it is robust."""
        return robust_mark(second, self.holds, self.second.words if self.second else "")


def judge(pairs: Sequence[tuple[Comparison, Comparison | None]], picked_from: int = 1) -> list[Change]:
    """Judge these together. If each is the largest of several comparisons, `picked_from` says how many."""
    p_values = holm([min(1.0, first.change.p_value * picked_from) for first, _ in pairs])
    return [
        Change(first, second, _OUTCOMES[verdict(first.change, first.margin, p_value)], p_value)
        for (first, second), p_value in zip(pairs, p_values, strict=True)
    ]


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


def no_effect(action: str, keys: Iterable[str], trial: StoredTrial) -> str:
    """The verdict where not one figure moved, with the settings that would bring `keys` into play."""
    stages = [trial.game.staging(key, trial.rules) for key in keys]
    needs = {key: value for stage in stages for key, value in stage.get("needs", {}).items()}
    why = f"It needs {variant_name(needs)} in the rules." if needs else "It may never have come into play."
    return f"{action} moved none of these figures at all. {why}"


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
