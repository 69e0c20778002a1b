"""What a network is told of a game: its inputs from the view, and the features of options.

An encoding only ever grows, so that weights stay valid when a game shows something new, or is edited.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .options import OptionDescriber, Pieces, pieces_of_option
from .shapes import Path, Shape, ShapeSurvey
from .views import NO_SLOT, ViewReader

#: An input is `(value of slot - start) * scale`, kept between `low` and `high`, less `mean`.
#: The value of a slot that is `added` counts too.
INPUT = np.dtype(
    [("slot", "i4"), ("added", "i4"), *((name, "f4") for name in ("start", "scale", "low", "high", "mean"))]
)

_MOST_SLOTS = 1500
_MOST_FEATURES = 6000
_MOST_DESCRIBED = 3000
#: Each number is also read as steps from one value to the next. A small view shares out these many.
_STEP_INPUTS = 250
_MOST_STEPS = 32
_LARGEST = 1e12


class Sample(NamedTuple):
    """One decision, as a player met it."""

    view: Any
    seat: int
    players: int
    options: Sequence[Any]


@dataclass(frozen=True, eq=False)
class Encoding:
    shapes: Mapping[Path, Shape] = field(default_factory=dict)
    #: Numbered from 1.
    slots: Mapping[Path, int] = field(default_factory=dict)
    inputs: NDArray[Any] = field(default_factory=lambda: np.zeros(0, INPUT))
    ranges: Mapping[str, Sequence[float]] = field(default_factory=dict)
    #: For each feature of options: its row in the network, and the factor that brings it to about 1.
    features: Mapping[str, tuple[int, float]] = field(default_factory=dict)
    #: The parts of the view that cannot be read, each with the reason.
    unread: Mapping[str, str] = field(default_factory=dict)

    def reader(self) -> ViewReader:
        return ViewReader(self.shapes, lambda path: self.slots.get(path, NO_SLOT))

    def extended(self, samples: Sequence[Sample], players: int, cards: Mapping[str, Any]) -> "Encoding":
        """With whatever is new in these samples. Those of other player counts show what is one a seat."""
        own = [sample for sample in samples if sample.players == players]
        pieces = Counter(
            (pieces_of_option(option), sample.seat) for sample in own for option in sample.options
        )
        ranges = _ranges(each for each, _ in pieces) | dict(self.ranges)
        survey = ShapeSurvey()
        for sample in samples:
            survey.look_at(sample.view, sample.players)
        shapes = survey.shapes(players, indexed=any(low == 0 for low, _ in ranges.values())) | dict(
            self.shapes
        )
        unread = {".".join(path) or "the view": why for path, why in survey.unread.items()}
        grown = replace(self, shapes=shapes, ranges=ranges, unread=unread)._with_slots(_columns(own, shapes))
        return grown._with_features([each for each, _ in pieces.most_common(_MOST_DESCRIBED)], players, cards)

    def known_share(self, samples: Sequence[Sample]) -> float:
        """How much of these views and options it knows, from 0 to 1."""
        varying = _columns(samples, self.shapes)
        options = [pieces_of_option(option) for sample in samples for option in sample.options]
        names = [f"word {place} {word}" for each in options for place, word in enumerate(each.words)]
        names += [f"number {role}" for each in options for role, _ in each.numbers]
        shares = [[name in self.features for name in names], [path in self.slots for path in varying]]
        return min((sum(known) / len(known) for known in shares if known), default=1.0)

    def _with_slots(self, columns: Mapping[Path, NDArray[np.float32]]) -> "Encoding":
        slots = dict(self.slots)
        for path in sorted(columns, key=lambda path: (-np.count_nonzero(columns[path]), path)):
            if path not in slots and len(slots) < _MOST_SLOTS:
                slots[path] = len(slots) + 1
        kept = {slots[path]: column for path, column in columns.items() if path in slots}
        # What the rivals have is read more coarsely.
        coarseness = {slot: 3 if _is_of_rival(path) else 1 for path, slot in slots.items()}
        gaps = np.array(
            [(len(np.unique(column)) - 1, coarseness[slot]) for slot, column in kept.items()]
        ).reshape(-1, 2)
        steps = next(
            (
                most
                for most in range(_MOST_STEPS, 0, -1)
                if _steps_used(gaps[:, 0], gaps[:, 1], most) <= _STEP_INPUTS
            ),
            0,
        )
        numbers = {(slot, 0): (column, steps // coarseness[slot]) for slot, column in sorted(kept.items())}
        own = [slot for path, slot in slots.items() if slot in kept and _is_own_amount(path, kept[slot])]
        pairs = list(combinations(own, 2))
        if len(pairs) * _MOST_STEPS + _steps_used(gaps[:, 0], gaps[:, 1], _MOST_STEPS) <= _STEP_INPUTS:
            # A small view has room for sums, such as of the points in hand and those in the bank.
            numbers |= {(one, other): (kept[one] + kept[other], _MOST_STEPS) for one, other in pairs}
        old = self.inputs
        new = [
            (slot, added, start, scale, low, high, np.clip((column - start) * scale, low, high).mean())
            for (slot, added), (column, most) in numbers.items()
            for start, scale, low, high in _new_inputs(
                column, old[(old["slot"] == slot) & (old["added"] == added)], most
            )
        ]
        return replace(self, slots=slots, inputs=np.concatenate([old, np.array(new, INPUT)]))

    def _with_features(
        self, options: Sequence[tuple[Pieces, int]], players: int, cards: Mapping[str, Any]
    ) -> "Encoding":
        describer = OptionDescriber(self.slots, self.ranges, cards)
        # A slot's first input is its value in proportion.
        slot_sizes = {int(each["slot"]): 1 / float(each["scale"]) for each in self.inputs[::-1]}
        sizes: dict[str, float] = {}
        for pieces, seat in options:
            for name, value, slot in describer.features(pieces, seat, players):
                sizes[name] = max(sizes.get(name, 0), slot_sizes[slot] if slot else abs(value))
        features = dict(self.features)
        for name, size in sizes.items():
            if name not in features and size and len(features) < _MOST_FEATURES:
                features[name] = len(features), 1 / size
        return replace(self, features=features)


def _is_of_rival(path: Path) -> bool:
    return any(step[0] == "@" and step != "@0" for step in path)


def _is_own_amount(path: Path, column: NDArray[np.float32]) -> bool:
    is_derived = any(step[0] == "~" for step in path)
    return not _is_of_rival(path) and not is_derived and len(np.unique(column)) > _MOST_STEPS // 3


def _steps_used(gaps: NDArray[Any], coarseness: NDArray[Any], most: int) -> int:
    steps = np.minimum(gaps, most // coarseness)
    return int(steps[steps > 1].sum())


def _ranges(options: Iterator[Pieces]) -> dict[str, Sequence[float]]:
    numbers = defaultdict(list)
    for pieces in options:
        for role, number in pieces.numbers:
            numbers[role].append(number)
    return {role: (min(found), max(found)) for role, found in numbers.items()}


def _columns(samples: Sequence[Sample], shapes: Mapping[Path, Shape]) -> dict[Path, NDArray[np.float32]]:
    """The values that each path takes in these samples. Those that never change are left out."""
    slots: dict[Path, int] = {}
    reader = ViewReader(shapes, lambda path: slots.setdefault(path, len(slots)))
    sightings: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for number, sample in enumerate(samples):
        row: defaultdict[int, float] = defaultdict(float)
        reader.read(sample.view, sample.seat, sample.players, row)
        for slot, value in row.items():
            sightings[slot][number] = value
    paths, columns = list(slots), {}
    for slot in sorted(sightings, key=lambda slot: (-len(sightings[slot]), paths[slot]))[: 2 * _MOST_SLOTS]:
        column = np.zeros(len(samples), np.float32)
        column[list(sightings[slot])] = [
            value if abs(value) < _LARGEST else 0 for value in sightings[slot].values()
        ]
        if column.max() - column.min() > 1 / _LARGEST:
            columns[paths[slot]] = column
    return columns


def _new_inputs(column: NDArray[np.float32], old: NDArray[Any], steps: int) -> list[tuple[float, ...]]:
    """A slot's value in proportion, and in steps over the range that its `old` inputs do not cover."""
    values = np.unique(column)
    inputs: list[tuple[float, ...]] = []
    if not len(old):
        size = (
            max(2 * float(column.std()), float(values[-1] - values[0]) / 4)
            if len(values) > 2
            else values[1] - values[0]
        )
        inputs.append((0 if values[0] >= 0 and values[0] < 4 * size else values[0], 1 / size, -8, 12))
    if steps < 2:
        return inputs
    if len(old) > 1:
        covered = float((old["start"][1:] + 1 / old["scale"][1:]).max())
        beyond = column[column > covered + 1e-3]
        if len(beyond) < 0.03 * len(column):
            return []
        column, steps = np.append(beyond, covered), max(2, round(steps * len(beyond) / len(column)))
        values = np.unique(column)
    elif len(values) == 2:
        return inputs
    if len(values) > steps + 1:
        # Half way between even steps and equally common ones, so that rare values get some.
        shares = np.linspace(0, 1, steps + 1)
        places = (np.searchsorted(values, np.quantile(column, shares)) + shares * (len(values) - 1)) / 2
        values = np.unique(values[places.round().astype(int).clip(max=len(values) - 1)])
    return inputs + [(start, 1 / (end - start), 0, 1) for start, end in zip(values, values[1:], strict=False)]
