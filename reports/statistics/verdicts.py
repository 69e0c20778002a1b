"""From estimates to verdicts: a finding needs both evidence and size."""

from collections.abc import Sequence
from typing import Literal

from .intervals import CONFIDENCE, Estimate

#: Effects smaller than these are ignored: 1 point of a share, and a quarter of the score's unit.
SHARE_MARGIN = 0.01
SCORE_MARGIN = 0.25

Verdict = Literal["imbalanced", "balanced", "undecided"]


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, in their order, corrected for their number by Holm's method."""
    corrected = [1.0] * len(p_values)
    highest = 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - place) * p_values[index]))
        corrected[index] = highest
    return corrected


def verdict(effect: Estimate, margin: float, p_value: float | None = None) -> Verdict:
    """Judge an effect whose fair value is zero.

    The evidence is the corrected `p_value` or, without one, an interval that leaves out zero.
    """
    if -margin <= effect.low and effect.high <= margin:
        return "balanced"
    evident = effect.low > 0 or effect.high < 0 if p_value is None else p_value < 1 - CONFIDENCE
    return "imbalanced" if evident and abs(effect.value) > margin else "undecided"


def may_be_small(effect: Estimate, margin: float) -> bool:
    """Whether the interval reaches inside the margin, so that the effect may be too small to matter."""
    return effect.size().low < margin


def verdicts(effects: Sequence[Estimate], margins: float | Sequence[float]) -> list[Verdict]:
    """Judge several differences together, with Holm's correction."""
    each = margins if isinstance(margins, Sequence) else [margins] * len(effects)
    p_values = holm([effect.p_value for effect in effects])
    return [verdict(*case) for case in zip(effects, each, p_values, strict=True)]


def by_direction(judged: Verdict, effect: Estimate, above: str, level: str, below: str) -> str:
    """The verdict in words that say on which side of zero the effect lies."""
    return {"imbalanced": above if effect.value > 0 else below, "balanced": level}.get(judged, judged)
