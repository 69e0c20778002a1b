"""`--target`: what a measure should come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...sim.errors import InputError
from ..measures import NamedMeasure, Registry, find_measure
from ..statistics import Estimate, Verdict, verdict
from .playing import as_list
from .precision import read_amount

Targets = str | Sequence[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Target:
    """It is met by any value within the measure's margin of `value`."""

    measure: NamedMeasure
    value: float
    tolerance: float

    @property
    def text(self) -> str:
        return f"{self.measure.name} = {self.value:g}"

    def judge(self, found: Estimate) -> Verdict:
        """`balanced` if it is surely met, and `imbalanced` if it is clearly missed."""
        return verdict(found.scaled(1, -self.value), self.tolerance)

    def miss(self, found: Estimate) -> float:
        """How far off it is, in tolerances."""
        return abs(found.value - self.value) / self.tolerance if found.known else float("inf")

    def seems_met(self, found: Estimate) -> bool:
        """For a search. The edge of the tolerance will not do, as half of such finds fail on fresh deals."""
        noise = min(found.half_width / 2 / self.tolerance, 1)
        return self.judge(found) == "balanced" or self.miss(found) <= max(0.5, noise)


def target_texts(target: Targets) -> list[str]:
    """`target` as it would be typed. In Python it may also map measures to values."""
    if isinstance(target, Mapping):
        return [f"{name}={value}" for name, value in target.items()]
    return [str(text) for text in as_list(target)]


def read_targets(measures: Registry, target: Targets) -> list[Target]:
    """Each `MEASURE=VALUE`."""
    targets: dict[str, Target] = {}
    for text in target_texts(target) or [""]:
        name, _, amount = text.rpartition("=")
        if not name.strip() or name.strip()[-1] in "<>=":
            raise InputError(f"--target {text[:80]!r} is not MEASURE=VALUE, such as score=30 or seat_gap=0.")
        measure = find_measure(measures, name)
        if measure.name in targets:
            raise InputError(f"--target names {measure.name} twice. Give it one value.")
        value = read_amount(amount, measure, "--target")
        targets[measure.name] = Target(measure, value, measure.margin(value) or measure.margin(1))
    return list(targets.values())
