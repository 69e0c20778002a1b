"""How each faction does, allowing for seat, and how it does against each other one."""

from collections.abc import Iterator

import polars as pl

from ...sim.runs import StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict, top_and_bottom
from ..experiments.changes import cells_of, frame_of
from ..experiments.robustness import robust_mark
from ..measures import NamedMeasure, common_measures, estimate_measures, sides_of
from ..measures.sides import MOST_NAMES, OTHERS, Names
from ..statistics import (
    CONFIDENCE,
    derived,
    estimate,
    estimate_in,
    estimate_table,
    rivals_of_best,
    share,
    simultaneous,
    verdict,
)

_MOST_IN_BRIEF, _MOST_NAMED = 12, 3
_TIED = "tied to its seat"
_NOTE = (
    "The intervals hold for all factions at once. The figures allow for seat: they are what a faction "
    "would get if it sat in each seat as often as the others. Its edge is that less their average."
)


def faction_section(trial: StoredTrial, second: StoredTrial | None = None) -> Section | None:
    """None for a game without factions. `second` is the same table with a second competent strategy."""
    sides = sides_of(trial)
    factions = sides.factions
    if factions is None:
        return None
    prefix = "faction_edge" if sides.has_winners else "faction_score_edge"
    measure = common_measures(trial)[f"{prefix}.*"]
    table = _edges(trial, factions, prefix)
    judged = table.filter(pl.col("verdict") != _TIED)
    findings = [_finding(trial, judged, measure, second, prefix)] if judged.height else []
    findings += _caveats(trial, factions, table)

    def draw(ax: style.Axes) -> None:
        style.dots(ax, judged, "faction", "edge", spec=measure.spec, reference=0, margin=measure.margin(0))
        what = "Win rate" if sides.has_winners else f"Score ({measure.unit_name})"
        ax.set(xlabel=f"{what} less the average (shaded: too small to matter)", ylabel="Faction")

    formats = {"win_rate": ".1%", "edge": f"+{measure.spec}"}
    title = f"{'Win rate' if sides.has_winners else 'Score'} by faction, allowing for seat"
    brief = top_and_bottom(table.drop("deals"), _MOST_IN_BRIEF)
    brief_title = f"The best and worst of {table.height} factions, allowing for seat" * (
        brief.height < table.height
    )
    tables = [Table("factions", title, table, _NOTE, formats, brief, brief_title)]
    size = 7.5, 2 + 0.25 * judged.height
    plots = [Plot("factions", title, f"A dot plot. {findings[0].text}", draw, size)] if judged.height else []
    if sides.has_winners and (matchups := _matchups(trial, factions, table["faction"].to_list())):
        tables.append(matchups[0])
        plots.append(matchups[1])
    return Section(
        trial.game.name,
        "Are the factions balanced?",
        wording.basis(trial),
        findings,
        tables,
        plots,
        verdicts=[_verdict(judged, measure)] if judged.height else [],
    )


def _edges(trial: StoredTrial, factions: Names, prefix: str) -> pl.DataFrame:
    """A row for each faction, best first."""
    measures, columns = common_measures(trial), {"edge": prefix}
    if prefix == "faction_edge":
        columns = {"win_rate": "faction_win_rate"} | columns
    wanted = [f"{start}.{name}" for start in columns.values() for name in factions.names]
    found = estimate_measures(trial, wanted, simultaneous(CONFIDENCE, len(factions.names)), measures)
    rows = []
    for name in factions.names:
        each = {key: found[f"{start}.{name}"] for key, start in columns.items()}
        edge = each["edge"]
        rows.append(
            {"faction": name}
            | cells_of(each, columns)
            | {"verdict": verdict(edge, measures[f"{prefix}.{name}"].margin(0)) if edge.known else _TIED}
            | {"deals": max(one.deals for one in each.values())}
        )
    return frame_of(rows).sort("edge", descending=True, nulls_last=True, maintain_order=True)


def _verdict(table: pl.DataFrame, measure: NamedMeasure) -> Verdict:
    uneven = table.filter(pl.col("verdict") == "imbalanced")
    rows = (uneven if uneven.height else table).sort(
        pl.col("edge").abs(), descending=True, maintain_order=True
    )
    edge, of = estimate_in(rows.row(0, named=True), "edge"), f"{rows['faction'][0]} against the average"
    if uneven.height:
        return measure.change_verdict("Factions", "Uneven", edge, "problem", of)
    if (table["verdict"] == "balanced").all():
        return measure.change_verdict("Factions", "Balanced", edge, "good", of)
    return measure.change_verdict("Factions", "Undecided", edge, "undecided", of)


