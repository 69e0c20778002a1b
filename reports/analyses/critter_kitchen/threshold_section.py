"""Scoring-threshold sensitivity, in words, a table and a plot."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

import polars as pl

from ....sim.runs import StoredRun, StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table, Verdict
from ...content.follow_up import follow_up, with_more_games
from ...experiments.changes import Change, frame_of, judge
from ...statistics import SCORE_MARGIN, Estimate, may_be_small
from ...statistics.rivals import paired_rivals
from .other_players import second_trial, variant_trial
from .seats import basis
from .second_opinions import Check
from .threshold_effects import MEASURES, Effect, effects_of
from .threshold_moves import PLATE_THRESHOLDS, STEPS, Move, moves_of, threshold_names

_MOST_RIVALS_NAMED = 3
_METHODS = (
    "Each move was played again, by strategies that know the new threshold, and is compared with the main "
    f"run on the same deals. It has changed mean stars if that is evident after Holm's correction and past "
    f"{SCORE_MARGIN} stars. A threshold matters if one of its moves has.",
    "The move that changes a figure most is compared with each other move, deal by deal, with a correction "
    "for the number of pairs. Those that it cannot be told from are named.",
    "The plates near a threshold are counted in the whole main run.",
    "Rescored is the change if the old plates and menus were only scored anew, so that nobody adapts. It "
    "leaves out a card's bonus for a whole cooking. Adapting is the replayed change less that. Won back is "
    "its share of the rescored loss, where that loss is clear and the share's interval within 0 to 100%.",
)
_NOTE = (
    "The verdict is about mean stars. One different pick sends a game down another path, so even a harmless "
    "move changes many winners, as other dice for the strategies do."
)
_HEADINGS = {
    "score_change": "Mean stars",
    "score_spread_change": "Spread of stars",
    "margin_change": "Winning margin",
    "unscored_plates_change": "Plates without a star",
    "one_star_plates_change": "Lowest-tier plates",
    "two_star_plates_change": "Middle-tier plates",
    "four_star_plates_change": "Top-tier plates",
    "winner_changes": "Another winner",
    "winner_changes_by_dice": "The same by dice alone",
    "rescored_change": "Rescored",
    "adapting_gain": "Adapting",
}


class Sensitivity:
    """The judged effects of every move that was played, for the main players and for the second."""

    def __init__(self, stored: StoredRun, main: StoredTrial, other_dice: StoredTrial) -> None:
        self.main, self.second = main, second_trial(stored)
        self.names = threshold_names(main.rules)
        played = {move: variant_trial(stored, move.variant) for move in moves_of(main.rules)}
        self.moves = [move for move, trial in played.items() if trial]
        self.effects = effects_of(main, _present([*played.items(), (None, other_dice)]))
        tried = _present((move, second_trial(stored, move)) for move in self.moves)
        again = effects_of(self.second, tried) if self.second and tried else {}
        pairs = {
            (move, name): (
                self.effects[move].comparisons[name],
                again[move].comparisons[name] if move in again else None,
            )
            for move in self.moves
            for name in MEASURES
        }
        self.changes = dict(zip(pairs, judge(list(pairs.values())), strict=True))

    def stars(self, move: Move) -> Change:
        return self.changes[move, "score"]

    def moving(self, move: Move) -> str:
        return f"the {self.names[move.threshold]} from {move.current} to {move.value}"

    def largest(self, name: str) -> tuple[Move, list[Move]] | None:
        """The move that is shown to change this measure most, and those that it cannot be told from."""
        shown = [move for move in self.moves if self.changes[move, name].outcome == "changed"]
        if not shown:
            return None
        top = max(shown, key=lambda move: self.changes[move, name].size)
        changes = {move: self.effects[move].changes[name] for move in self.moves}
        return top, paired_rivals(changes, top, by_size=True)

    @cached_property
    def telling(self) -> list[Move]:
        """For each threshold its largest change in stars, of those that were tried twice. Largest first."""
        moves = [move for move in self.moves if self.stars(move).second or not self.second]
        moves.sort(key=lambda move: (self.stars(move).outcome != "changed", -self.stars(move).size))
        thresholds = dict.fromkeys(move.threshold for move in moves)
        return [next(move for move in moves if move.threshold == each) for each in thresholds]

    def outcome(self, threshold: str) -> str:
        """`changed` if any of its moves has changed mean stars, and `unchanged` if all have not."""
        outcomes = {self.stars(move).outcome for move in self.moves if move.threshold == threshold}
        return next(each for each in ("changed", "undecided", "unchanged") if each in outcomes)

    def checks(self) -> Iterator[Check]:
        """Whether each threshold matters, or does not, for the second strategy too."""
        for move in self.telling:
            change = self.stars(move)
            if change.second and change.holds is not None and change.outcome == self.outcome(move.threshold):
                name = self.names[move.threshold]
                claim = f"The {name} {'matters' if change.outcome == 'changed' else 'hardly matters'}"
                measured = f"stars, moved from {move.current} to {move.value}"
                yield Check(f"the {name}", claim, change.second.change, measured, change.holds)

    def sweep(self, threshold: str) -> str:
        values = [
            end for move in self.moves if move.threshold == threshold for end in (move.current, move.value)
        ]
        vary = f"thresholds.{threshold}={min(values)}..{max(values)}"
        return follow_up(self.main, "sweep", "--vary", vary)


def _present(trials: Iterable[tuple[Move | None, StoredTrial | None]]) -> dict[Move | None, StoredTrial]:
    return {move: trial for move, trial in trials if trial}


def threshold_section(found: Sensitivity, other_dice: StoredTrial, near: Mapping[str, str]) -> Section:
    """What moving each threshold does. `near` says of each tier how many plates lie close to it."""
    table = frame_of([_row(found, move) for move in found.moves])
    headline, verdict, answer = _headline(found)
    findings = [headline, *_each_threshold(found), *_adapting(found, near), *_closeness(found)]
    title = "Change in mean stars when a threshold moves"
    labels = {"threshold": {key: wording.capitalised(name) for key, name in found.names.items()}}
    sensitivity = Table(
        "threshold_sensitivity",
        title,
        table,
        _NOTE,
        _formats(found),
        _brief(table),
        brief_is_whole=True,
        headings=_HEADINGS,
        labels=labels,
    )
    alt, draw = f"A line for each threshold. {headline.text}", partial(_draw, table, found.names)
    return Section(
        found.main.game.name,
        "What if a scoring threshold moves?",
        basis(other_dice, "for each move, on the same deals"),
        findings,
        [sensitivity],
        [Plot("threshold_sensitivity", answer or title, alt, draw, headline=True)],
        _left_out(found),
        [verdict],
        _METHODS,
    )


def _row(found: Sensitivity, move: Move) -> dict[str, Any]:
    effect: Effect = found.effects[move]
    dice, stars = found.effects[None], found.stars(move)
    row: dict[str, Any] = {"threshold": move.threshold, "move": move.step, "value": move.value}
    for name in MEASURES:
        row |= effect.comparisons[name].change.columns(f"{name}_change")
    row |= effect.winner_changes.columns("winner_changes")
    row |= (dice.winner_changes if dice.differs else Estimate()).columns("winner_changes_by_dice")
    row |= effect.rescored.columns("rescored_change") | effect.adapting.columns("adapting_gain")
    row |= effect.won_back.columns("won_back")
    judged = {"verdict": stars.outcome, "may_be_within_margin": _may_be_small(stars), "robust": stars.robust}
    return row | judged | {"deals": effect.winner_changes.deals}


def _formats(found: Sensitivity) -> dict[str, str]:
    comparisons = found.effects[None].comparisons
    formats = {f"{name}_change": f"+{each.measure.spec}" for name, each in comparisons.items()}
    formats |= dict.fromkeys(("rescored_change", "adapting_gain", *(f"by {s:+d}" for s in STEPS)), "+.2f")
    formats |= dict.fromkeys(("winner_changes", "winner_changes_by_dice"), ".1%")
    return formats | {"move": "+d", "won_back": ".0%"}


def _brief(table: pl.DataFrame) -> pl.DataFrame:
    """A row for each threshold and a column for each step."""
    cells = {
        f"by {step:+d}{end}": pl.col(f"score_change{end}").filter(pl.col("move") == step).first()
        for step in STEPS
        for end in ("", "_low", "_high")
    }
    now = (pl.col("value") - pl.col("move")).first()
    return table.group_by("threshold", maintain_order=True).agg(now=now, **cells)


def _may_be_small(change: Change) -> bool:
    """Whether it has changed, and yet its interval reaches inside the margin."""
    return change.outcome == "changed" and may_be_small(change.first.change, change.first.margin)


def _by(change: Change) -> str:
    small = f", which may be within the margin of {SCORE_MARGIN}" * _may_be_small(change)
    return f"by {change.first.words}{small}"


def _most(found: Sensitivity, name: str, words: str, top: Move, rivals: list[Move]) -> str:
    by = _by(found.changes[top, name])
    if not rivals:
        return f"Moving {found.moving(top)} changes {words} most: {by}."
    named = [found.moving(move) for move in rivals[:_MOST_RIVALS_NAMED]]
    if more := len(rivals) - len(named):
        named.append(wording.counted(more, "other move"))
    return (
        f"Moving {found.moving(top)} changes {words} {by}. These games cannot tell that from moving "
        f"{wording.listed(named, 'or')}."
    )


def _headline(found: Sensitivity) -> tuple[Finding, Verdict, str]:
    """The main finding, the verdict, and the answer as a title if there is a clear one."""
    if largest := found.largest("score"):
        top, rivals = largest
        change, name = found.stars(top), found.names[top.threshold]
        mark = f" {change.mark(found.second)}" if change.second else ""
        finding = Finding(
            _most(found, "score", "mean stars", top, rivals) + mark, 2.8, found.sweep(top.threshold)
        )
        is_clear = all(move.threshold == top.threshold for move in rivals)
        size = change.first.change
        detail = f"{wording.span(size.low, size.high, '+.2f')}, " + (
            f"moved from {top.current} to {top.value}" if is_clear else found.moving(top)
        )
        detail += "; may be within the margin" * _may_be_small(change)
        answer = wording.capitalised(name) if is_clear else "No clear leader"
        verdict = Verdict("Key threshold", answer, f"{size.value:+.2f} stars a player", "info", detail)
        return finding, verdict, f"The {name} matters most" * is_clear
    reach = max(
        (max(-each.low, each.high) for each in (found.stars(m).first.change for m in found.moves)), default=0
    )
    figure = f"at most {reach:.2f} stars" if wording.is_defined(reach) else "too few games"
    detail = f"for a move by up to {max(STEPS)}"
    if all(found.stars(move).outcome == "unchanged" for move in found.moves):
        text = f"No threshold, moved by up to {max(STEPS)}, changes mean stars by more than {SCORE_MARGIN}."
        return Finding(text, 2.8), Verdict("Thresholds", "Hardly matter", figure, "info", detail), ""
    text = "It is undecided whether moving a threshold changes mean stars. More games would tell."
    finding = Finding(text, 2.3, with_more_games(found.main))
    return finding, Verdict("Thresholds", "Undecided", figure, "undecided", detail), ""


def _each_threshold(found: Sensitivity) -> Iterator[Finding]:
    """Which of them matter. The headline has said it of its own."""
    top = found.largest("score")
    for move in found.telling if top else ():
        change, name, outcome = found.stars(move), found.names[move.threshold], found.outcome(move.threshold)
        mark = f" {change.mark(found.second)}" if change.second and change.outcome == outcome else ""
        if top and move.threshold == top[0].threshold:
            continue
        if outcome == "changed":
            shown = (one for one in (move, *found.moves) if one.threshold == move.threshold)
            move = next(one for one in shown if found.stars(one).outcome == "changed")
            text = f"Moving {found.moving(move)} changes mean stars {_by(found.stars(move))}.{mark}"
            yield Finding(text, 1.9, found.sweep(move.threshold))
        elif outcome == "unchanged":
            text = f"Moving the {name} by up to {max(STEPS)} changes mean stars by less than {SCORE_MARGIN}."
            yield Finding(text + mark, 1.8)
        else:
            yield Finding(f"Whether the {name} matters is undecided.", 1.7, found.sweep(move.threshold))


def _adapting(found: Sensitivity, near: Mapping[str, str]) -> Iterator[Finding]:
    """For each tier: the plates near its threshold, and what is left of a rise once players adapt."""
    for threshold in reversed(PLATE_THRESHOLDS):
        rises = [move for move in found.moves if move.threshold == threshold and move.step > 0]
        text = near[threshold]
        if rises and (effect := found.effects[rises[-1]]).rescored.high < 0:
            rescored = wording.with_interval(*effect.rescored.scaled(-1).with_ends, unit="stars")
            text += f" At {rises[-1].value}, a player who cooked as before would lose {rescored}"
            if effect.won_back.known:
                text += f"; adapting wins back {wording.with_interval(*effect.won_back.with_ends, '.0%')}."
            else:
                text += f"; adapting is worth {wording.with_interval(*effect.adapting.with_ends, '+.2f')}."
        yield Finding(text, 2.4 if threshold == PLATE_THRESHOLDS[-1] else 1.6)


def _closeness(found: Sensitivity) -> Iterator[Finding]:
    for name, words in (("score_spread", "the spread of stars"), ("margin", "the winning margin")):
        if largest := found.largest(name):
            yield Finding(_most(found, name, words, *largest), 1)
        elif all(found.changes[move, name].outcome == "unchanged" for move in found.moves):
            yield Finding(f"No move changes {words} by more than {SCORE_MARGIN} stars.", 1)


def _left_out(found: Sensitivity) -> list[str]:
    moves = [move for move in moves_of(found.main.rules) if move not in found.moves]
    names = wording.listed(f"the {found.names[move.threshold]} at {move.value}" for move in moves)
    reason = "The thresholds must rise and stay within their limits"
    return [f"{reason}, so threshold sensitivity leaves out {names}."] if moves else []


def _draw(table: pl.DataFrame, names: Mapping[str, str], ax: style.Axes) -> None:
    now = pl.col("value") - pl.col("move")
    short = {key: name.removesuffix(" threshold").replace(" track's", "") for key, name in names.items()}
    setting = pl.format("{} ({})", pl.col("threshold").replace_strict(short), now)
    moved = table.select("move", "^score_change.*$", setting=setting)
    unmoved = moved.unique("setting", maintain_order=True).with_columns(
        pl.col("move") * 0, pl.col("^score_change.*$").fill_null(0) * 0
    )
    style.curves(ax, pl.concat([unmoved, moved]), "move", "score_change", by="setting", reference=0)
    ax.set_xticks([*STEPS, 0], [*(f"{step:+d}" for step in STEPS), "now"])
    ax.set(xlabel="Threshold moved by", ylabel="Change in a player's stars")
