"""A check as a section of a report."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from ....sim.runs import StoredTrial
from ...content import follow_up, style, wording
from ...content.document import Finding, Plot, Section, Table, Verdict
from ...measures.named import Status
from .looks import confidence_of_each, look_sizes, looks_at
from .outcomes import Outcome, Reading
from .sentences import overall, sentence

_IMPORTANCE = {"fail": 3.5, "undecided": 3, "pass": 1}
_LOOKS = {
    "pass": (style.PALETTE[0], "o"),
    "fail": (style.PALETTE[3], "X"),
    "undecided": (style.PALETTE[1], "s"),
}
_AT_A_GLANCE: dict[str, tuple[str, Status]] = {
    "pass": ("Passed", "good"),
    "fail": ("Failed", "problem"),
    "undecided": ("Undecided", "undecided"),
}
_MOST_PLOTTED, _MOST_IN_HEADLINE, _MOST_VERDICTS = 40, 6, 3


def check_section(trials: Sequence[StoredTrial], outcomes: Sequence[Outcome], budget: int) -> Section:
    """The verdict, a sentence for each limit, a table of the readings and a plot of them."""
    main = min(trials, key=lambda trial: trial.variant is not None)
    others = f"; {wording.counted(len(trials) - 1, 'other table')}, as each limit says" * (len(trials) > 1)
    findings = [Finding(overall(outcomes), 4)]
    findings += [
        Finding(sentence(outcome), _IMPORTANCE[outcome.verdict], _command(outcome, trials, budget))
        for outcome in outcomes
    ]
    worst_first = sorted(outcomes, key=lambda outcome: -_IMPORTANCE[outcome.verdict])
    rows = [(outcome, reading) for outcome in worst_first for reading in outcome.worst_first][:_MOST_PLOTTED]
    plot = Plot(
        "limits",
        "Where each measure lies against its limit",
        f"A dot and an interval for each measure, over the range that is allowed. {overall(outcomes)}",
        partial(_draw, rows),
        (7.5, 1.7 + 0.45 * len(rows)),
        headline=len(rows) <= _MOST_IN_HEADLINE,
    )
    or_more = " or more" * any(outcome.is_open for outcome in outcomes)
    method = (
        f"Each interval is drawn at {confidence_of_each(outcomes, budget):.3%}{or_more}, so that all hold "
        f"together at 95%. {_budget(outcomes, budget)}"
    )
    return Section(
        main.game.name,
        "Limits",
        wording.basis(main) + others,
        findings,
        [_table(worst_first)],
        [plot],
        verdicts=_verdicts(worst_first),
        methods=[method],
    )


def _budget(outcomes: Sequence[Outcome], budget: int) -> str:
    def allowed(looks: list[int]) -> str:
        return f"{wording.counted(looks[-1], 'game')}, in {wording.counted(len(looks), 'look')}"

    text = f"The budget was {allowed(look_sizes(budget))}"
    capped = [outcome for outcome in outcomes if outcome.most_games and outcome.most_games <= budget]
    if len(capped) == len(outcomes):
        return f"{text}: drift is read on the baseline's deals, and it has no more."
    if capped and capped[0].most_games != budget:
        return f"{text}. For drift it was the baseline's {allowed(looks_at(capped[0], budget))}."
    return f"{text}."


def _verdicts(worst_first: Sequence[Outcome]) -> list[Verdict]:
    """The whole check, then the limits that did worst."""
    answer, status = _AT_A_GLANCE[worst_first[0].verdict]
    passed = sum(outcome.verdict == "pass" for outcome in worst_first)
    figure = f"{passed} of {wording.counted(len(worst_first), 'limit')}"
    verdicts = [Verdict("The check", answer, figure, status, "shown to hold")]
    for outcome in worst_first[:_MOST_VERDICTS]:
        reading, (answer, status) = outcome.deciding[0], _AT_A_GLANCE[outcome.verdict]
        label = outcome.label_of(reading.measure.replace("_", " ").replace(".", ": ", 1))
        detail = f"{outcome.interval_of(reading)}; allowed: {outcome.allowed}"
        subject = outcome.name or wording.capitalised(label)
        verdicts.append(Verdict(subject, answer, outcome.value_of(reading), status, detail))
    return verdicts


def _command(outcome: Outcome, trials: Sequence[StoredTrial], budget: int) -> str:
    """For a failure, the full report of its table."""
    trial = next(trial for trial in trials if (trial.variant or "") == outcome.table)
    if outcome.verdict == "fail":
        changes = [word for change in outcome.changes for word in ("--set", change)]
        command = "cards" if outcome.measure.startswith("taken.") else "run"
        return follow_up.follow_up(trial, command, *changes)
    could_use_more = outcome.most_games is None or outcome.most_games > budget
    return (
        follow_up.with_more_games(trial, budget) if outcome.verdict == "undecided" and could_use_more else ""
    )


def _short_label(outcome: Outcome, reading: Reading, outcomes: Sequence[Outcome]) -> str:
    """The measure, with its table only if it is also read at another."""
    tables = {each.table for each in outcomes for other in each.readings if other.measure == reading.measure}
    return outcome.label_of(reading.measure, with_table=len(tables) > 1)


def _table(outcomes: Sequence[Outcome]) -> Table:
    rows = [
        {
            "measure": _short_label(outcome, reading, outcomes),
            "verdict": outcome.verdict_on(reading),
            "found": outcome.found(reading),
            "allowed": outcome.allowed,
            "games": reading.games,
            "limit": outcome.label,
            "played_with": outcome.table,
            "strategies": wording.lineup(outcome.strategies),
            "value": reading.value,
            "value_low": reading.low,
            "value_high": reading.high,
            "min": outcome.lowest,
            "max": outcome.highest,
        }
        for outcome in outcomes
        for reading in outcome.worst_first
    ]
    figures = dict.fromkeys(["value", "value_low", "value_high", "min", "max"], pl.Float64)
    deciding = [(outcome, outcome.deciding[0]) for outcome in outcomes]
    brief = [
        (_short_label(outcome, reading, outcomes), outcome.verdict, outcome.found(reading), outcome.allowed)
        for outcome, reading in deciding
    ]
    return Table(
        "limits",
        "Each limit and what was found",
        pl.DataFrame(rows, schema_overrides=figures),
        "A limit passes when its whole interval is allowed, and fails when none of it is.",
        dict.fromkeys(figures, ",.4g"),
        pl.DataFrame(brief, schema=["measure", "verdict", "found", "allowed"], orient="row"),
    )


def _draw(rows: Sequence[tuple[Outcome, Reading]], ax: style.Axes) -> None:
    """Measures have different units, so each limit has its own scale."""
    drawn = {}
    for row, (outcome, reading) in enumerate(rows):
        figures = [outcome.lowest, outcome.highest, reading.value, reading.low, reading.high]
        ends = [end for each in outcome.readings for end in (each.low, each.high)]
        known = [figure for figure in [*figures, *ends] if figure is not None]
        start, reach = min(known), max(known) - min(known) or 1
        lowest, highest, value, low, high = (None if x is None else (x - start) / reach for x in figures)
        left, right = -0.15 if lowest is None else lowest, 1.15 if highest is None else highest
        drawn["allowed"] = ax.barh(row, right - left, 0.36, left, color=style.GRID)[0]
        for place, bound in [(lowest, outcome.lowest), (highest, outcome.highest)]:
            if place is not None:
                ax.text(place, row - 0.21, outcome.figure(bound), ha="center", va="bottom", size=8)
        verdict = outcome.verdict_on(reading)
        colour, marker = _LOOKS[verdict]
        if low is not None and high is not None:
            ax.plot([low, high], [row, row], color=colour)
        if value is not None:
            (drawn[verdict],) = ax.plot(value, row, marker, color=colour)
    outcomes = [outcome for outcome, _ in rows]
    names = [_short_label(outcome, reading, outcomes) for outcome, reading in rows]
    ax.set_yticks(range(len(rows)), style.labels(name.replace("_", " ") for name in names), size=9)
    ax.set(xlim=(-0.15, 1.15), ylim=(len(rows) - 0.5, -0.7), xticks=[], ylabel="Measure")
    ax.set_xlabel("Value and interval (each limit has its own scale)")
    style.legend(ax, drawn)
