"""Closeness, comebacks and lead changes at every player count."""

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..experiments.robustness import robust_mark
from ..measures import estimate_measures, measures_of, sides_of
from ..measures.general import positions
from ..statistics import Estimate, derived, estimate_table, share
from .audited import at_counts, audit_basis, audited_tables, measures_by_table, with_table_cells
from .seats import even_share

_MEASURES = ("score", "margin", "tie_break_share", "lead_changes", "leader_holds", "comeback")
#: These say how close it was only where the score decides.
_BY_SCORE = ("margin", "tie_break_share")
_MOST_POINTS = 15
_STAGES = 5


def closeness_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """How games end and, where the game has scoring points, how they get there. None without a race."""
    if sides_of(main).together or not sides_of(main).has_scores:
        return None
    tables, measures = (
        [pair for pair in audited_tables(stored) if not sides_of(pair[0]).together],
        measures_of(main),
    )
    trials = [trial for pair in tables for trial in pair if trial]
    found = {trial.variant: estimate_measures(trial, _MEASURES) for trial in trials}
    wanted = [name for name in _MEASURES if name not in _BY_SCORE or measures[name].headline]
    names = [name for name in wanted if any(each[name].known for each in found.values())]
    table = measures_by_table({trial: found[trial.variant] for trial in trials}, names)
    second = next(other for first, other in tables if first.variant is None)
    findings = _findings(main, found[None], second, found[second.variant] if second else {})
    drawn = measures["margin" if "margin" in names else "score"]

    def draw(ax: style.Axes) -> None:
        style.dots(ax, table, "players", drawn.name, by="strategy", spec=drawn.spec)
        ax.set(xlabel=drawn.axis_label.capitalize(), ylabel="Players")

    shown = [name for name in ("margin", "tie_break_share", "comeback") if name in names]
    first_rows = table.filter(pl.Series([trial.tags["opinion"] == 1 for trial in trials]))
    brief = first_rows.select("players", *(column for name in shown for column in Estimate().columns(name)))
    note = " ".join(
        f"{wording.capitalised(wording.readable(name))}: {measures[name].description}." for name in names
    )
    comebacks = _comebacks(trials, main)
    return Section(
        main.game.name,
        "Is it close?",
        audit_basis(tables),
        findings=findings,
        tables=[
            Table(
                "closeness", "Closeness", table, note, {name: measures[name].spec for name in names}, brief
            ),
            *(comebacks[:1] if comebacks else ()),
        ],
        plots=[
            Plot("closeness", f"The {drawn.title} by player count", f"A dot plot. {findings[0].text}", draw),
            *(comebacks[1:] if comebacks else ()),
        ],
        verdicts=_verdicts(main, found[None]),
    )


def _verdicts(main: StoredTrial, found: dict[str, Estimate]) -> list[Verdict]:
    measures, comeback = measures_of(main), found["comeback"]
    verdicts = []
    if measures["margin"].headline and found["margin"].known:
        score, of = abs(found["score"].value), "the winner's mean lead"
        answer = (
            f"{found['margin'].value / score:.0%} of mean score"
            if score > found["margin"].value
            else "On average"
        )
        verdicts.append(measures["margin"].verdict("Winning margin", answer, found["margin"], of=of))
    if comeback.known:
        answer = (
            f"1 in {1 / comeback.value:,.0f}"
            if 0 < comeback.value <= 0.5
            else "Common"
            if comeback.value
            else "Never seen"
        )
        verdicts.append(
            measures["comeback"].verdict("Comebacks", answer, comeback, of="last at midway, and wins")
        )
    return verdicts


def _findings(
    main: StoredTrial, found: dict[str, Estimate], second: StoredTrial | None, again: dict[str, Estimate]
) -> list[Finding]:
    measures, where = measures_of(main), at_counts([main.tags["players"]])
    says = {name: measures[name].says(estimate) for name, estimate in found.items()}

    def with_second(*names: str) -> str:
        if second is None:
            return robust_mark(None, None)
        figures = wording.listed(measures[name].amount(again[name].value) for name in names)
        return f"With {second.strategies[0]}: {figures}."

    winner = "winning team" if sides_of(main).teams else "winner"
    ending = (
        f"At {where} the {winner} leads by {says['margin']} on average, and the top score is shared in "
        f"{says['tie_break_share']} of games. {with_second('margin', 'tie_break_share')}"
    )
    if not measures["margin"].headline:
        ending = f"At {where} the mean score is {says['score']}. {with_second('score')}"
    if not found["comeback"].known:
        return [Finding(ending, 2.5)]
    course = (
        f"The leader at the midway scoring point wins {says['leader_holds']} of games, and the last player "
        f"{says['comeback']}. The lead changes {says['lead_changes']} times a game. "
        f"{with_second('leader_holds', 'comeback', 'lead_changes')}"
    )
    return [Finding(ending, 2.5), Finding(course, 2.4)]


def _comebacks(trials: list[StoredTrial], main: StoredTrial) -> tuple[Table, Plot] | None:
    """The leader's and the last player's chances at each scoring point but the end."""
    if "standings" not in main.table_names:
        return None
    # Points can be lined up only if every game has the same few. Otherwise they are put into stages.
    by_point = all(map(_has_fixed_points, trials))
    column = "scoring_point" if by_point else "percent_played"
    stage = (pl.col("point") * _STAGES / pl.col("last_point")).floor() + 0.5
    when = pl.col("point") if by_point else (stage * 100 / _STAGES).round().cast(pl.Int64)

    def before_the_end(standings: pl.LazyFrame, players: pl.LazyFrame) -> pl.LazyFrame:
        rows = positions(standings, players).filter(pl.col("point") < pl.col("last_point"))
        return rows.with_columns(when.alias(column))

    chances = {"leader_wins": share("win", pl.col("leads")), "last_wins": share("win", pl.col("trails"))}
    parts = {}
    for trial in trials:
        rows = derived(before_the_end, trial.table("standings"), trial.table("players"))
        parts[trial.variant] = with_table_cells(estimate_table(rows, chances, column), trial)
    if parts[None].is_empty():
        return None
    even = even_share(main)

    def draw(ax: style.Axes) -> None:
        long = style.stacked(
            parts[None], column, {"the leader": "leader_wins", "the last player": "last_wins"}
        )
        style.curves(ax, long, column, "value", by="series", spec=".0%", reference=even)
        ax.set(xlabel=column.replace("_", " ").capitalize(), ylabel="Goes on to win (dashed: an even share)")

    title = f"Who goes on to win, at {at_counts([main.tags['players']])}"
    note = "Where several lead or are last, each counts. Where all are level, none does."
    return (
        Table(
            "comeback", "Who goes on to win", pl.concat(parts.values()), note, dict.fromkeys(chances, ".1%")
        ),
        Plot(
            "comeback",
            title,
            "Curves of the leader's and the last player's chance as the game goes on.",
            draw,
        ),
    )


def _has_fixed_points(trial: StoredTrial) -> bool:
    points, rows = (
        trial.table("standings").select(pl.max("point"), pl.len()).collect(engine="streaming").row(0)
    )
    return bool(points) and points <= _MOST_POINTS and rows == points * trial.games * trial.seats
