"""A gap in win rate between seats or teams, as a verdict and as a finding."""

from ...sim.runs import StoredTrial
from ..content import follow_up, wording
from ..content.document import Finding, Verdict
from ..measures import NamedMeasure
from ..statistics import SHARE_MARGIN, Estimate, verdict

_GAP = NamedMeasure("gap", "", "share", is_gap=True)


def gap_verdict(subject: str, gap: Estimate, between: str) -> Verdict:
    """`between` names its two ends."""
    match verdict(gap, SHARE_MARGIN):
        case "imbalanced":
            return _GAP.verdict(subject, "Uneven", gap, "problem", between)
        case "balanced":
            return _GAP.verdict(subject, "Balanced", gap, "good", "the widest gap in win rate")
    return _GAP.verdict(subject, "Undecided", gap, "undecided", "the widest gap in win rate")


def gap_finding(trial: StoredTrial, measure: str, gap: Estimate, text: str, is_main: bool = True) -> Finding:
    """`text` says how large the gap is. The wider it is, the more it matters."""
    match verdict(gap, SHARE_MARGIN):
        case "imbalanced":
            importance = (3 if is_main else 2) + gap.value / 10
            text = wording.sentences(text, _GAP.caution(gap))
            return Finding(text, importance, follow_up.to_rebalance(trial, measure))
        case "balanced":
            return Finding(text, 2.3 if is_main else 1.5)
    return Finding(text, 2.3 if is_main else 1.5, follow_up.with_more_games(trial))
