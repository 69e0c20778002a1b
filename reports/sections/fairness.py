"""Seat balance at every player count."""

from dataclasses import dataclass, replace

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import frame_of
from ..experiments.robustness import robust_cell, robust_mark
from ..measures import estimate_measures
from ..statistics import CONFIDENCE, SHARE_MARGIN, Estimate, Verdict, simultaneous, verdict
from .audited import at_counts, audit_basis, audited_tables, table_cells, with_table_cells
from .gaps import gap_finding
from .seats import (
    BALANCE_FORMATS,
    BALANCE_NOTE,
    balance_of,
    seat_gap_sentence,
    seat_verdict,
    seats_are_comparable,
)


@dataclass(frozen=True)
class _Seats:
    trial: StoredTrial
    gap: Estimate
    table: pl.DataFrame

    @property
    def verdict(self) -> Verdict:
        return verdict(self.gap, SHARE_MARGIN)

    @property
    def gap_text(self) -> str:
        return wording.points(*self.gap.with_ends, signed=False)

    def holds_for(self, second: "_Seats | None") -> bool | None:
        """An imbalance holds only if the best seat is ahead of the worst one there too."""
        if second is None:
            return None
        own, theirs = self.table["win_rate"], second.table["win_rate"]
        same_way = self.verdict == "balanced" or theirs[own.arg_max() or 0] > theirs[own.arg_min() or 0]
        return second.verdict == self.verdict and same_way


def fairness_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """None where there are no seats to compare."""
    tables = [pair for pair in audited_tables(stored) if seats_are_comparable(pair[0])]
    if not tables:
        return None
    level, title = simultaneous(CONFIDENCE, len(tables)), main.game.seat_title
    results = [(_seats(first, level), _seats(second, level) if second else None) for first, second in tables]
    gaps = frame_of(
        [
            table_cells(first.trial)
            | first.gap.columns("widest_gap")
            | {"verdict": first.verdict}
            | {"robust": "" if first.verdict == "undecided" else robust_cell(first.holds_for(second))}
            | (second.gap.columns("second_strategy") if second else {})
            | {"deals": first.gap.deals}
            for first, second in results
        ]
    )
    by_seat = pl.concat(with_table_cells(one.table, one.trial) for pair in results for one in pair if one)
    uneven = [pair for pair in results if pair[0].verdict == "imbalanced"]
    findings = [_finding(first, second, first.trial is main) for first, second in uneven]
    if len(results) > 1 or not uneven:
        is_open = any(first.verdict == "undecided" for first, _ in results)
        command = follow_up.with_more_games(main) if is_open else ""
        findings.insert(0, Finding(_verdict(results, title), 2.9, command))
    # The widest proven gap, or else the one that could be widest.
    shown = max((first for first, _ in uneven or results), key=lambda one: one.gap.low or one.gap.high)
    where = f", {at_counts([shown.trial.seats])}" * (len(results) > 1)

    def draw(ax: style.Axes) -> None:
        rows = by_seat.filter(pl.col("strategy") == by_seat["strategy"][0])
        rows = rows.with_columns(table=pl.format("{} players", "players"))
        style.curves(ax, rows, main.game.seat_column, "win_edge", by="table", spec=".0%", reference=0)
        ax.set(xlabel=title.capitalize(), ylabel="Win rate less an even share")

    note = (
        "The intervals hold for all pairs of seats and player counts at once. "
        "Balanced is within 1 percentage point."
    )
    formats = {"widest_gap": ".1%", "second_strategy": ".1%"}
    brief = gaps.select("players", "^widest_gap.*$", "verdict", *["robust"] * any(gaps["robust"]))
    return Section(
        main.game.name,
        "Is it fair?",
        audit_basis(tables),
        findings=findings,
        tables=[
            Table("seat_balance", f"The widest gap in win rate by {title}", gaps, note, formats, brief),
            Table("seat_win_rates", f"Win rate and score by {title}", by_seat, BALANCE_NOTE, BALANCE_FORMATS),
        ],
        plots=[Plot("seat_balance", f"Each {title}'s advantage", f"Curves. {findings[0].text}", draw)],
        verdicts=[seat_verdict(shown.trial, shown.gap, shown.table, where)],
    )


def _finding(first: _Seats, second: _Seats | None, is_main: bool) -> Finding:
    sentence = seat_gap_sentence(first.trial, first.gap, first.table)
    text = f"At {at_counts([first.trial.seats])}, {sentence[0].lower()}{sentence[1:]}"
    finding = gap_finding(first.trial, "seat_gap", first.gap, text, is_main)
    mark = robust_mark(
        second.trial if second else None, first.holds_for(second), second.gap_text if second else ""
    )
    return replace(finding, text=f"{finding.text} {mark}")


def _seats(trial: StoredTrial, level: float) -> _Seats:
    gap = estimate_measures(trial, ["seat_gap"], level)["seat_gap"]
    return _Seats(trial, gap, balance_of(trial, trial.game.seat_column))


def _verdict(results: list[tuple[_Seats, _Seats | None]], title: str) -> str:
    sentences = []
    for outcome in ("imbalanced", "balanced", "undecided"):
        group = [(first, second) for first, second in results if first.verdict == outcome]
        if not group:
            continue
        where = at_counts([first.trial.seats for first, _ in group])
        widest = max((first for first, _ in group), key=lambda seats: seats.gap.value)
        if outcome == "undecided":
            bound = wording.points(max(first.gap.high for first, _ in group), signed=False)
            sentences.append(
                f"At {where} no {title} is clearly ahead, and any gap is at most {bound}; "
                "it takes more games to call that balanced."
            )
            continue
        second = group[0][1]
        mark = robust_mark(
            second.trial if second else None, all(first.holds_for(other) for first, other in group)
        )
        says = "matters" if outcome == "imbalanced" else "makes no difference that matters"
        sentences.append(
            f"At {where} the {title} {says}: the widest gap in win rate is {widest.gap_text}. {mark}"
        )
    return " ".join(sentences)
