"""What changes for a player who may not take some options."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import polars as pl

from ....sim.runs import StoredRun
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import frame_of
from ...statistics import Estimate, Verdict, verdicts
from .caveats import basis, caveats, doubts
from .offers import grouping_note
from .worth import Scale, Worth, scale_of, worths

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMED = 12
_NEVER_TAKEN = "never taken"


def banned_options_section(stored: StoredRun) -> Section:
    main = stored.main()
    scale, forbids = scale_of(main), stored.notes["forbids"]
    found = dict(sorted(worths(stored, main, scale).items(), key=lambda pair: -pair[1].loss.value))
    taken = set(
        main.table("offers").filter(pl.col("taken") > 0).select("choice").unique().collect()["choice"]
    )
    judged = verdicts([worth.loss for worth in found.values()], scale.margin)
    outcomes = {
        name: _outcome(verdict, found[name].loss, bool(forbids[name]) and taken.isdisjoint(forbids[name]))
        for name, verdict in zip(found, judged, strict=True)
    }
    findings = [_finding(name, found[name], outcome, scale) for name, outcome in outcomes.items()]
    frame = frame_of([_row(name, found[name], outcomes[name], forbids[name], scale) for name in found])
    change = "win_change" if scale.in_wins else "score_change"

    def draw(ax: "Axes") -> None:
        style.dots(ax, frame, "without", change, spec=scale.spec, reference=0, margin=scale.margin)
        ax.set(xlabel=f"Change in {scale.words} (the band is too little to matter)", ylabel="Without")

    title = f"What going without does to {scale.who}"
    note = (
        "A change is from the same deals with nobody restricted. Knows says whether the player trained under "
        f"the ban. The score's change is in {'score' if scale.together else 'lead over the best rival'}. A "
        f"verdict needs evidence, after Holm's correction, and a size past {scale.amount(scale.margin)}."
    )
    formats = {"win_rate": ".1%", "win_change": "+.1%", "score_change": "+,.2f"}
    brief = frame.select("without", "^(win|score)_change.*$", "verdict")
    return Section(
        main.game.name,
        "What is each part of the game worth?",
        basis(stored, main),
        [*doubts(found, scale), *findings],
        [Table("restricted_play", title, frame, note, formats, brief)],
        [
            Plot(
                "restricted_play", title, f"A dot plot. {findings[0].text}", draw, (7.5, 2 + 0.3 * len(found))
            )
        ],
        [*caveats(main, scale), *filter(None, [grouping_note(main)])],
    )


def _outcome(verdict: Verdict, loss: Estimate, is_unused: bool) -> str:
    if verdict == "imbalanced":
        return "matters" if loss.value > 0 else "better without"
    return _NEVER_TAKEN if is_unused else "does not matter" if verdict == "balanced" else "undecided"


def _finding(name: str, worth: Worth, outcome: str, scale: Scale) -> Finding:
    loses, gains = scale.says(worth.loss), scale.says(_negated(worth.loss))
    text = {
        "matters": f"Without {name}, {scale.who} loses {loses}.",
        "better without": f"These players overrate {name}: without it, {scale.who} gains {gains}.",
        "does not matter": f"Going without {name} makes no difference to speak of: it loses {loses}.",
        _NEVER_TAKEN: f"These players never take {name}, so forbidding it shows nothing of its worth.",
        "undecided": f"The worth of {name} is undecided: {loses}. A larger --games would tell more.",
    }[outcome]
    return Finding(text, 3 if outcome == "matters" else 2)


def _row(name: str, worth: Worth, outcome: str, forbids: list[str], scale: Scale) -> Mapping[str, Any]:
    row: dict[str, Any] = {"without": name}
    if scale.in_wins:
        row |= worth.left.columns("win_rate") | _negated(worth.loss).columns("win_change")
    row |= _negated(worth.score_loss).columns("score_change")
    more = [f"{len(forbids) - _MOST_NAMED} more"] * (len(forbids) > _MOST_NAMED)
    listed = wording.listed([*forbids[:_MOST_NAMED], *more])
    return row | {"verdict": outcome, "knows": worth.knows, "forbids": listed, "deals": worth.loss.deals}


def _negated(found: Estimate) -> Estimate:
    return replace(found, value=0.0 - found.value, low=-found.high, high=-found.low)
