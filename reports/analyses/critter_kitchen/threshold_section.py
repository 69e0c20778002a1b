"""Scoring-threshold sensitivity, in words, a table and a plot."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import polars as pl

from ....sim.critter_kitchen.settings import Rules
from ....sim.runs import StoredRun, StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import Change, frame_of, judge
from ...statistics import SCORE_MARGIN, Estimate
from .seats import basis
from .threshold_effects import MEASURES, Effect, effects_of
from .threshold_moves import OTHER_DICE, STEPS, Move, moves_of

#: For each move, its judged change in each measure.
Changes = Mapping[Move, Mapping[str, Change]]

_TIER_OF = {"one_star": "one_star_plates", "two_stars": "two_star_plates", "four_stars": "four_star_plates"}
_NOTE = (
    "Each row was played again, by strategies that know the new threshold, and is compared with the main run "
    "on the same deals. The last column of figures is the share of games that another seat wins when the "
    "rules stay and only the strategies' dice change. A verdict is about mean stars, after Holm's correction."
)


def threshold_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """What moving each threshold does. None for a run that played no variants."""
    trials = {trial.variant: trial for trial in stored.trials_of(main.game.name)}
    if OTHER_DICE not in trials:
        return None
    moves = [move for move in moves_of(main.rules) if move.variant in trials]
    effects = effects_of(main, [trials[name] for name in (*(move.variant for move in moves), OTHER_DICE)])
    judged = iter(
        judge([(effects[move.variant].comparisons[name], None) for move in moves for name in MEASURES])
    )
    changes = {move: {name: next(judged) for name in MEASURES} for move in moves}
    dice = effects[OTHER_DICE]
    table = frame_of([_row(move, changes[move], effects[move.variant], dice) for move in moves])
    findings = [
        *_star_findings(changes, main.rules),
        _winner_finding({move: effects[move.variant].winner_changes for move in moves}, dice),
        *_closeness_findings(changes, main.rules),
    ]
    draw = partial(_draw, table)
    title = "Change in mean stars when a threshold moves"
    return Section(
        main.game.name,
        "What if a scoring threshold moves?",
        basis(trials[OTHER_DICE], "for each move, on the same deals"),
        findings=findings,
        tables=[Table("threshold_sensitivity", title, table, _NOTE, _formats(changes), _brief(table))],
        plots=[Plot("threshold_sensitivity", title, f"A line for each threshold. {findings[0].text}", draw)],
        assumptions=_left_out([move for move in moves_of(main.rules) if move not in changes]),
    )


def _row(move: Move, changes: Mapping[str, Change], effect: Effect, dice: Effect) -> dict[str, Any]:
    row: dict[str, Any] = {"threshold": move.threshold, "move": move.step, "value": move.value}
    for name, change in changes.items():
        row |= change.first.change.columns(f"{name}_change")
    row |= effect.winner_changes.columns("winner_changes")
    row |= (dice.winner_changes if dice.differs else Estimate()).columns("winner_changes_by_dice")
    return row | {"verdict": changes["score"].outcome, "deals": effect.winner_changes.deals}


def _formats(changes: Changes) -> dict[str, str]:
    measures = {name: change.first.measure for name, change in next(iter(changes.values())).items()}
    formats = {f"{name}_change": f"+{measure.spec}" for name, measure in measures.items()}
    formats |= {f"by {step:+d}": "+.2f" for step in STEPS}
    return formats | {"move": "+d", "winner_changes": ".1%", "winner_changes_by_dice": ".1%"}


def _brief(table: pl.DataFrame) -> pl.DataFrame:
    """A row for each threshold and a column for each step."""
    cells = {
        f"by {step:+d}{end}": pl.col(f"score_change{end}").filter(pl.col("move") == step).first()
        for step in STEPS
        for end in ("", "_low", "_high")
    }
    now = (pl.col("value") - pl.col("move")).first()
    return table.group_by("threshold", maintain_order=True).agg(now=now, **cells)


def _title(threshold: str, rules: Rules) -> str:
    stars = dict(zip(_TIER_OF, rules.cooking.tier_stars, strict=True))
    return f"the {stars[threshold]}-star threshold" if threshold in stars else "the quality track's step"


def _moving(move: Move, rules: Rules) -> str:
    return f"Moving {_title(move.threshold, rules)} from {move.current} to {move.value}"


def _largest(changes: Changes, name: str) -> Move | None:
    """The move that changes this measure most, among those that are shown to change it."""
    shown = [move for move, found in changes.items() if found[name].outcome == "changed"]
    return max(shown, key=lambda move: changes[move][name].size, default=None)


def _star_findings(changes: Changes, rules: Rules) -> Iterator[Finding]:
    def all_unchanged(threshold: str) -> bool:
        return all(
            changes[move]["score"].outcome == "unchanged" for move in changes if move.threshold == threshold
        )

    thresholds = list(dict.fromkeys(move.threshold for move in changes))
    idle = [_title(threshold, rules) for threshold in thresholds if all_unchanged(threshold)]
    if top := _largest(changes, "score"):
        yield Finding(
            f"{_moving(top, rules)} changes mean stars most: by {changes[top]['score'].first.words}.", 2.4
        )
        of_plates = {move: found for move, found in changes.items() if move.threshold in _TIER_OF}
        if tier := _largest(of_plates, "score"):
            share = changes[tier][_TIER_OF[tier.threshold]].first.words
            stars = "" if tier == top else f"mean stars by {changes[tier]['score'].first.words}, and "
            yield Finding(
                f"{_moving(tier, rules)} changes {stars}that tier's share of plates by {share}.", 2.2
            )
    elif len(idle) < len(thresholds):
        yield Finding("It is undecided whether moving a threshold changes mean stars. More games would tell.")
    if idle:
        moved = wording.listed(idle, "or")
        yield Finding(f"Moving {moved} by up to {max(STEPS)} changes mean stars by less than {SCORE_MARGIN}.")


def _winner_finding(shares: Mapping[Move, Estimate], dice: Effect) -> Finding:
    most = max(shares.values(), key=lambda found: found.value)
    text = f"Moving a threshold changes the winner in up to {wording.percent(*most.with_ends)} of games."
    if not dice.differs:
        return Finding(
            f"{text} Other dice for the strategies changed no score, so there is no share to set beside it."
        )
    by_dice = wording.percent(*dice.winner_changes.with_ends)
    return Finding(f"{text} Rolling only the strategies' dice again does so in {by_dice}.")


def _closeness_findings(changes: Changes, rules: Rules) -> Iterator[Finding]:
    for name, words in (("score_spread", "spread of stars"), ("margin", "winning margin")):
        if top := _largest(changes, name):
            yield Finding(
                f"{_moving(top, rules)} changes the {words} most: by {changes[top][name].first.words}.", 1
            )
        elif all(found[name].outcome == "unchanged" for found in changes.values()):
            yield Finding(f"No move changes the {words} by more than {SCORE_MARGIN} stars.", 1)


def _left_out(moves: list[Move]) -> list[str]:
    names = wording.listed(f"{move.threshold} = {move.value}" for move in moves)
    reason = "The thresholds must rise and stay within their limits"
    return [f"{reason}, so threshold sensitivity leaves out {names}."] if moves else []


def _draw(table: pl.DataFrame, ax: style.Axes) -> None:
    now = pl.col("value") - pl.col("move")
    moved = table.select("move", "^score_change.*$", setting=pl.format("{} = {}", "threshold", now))
    unmoved = moved.unique("setting", maintain_order=True).with_columns(
        pl.col("move") * 0, pl.col("^score_change.*$").fill_null(0) * 0
    )
    style.curves(ax, pl.concat([unmoved, moved]), "move", "score_change", by="setting", reference=0)
    ax.set_xticks([*STEPS, 0], [*(f"{step:+d}" for step in STEPS), "0"])
    ax.set(xlabel="Move of the threshold (quality)", ylabel="Change in a player's mean stars")
