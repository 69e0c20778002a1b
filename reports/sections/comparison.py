"""What a change of rules does to every headline measure."""

from collections.abc import Iterator, Sequence

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..experiments.changes import (
    VERDICT_NOTE,
    Change,
    frame_of,
    judge,
    largest_first,
    most_telling,
    one_tagged,
    shared_headlines,
    still_undecided,
    tagged,
    titles_of,
)
from ..experiments.robustness import paired_basis, robust_mark
from ..experiments.unused import Use
from ..experiments.variants import value_text
from ..measures import Comparison, compare_measures, same_games, same_rows, sides_of
from ..measures.named import RELATIVE_MARGIN
from ..statistics import SCORE_MARGIN, SHARE_MARGIN, winner_changes

_MOST_NAMED = 3


def comparison_section(stored: StoredRun) -> Section:
    """Side B less side A, for the trials that `compare` stored."""
    a, b = (tagged(stored, side=side, opinion=1)[0] for side in "AB")
    second_a, second_b = (one_tagged(stored, side=side, opinion=2) for side in "AB")
    names = list(dict.fromkeys([*stored.notes.get("measures", ()), *shared_headlines([a, b])]))
    firsts = compare_measures(a, b, names)
    seconds = compare_measures(second_a, second_b, names) if second_a and second_b else {}
    changes = judge([(first, seconds.get(name)) for name, first in firsts.items() if first.change.known])
    differences, both_changed = _differences(a, b), stored.notes.get("both_changed", False)

    methods: list[str] = []
    use = Use.of([a, b], [key for key, _, _ in differences], stored.notes.get("changed_cards", ()))
    if same_games(a, b) and use.all_same:
        findings = [Finding("A and B are the same rules, so every difference is exactly zero.", 3)]
        verdicts = [Verdict("The change", "The same rules", "0 settings", detail="differ between A and B")]
    elif use.is_idle(has_moved=bool(largest_first(changes))):
        findings, verdicts = [use.finding(_action(differences))], [use.verdict()]
        if second_a and second_b and not same_rows(second_a, second_b):
            findings.append(Finding(f"It does change games of {second_a.strategies[0]}: see the table.", 2.5))
    else:
        findings = [_summary(a, _action(differences), changes, second_a), *use.doubts()]
        findings += [Finding(_sentence(change, second_a), 2.5) for change in largest_first(changes)]
        if sides_of(a).has_winners:
            methods.append(_winners_sentence(a, b, tagged(stored, side="dice")[0]))
        verdicts = [
            change.at_a_glance(_direction(change).capitalize(), _from_to(change))
            for change in most_telling(changes)
        ]
    settings = pl.DataFrame(differences, schema=dict.fromkeys(("setting", "A", "B"), pl.String), orient="row")
    return Section(
        a.game.name,
        "What does the change from A to B do?",
        paired_basis(a, "a side", second_a),
        findings=findings,
        tables=[_table(changes), Table("changed_settings", "Where A and B differ", settings)],
        plots=list(_plots(changes, a, second_a)),
        assumptions=["Two sets of rules were given, so --set changed both."] * both_changed,
        verdicts=verdicts,
        methods=methods,
    )


def _differences(a: StoredTrial, b: StoredTrial) -> list[tuple[str, str, str]]:
    old, new = ({one.key: value_text(one.value) for one in t.settings} for t in (a, b))
    rows = [(key, old.get(key, "none"), new.get(key, "none")) for key in old | new]
    return [row for row in rows if row[1] != row[2]]


def _action(differences: list[tuple[str, str, str]]) -> str:
    named = wording.listed(f"{wording.readable(key)} from {old} to {new}" for key, old, new in differences)
    return f"Changing {named if 0 < len(differences) <= _MOST_NAMED else f'{len(differences)} settings'}"


def _summary(a: StoredTrial, action: str, changes: Sequence[Change], second: StoredTrial | None) -> Finding:
    undecided = still_undecided(changes)
    command = follow_up.with_more_games(a) if undecided else ""
    if moved := titles_of(changes, "changed"):
        return Finding(f"{action} moves {moved}.{undecided}", 3, command)
    if undecided:
        return Finding(f"{action} has no clear effect.{undecided}", 3, command)
    mark = robust_mark(second, all(change.holds for change in changes))
    return Finding(f"{action} moves no headline measure by enough to matter. {mark}", 3)