def _finding(
    trial: StoredTrial, table: pl.DataFrame, measure: NamedMeasure, second: StoredTrial | None, prefix: str
) -> Finding:
    def says(row: dict[str, object]) -> str:
        return measure.says_change(estimate_in(row, "edge"))

    by_size = table.sort(pl.col("edge").abs(), descending=True, maintain_order=True)
    largest = by_size.row(0, named=True)
    uneven = by_size.filter(pl.col("verdict") == "imbalanced")
    edges = {row["faction"]: estimate_in(row, "edge") for row in table.iter_rows(named=True)}
    if uneven.is_empty():
        rivals = rivals_of_best({name: edge.size() for name, edge in edges.items()}, largest["faction"])
        ending = (
            f"the largest edge is that of {largest['faction']}, at {says(largest)}"
            f"{wording.not_told_from(rivals)}."
        )
        if (table["verdict"] == "balanced").all():
            return Finding(f"The factions are balanced, allowing for seat: {ending}", 2.3)
        text = f"No faction is clearly ahead or behind: {ending} More games would tell."
        return Finding(text, 2.3, follow_up.with_more_games(trial))
    clauses = []
    for side, rows in (
        ("ahead", uneven.filter(pl.col("edge") > 0)),
        ("behind", uneven.filter(pl.col("edge") < 0)),
    ):
        if rows.height:
            most = rows.row(0, named=True)
            who = wording.listed(rows["faction"]) if rows.height <= _MOST_NAMED else f"{rows.height} factions"
            stand = f"is {side}" if rows.height == 1 else f"are {side}, {most['faction']} the most"
            rivals = rivals_of_best(edges, most["faction"]) if rows.height > 1 else []
            clauses.append(f"{who} {stand}, at {says(most)}{wording.not_told_from(rivals)}")
    what = "win rate" if measure.unit == "share" else "score"
    text = f"Against the average {what}, and allowing for seat, {'; '.join(clauses)}."
    text = wording.sentences(text, measure.caution(edges[uneven["faction"][0]]))
    if second is not None:
        top = uneven.row(0, named=True)
        [again] = estimate_measures(second, [f"{prefix}.{top['faction']}"]).values()
        holds = verdict(again, measure.margin(0)) == "imbalanced" and again.value * top["edge"] > 0
        text += " " + robust_mark(second, holds, f"{measure.says_change(again)} for {top['faction']}")
    return Finding(text, 3.1, follow_up.to_rebalance(trial, measure.name))


def _caveats(trial: StoredTrial, factions: Names, table: pl.DataFrame) -> Iterator[Finding]:
    if estimate(trial.table("games"), share("faction_chosen")).value > 0:
        yield Finding(
            "The factions were chosen or changed in play, so this is not a random assignment: a faction's "
            "figure also shows who took it, and when. To measure the faction itself, deal it in setup().",
            2.9,
        )
    tied = table.filter(pl.col("verdict") == _TIED)["faction"].to_list()
    if tied:
        who = "Each faction" if len(tied) == table.height else wording.listed(tied)
        keep = "keeps its own seat" if len(tied) in (1, table.height) else "keep their own seats"
        text = f"{who} {keep}, so the faction's edge cannot be told from the seat's. Deal them at random."
        yield Finding("Every player had the same faction." if table.height == 1 else text, 2.5)
    if len(set(factions.wins.pools)) - len(tied) > 1:
        text = (
            "Some factions never share a seat, so each is compared only with those that do share its seats."
        )
        yield Finding(text, 2.5)
    if OTHERS in factions.names:
        yield Finding(f"Past the {MOST_NAMES} most common factions, the rest count as one: {OTHERS}.", 1)


def _matchups(trial: StoredTrial, factions: Names, order: list[str]) -> tuple[Table, Plot] | None:
    """Each faction against each other one or, in a co-operative game, beside it."""
    sides = sides_of(trial)
    side = "team" if sides.teams and not sides.together else "seat"
    other, value = ("partner", "win_rate") if sides.together else ("opponent", "share_of_wins")

    def pairs(players: pl.LazyFrame) -> pl.LazyFrame:
        own = players.select("deal", "game", "win", factions.name, side=side)
        both = own.join(own.drop("deal").rename({"faction": other}), on="game", suffix="_other")
        return both.filter(pl.col("side") != pl.col("side_other"), pl.col("faction") != pl.col(other))

    quantity = share("win") if sides.together else share("win", per=pl.col("win") + pl.col("win_other"))
    rows = derived(pairs, trial.table("players"))
    table = estimate_table(rows, {value: quantity}, ["faction", other], together=True)
    if table[value].drop_nulls().is_empty():
        return None
    label = "The table's win rate" if sides.together else "The row's share of the two factions' wins"
    centre = estimate(trial.table("players"), share("win")).value if sides.together else 0.5

    def draw(ax: style.Axes) -> None:
        cells = pl.concat([pl.DataFrame({"faction": order, other: order}), table], how="diagonal")
        style.heat_map(ax, cells, other, "faction", value, spec=".0%", centre=centre, label=label)
        ax.set(xlabel=other.capitalize(), ylabel="Faction")

    title = "Factions side by side" if sides.together else "Faction against faction"
    note = f"{label}, in the games that have both. The intervals hold at once, and do not allow for seat."
    best = table.sort(value, descending=True, nulls_last=True, maintain_order=True).row(0, named=True)
    alt = (
        f"A heat map. The highest is {wording.percent(best[value])}, for {best['faction']} and {best[other]}."
    )
    size = max(7.5, 0.3 * len(order)), max(4.2, 0.25 * len(order))
    return (
        Table("faction_matchups", title, table, note, {value: ".1%"}),
        Plot("faction_matchups", title, alt, draw, size),
    )
