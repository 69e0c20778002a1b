"""What changes for a player who goes without something, against equals who do not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from ....sim.runs import StoredRun, StoredTrial
from ...content import follow_up, style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import frame_of
from ...experiments.robustness import robust_cell, robust_mark
from ...measures.named import Status
from ...statistics import Estimate, Verdict, by_direction, rivals_of_best, verdict, verdicts
from .caveats import basis, caveats, doubts, methods
from .worth import Scale, Worth, scale_of, worths

_MOST_NAMED, _MOST_VERDICTS = 12, 4
_NEVER_TAKEN = "never taken"


@dataclass(frozen=True)
class Restriction:
    """One thing that a player went without."""

    name: str
    #: In sentences.
    words: str
    worth: Worth
    #: What a second competent strategy lost, if one played.
    second_loss: Estimate | None = None
    is_unused: bool = False
    #: A further sentence for its finding.
    detail: str = ""
    #: Further cells for its row.
    cells: Mapping[str, Any] = field(default_factory=dict)


def banned_options_section(stored: StoredRun) -> Section:
    """For a game that lists its options."""
    main = stored.main()
    scale, forbids = scale_of(main), stored.notes["forbids"]
    found = worths(stored, main, scale)
    taken = main.table("offers").filter(pl.col("taken") > 0).select("choice").unique().collect()["choice"]
    restrictions = []
    for name, worth in found.items():
        names = forbids[name]
        more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
        cells = {"knows": worth.knows, "forbids": wording.listed([*names[:_MOST_NAMED], *more])}
        is_unused = bool(names) and set(taken).isdisjoint(names)
        restrictions.append(Restriction(name, name, worth, is_unused=is_unused, cells=cells))
    note = (
        "Knows says whether the player trained under the ban. The score's change is in "
        f"{'score' if scale.together else 'lead over the best rival'}."
    )
    section = restricted_section(restrictions, scale, main, None, basis(stored, main), note)
    return replace(
        section,
        findings=[*doubts(found, scale), *section.findings],
        assumptions=caveats(main, scale),
        methods=methods(main, scale),
    )


def restricted_section(
    restrictions: Sequence[Restriction],
    scale: Scale,
    main: StoredTrial,
    second: StoredTrial | None,
    basis: str,
    note: str,
    score_column: str = "score_change",
) -> Section:
    """The most valuable first. `second` is the second competent strategy's table, with nobody restricted."""
    ordered = sorted(restrictions, key=lambda one: -one.worth.loss.value)
    findings, rows, undecided, glances = [], [], [], []
    losses = {one.words: one.worth.loss for one in ordered}
    for one, judged in zip(ordered, verdicts([one.worth.loss for one in ordered], scale.margin), strict=True):
        outcome = (
            _NEVER_TAKEN if one.is_unused and judged != "imbalanced" else _outcome(judged, one.worth.loss)
        )
        change = one.worth.loss.scaled(-1)
        status: Status = "undecided" if outcome in ("undecided", _NEVER_TAKEN) else "info"
        subject, of = f"Without {one.words}", f"in {scale.words}"
        glances.append(scale.measure.change_verdict(subject, outcome.capitalize(), change, status, of))
        if outcome == "undecided":
            undecided.append(one.words)
            robust = ""
        else:
            holds, mark = None, ""
            if again := one.second_loss:
                holds = _outcome(verdict(again, scale.margin), again) == outcome
                mark = robust_mark(second, holds, f"a loss of {scale.says(again)}")
            is_evident = judged == "imbalanced"
            rivals = rivals_of_best(losses, one.words) if is_evident and one is ordered[0] else []
            text = wording.sentences(
                _sentence(one, outcome, scale),
                f"That cannot be told from {wording.some(rivals, conjunction='or')}." * bool(rivals),
                scale.measure.caution(one.worth.loss, scale.margin) * is_evident,
                one.detail,
                mark,
            )
            findings.append(Finding(text, 3 if outcome == "matters" else 2))
            robust = robust_cell(holds)
        rows.append(_row(one, {"verdict": outcome, "robust": robust}, scale, score_column))
    if undecided:
        text = f"The worth of {wording.listed(undecided)} is undecided. More games would tell."
        findings.append(Finding(text, 2, follow_up.with_more_games(main)))
    frame, column = frame_of(rows), "win_change" if scale.in_wins else score_column

    def draw(ax: style.Axes) -> None:
        series = {main.strategies[0]: column} | (
            {second.strategies[0]: "second_win_change"} if second else {}
        )
        dots = style.stacked(
            frame.with_columns(without=pl.Series(one.words for one in ordered)), "without", series
        )
        look: dict[str, Any] = {"by": second and "series", "spec": scale.spec, "margin": scale.margin}
        style.dots(ax, dots, "without", "value", reference=0, **look)
        ax.set(xlabel=f"Change in {scale.words} (shaded: too small to matter)", ylabel="Without")

    title, size = f"What going without does to {scale.who}", (7.5, 2 + 0.3 * len(rows))
    note = (
        f"A change is from the same deals with nobody restricted. {note} A verdict needs evidence, after "
        f"Holm's correction, and a size past {scale.amount(scale.margin)}."
    )
    formats = {"win_rate": ".1%", "win_change": "+.1%", "second_win_change": "+.1%", score_column: "+,.2f"}
    brief = frame.select("without", f"^(win_change|{score_column}).*$", "verdict", *["robust"] * bool(second))
    return Section(
        main.game.name,
        "What is each part of the game worth?",
        basis,
        findings,
        [Table("restricted_play", title, frame, note, formats, brief)],
        [
            Plot(
                "restricted_play",
                title,
                f"A dot plot. {findings[0].text}",
                draw,
                size,
                len(rows) <= _MOST_NAMED,
            )
        ],
        verdicts=glances[:_MOST_VERDICTS],
    )


def _outcome(judged: Verdict, loss: Estimate) -> str:
    return by_direction(judged, loss, "matters", "does not matter", "better without")


def _sentence(one: Restriction, outcome: str, scale: Scale) -> str:
    name, loses, gains = one.words, scale.says(one.worth.loss), scale.says(one.worth.loss.scaled(-1))
    return {
        "matters": f"Without {name}, {scale.who} loses {loses}.",
        "better without": f"These players overrate {name}: without it, {scale.who} gains {gains}.",
        "does not matter": f"Going without {name} makes no difference to speak of: it loses {loses}.",
        _NEVER_TAKEN: f"These players never take {name}, so forbidding it shows nothing of its worth.",
    }[outcome]


def _row(one: Restriction, judged: Mapping[str, str], scale: Scale, score_column: str) -> dict[str, Any]:
    row: dict[str, Any] = {"without": one.name}
    if scale.in_wins:
        row |= one.worth.left.columns("win_rate") | one.worth.loss.scaled(-1).columns("win_change")
    row |= {**one.worth.score_loss.scaled(-1).columns(score_column), **judged}
    if one.second_loss:
        row |= one.second_loss.scaled(-1).columns("second_win_change")
    return row | {**one.cells, "deals": one.worth.loss.deals}