def _direction(change: Change) -> str:
    return "rises" if change.first.change.value > 0 else "falls"


def _from_to(change: Change) -> str:
    found = change.first
    before, after = (wording.number(side.value, found.measure.spec) for side in (found.before, found.after))
    return f"from {before} to {after}"


def _sentence(change: Change, second: StoredTrial | None) -> str:
    text = f"The {change.first.measure.title} {_direction(change)} {_from_to(change)}: {change.first.words}."
    return wording.sentences(text, change.caution, change.mark(second))


def _winners_sentence(a: StoredTrial, b: StoredTrial, other_dice: StoredTrial) -> str:
    by_rules, by_dice = (
        winner_changes(a.table("players"), other.table("players")) for other in (b, other_dice)
    )
    what = "result" if sides_of(a).together else "winner"
    text = f"The {what} changes in {wording.percent(*by_rules.with_ends)} of games."
    if by_dice.value > 0:
        share = wording.percent(*by_dice.with_ends)
        text += f" Rolling only the strategies' dice again changes it in {share}."
    return text


def _table(changes: Sequence[Change]) -> Table:
    rows, brief = [], []
    for change in changes:
        found, measure = change.first, change.first.measure
        rows.append(
            {"measure": measure.name, "unit": measure.unit_cell}
            | found.before.columns("a")
            | found.after.columns("b")
            | found.change.columns("difference")
            | {"p_value": change.p_value, "verdict": change.outcome, "robust": change.robust}
            | (change.second.change.columns("second_strategy") if change.second else {})
            | {"may_be_small": bool(change.caution), "deals": found.change.deals}
        )
        brief.append(
            {
                "measure": measure.title,
                "A": wording.number(found.before.value, measure.spec),
                "B": wording.number(found.after.value, measure.spec),
                "B less A": "none" if change.outcome == "the same" else found.words,
                "verdict": change.outcome + ", maybe little" * bool(change.caution),
            }
        )
    formats = {"a": ",.3f", "b": ",.3f", "difference": "+,.3f", "second_strategy": "+,.3f", "p_value": ".3f"}
    labels = {"measure": {change.first.measure.name: change.first.measure.title for change in changes}}
    return Table(
        "comparison", "B against A", frame_of(rows), VERDICT_NOTE, formats, frame_of(brief), labels=labels
    )


def _plots(changes: Sequence[Change], first: StoredTrial, second: StoredTrial | None) -> Iterator[Plot]:
    """A plot for each kind of unit, so that every axis means one thing."""
    unit = first.game.score_unit
    kinds = [
        ("comparison", ("score",), "scores", f"B less A ({unit})", SCORE_MARGIN),
        ("comparison_shares", ("share",), "shares", "B less A (percentage points)", 100 * SHARE_MARGIN),
        (
            "comparison_others",
            ("seconds", "number"),
            "other measures",
            "B less A (% of A)",
            100 * RELATIVE_MARGIN,
        ),
    ]
    for name, units, noun, label, margin in kinds:
        chosen = [change for change in changes if change.first.measure.unit in units]
        rows = [
            _plotted(found, trial, margin)
            for change in chosen
            for found, trial in ((change.first, first), (change.second, second))
            if found and trial and found.margin
        ]
        if not rows:
            continue

        def draw(
            ax: style.Axes, rows: list[dict[str, object]] = rows, label: str = label, margin: float = margin
        ) -> None:
            style.dots(ax, frame_of(rows), "measure", "change", by="table", reference=0, margin=margin)
            ax.set_xlabel(f"{label}; shaded: too small to matter")

        alt = "; ".join(f"{one.first.measure.title} {one.first.words}" for one in chosen)
        yield Plot(
            name,
            f"What the change does to {noun}",
            f"A dot plot: {alt}.",
            draw,
            (7.5, 1.8 + 0.45 * len(chosen)),
            headline=bool(largest_first(chosen)),
        )


def _plotted(found: Comparison, trial: StoredTrial, margin: float) -> dict[str, object]:
    cells = found.change.scaled(margin / found.margin).columns("change")
    return {"measure": found.measure.title, "table": wording.lineup(trial.strategies), **cells}
