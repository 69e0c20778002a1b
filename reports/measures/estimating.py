"""Named measures, estimated from stored trials and compared between them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from ...sim.errors import InputError
from ...sim.memo import once_per_object
from ...sim.runs import StoredTrial
from ..statistics import (
    CONFIDENCE,
    Estimate,
    Figure,
    Rows,
    change_in_largest,
    derived,
    figures,
    interval,
    largest,
    pairwise,
)
from .named import NamedMeasure
from .registry import Registry, find_measure, measures_of

# A pass keeps the cross products of all its measures, which grow with the square of their number.
_MEASURES_PER_PASS = 12
# Rows' hashes are divided by this, so that their sum cannot overflow.
_DIGEST_ROOM = 2**30


@dataclass(frozen=True)
class Comparison:
    """One measure in two trials, on the deals that both have played."""

    measure: NamedMeasure
    before: Estimate
    after: Estimate
    change: Estimate
    #: Whether every game went the same way in both.
    same_rows: bool = False

    @property
    def margin(self) -> float:
        return self.measure.margin(self.before.value)

    @property
    def words(self) -> str:
        """The change, with its unit and interval."""
        return self.measure.says_change(self.change)


def estimate_measures(
    trial: StoredTrial, names: Iterable[str], confidence: float = CONFIDENCE, registry: Registry | None = None
) -> dict[str, Estimate]:
    """Each measure, under the name as given. One with nothing to count is not `known`."""
    registry = registry or measures_of(trial)
    wanted = {name: find_measure(registry, name) for name in names}
    [found] = _figures([trial], [wanted.values()])
    return {name: _estimate(measure, found, confidence) for name, measure in wanted.items()}


def compare_measures(
    before: StoredTrial, after: StoredTrial, names: Iterable[str], confidence: float = CONFIDENCE
) -> dict[str, Comparison]:
    """Each measure's paired difference, `after` less `before`. Both trials must have the measure."""
    registries = measures_of(before), measures_of(after)
    wanted = {name: [find_measure(registry, name) for registry in registries] for name in names}
    olds, news = _figures([before, after], [[pair[side] for pair in wanted.values()] for side in (0, 1)])
    comparisons = {}
    for name, (old, new) in wanted.items():
        was, now = _members(old, olds), _members(new, news)
        if old.is_gap or old.family or not (was and now):
            change = change_in_largest(was, now, confidence)
        else:
            change = interval(now[0].minus(was[0]), confidence)
        if change.value == 0 and same_games(before, after):
            change = replace(change, low=0.0, high=0.0)
        sides = _estimate(old, olds, confidence), _estimate(new, news, confidence)
        comparisons[name] = Comparison(old, *sides, change, change.value == 0 and same_rows(before, after))
    return comparisons


def same_games(first: StoredTrial, second: StoredTrial) -> bool:
    """Whether two trials are bound to go alike, so that a difference of zero is exact."""
    deciding = ("rules", "strategies", "strategy_references", "seed", "dice_seed", "rotate", "games_per_deal")
    return all(getattr(first, key) == getattr(second, key) for key in deciding)


def same_rows(first: StoredTrial, second: StoredTrial) -> bool:
    """Whether two trials did go alike, in every game. What was on offer does not count."""
    names = sorted({*first.table_names, *second.table_names} - {"offers"}, key=lambda name: name != "players")
    return first.games == second.games and all(
        _digest(first, name) == _digest(second, name) for name in names
    )


@once_per_object
def _digests(trial: StoredTrial) -> dict[str, int]:
    return {}


def _digest(trial: StoredTrial, table: str) -> int | None:
    known = _digests(trial)
    if table in trial.table_names and table not in known:
        rows = pl.struct(pl.exclude("strategy")).hash() // _DIGEST_ROOM
        known[table] = trial.table(table).select(rows.sum()).collect(engine="streaming").item()
    return known.get(table)


def _estimate(measure: NamedMeasure, found: dict[str, list[Figure]], confidence: float) -> Estimate:
    members = _members(measure, found)
    if not (measure.is_gap or measure.family):
        found_one = interval(members[0], confidence) if members else Estimate()
        return found_one.as_share() if measure.is_rate else found_one
    top = largest(members, confidence)
    return replace(top, high=min(top.high, 1.0)) if measure.is_gap and top.known else top


def _members(measure: NamedMeasure, found: dict[str, list[Figure]]) -> list[Figure]:
    if measure.family:
        return [figure for member in measure.family for figure in _members(member, found)]
    own = found.get(measure.name, [])
    return pairwise(own) if measure.is_gap else own


def _figures(
    trials: Sequence[StoredTrial], wanted: Sequence[Iterable[NamedMeasure]]
) -> list[dict[str, list[Figure]]]:
    """For each trial, the figures of its measures by name. Measures of the same rows share a pass."""
    sides = [{member.name: member for one in side for member in one.family or [one]} for side in wanted]
    by_rows: dict[object, dict[str, NamedMeasure]] = defaultdict(dict)
    for side in sides:
        for name, measure in side.items():
            if all(table in trial.table_names for trial in trials for table in measure.tables):
                by_rows[measure.tables, measure.derive][name] = measure
    found: list[dict[str, list[Figure]]] = [{} for _ in trials]
    for measures in by_rows.values():
        names = list(measures)
        sources = [_rows(trial, measures[names[0]]) for trial in trials]
        for start in range(0, len(names), _MEASURES_PER_PASS):
            batch = names[start : start + _MEASURES_PER_PASS]
            batches = [[side[name] for name in batch if name in side] for side in sides]
            for into, named in zip(found, _one_pass(sources, batches), strict=True):
                into |= named
    return found


def _one_pass(sources: list[Rows], batches: list[list[NamedMeasure]]) -> list[dict[str, list[Figure]]]:
    quantities = [[quantity for measure in batch for quantity in measure.quantities] for batch in batches]
    try:
        results = map(iter, figures(sources, quantities)[()])
    except (pl.exceptions.ColumnNotFoundError, pl.exceptions.InvalidOperationError) as error:
        names = ", ".join(measure.name for measure in batches[0])
        raise InputError(f"Cannot work out one of {names}: {str(error).splitlines()[0]}") from error
    return [
        {measure.name: [next(result) for _ in measure.quantities] for measure in batch}
        for batch, result in zip(batches, results, strict=True)
    ]


def _rows(trial: StoredTrial, measure: NamedMeasure) -> Rows:
    tables = [trial.table(name) for name in measure.tables]
    return tables[0] if measure.derive is None else derived(measure.derive, *tables)
