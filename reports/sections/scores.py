"""How much players score, and for what. `name` is the first table's name, and starts the others'."""

from functools import partial

import polars as pl

from ...sim.runs import StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import frame_of
from ..measures import estimate_measures, measures_of, sides_of
from ..statistics import (
    Estimate,
    binned,
    distribution,
    estimate_in,
    estimate_table,
    mean,
    quantiles,
    rivals_of_best,
    transformed,
)

_QUANTILES = {
    "5th percentile": 0.05,
    "25th percentile": 0.25,
    "median": 0.5,
    "75th percentile": 0.75,
    "95th percentile": 0.95,
}
_LEFT_OUT_OF_BRIEF = ("winning margin", "25th percentile", "75th percentile")
_SCORE = pl.col("score")


def score_section(trial: StoredTrial, name: str = "scores") -> Section:
    """Mean, spread, quantiles, winners' scores and the histogram."""
    unit, measures = trial.game.score_unit, measures_of(trial)
    sides = sides_of(trial)
    names = [name for name in ("score", "score_spread", "winner_score", "margin") if not measures[name].idle]
    found = estimate_measures(trial, [name for name in names if measures[name].headline])
    scores = trial.table("players").select("deal", "win", "score")
    if not scores.collect_schema()["score"].is_integer():
        scores = scores.with_columns(_SCORE.round_sig_figs(4))
    levels = dict(zip(_QUANTILES, quantiles(scores, "score", list(_QUANTILES.values())), strict=True))
    rows = {measures[key].title: estimate for key, estimate in found.items()} | levels
    summary = frame_of(
        [{"statistic": key, **row.columns("value"), "deals": row.deals} for key, row in rows.items()]
    )
    brief = pl.DataFrame(
        {
            "statistic": key,
            "value": wording.with_interval(*row.with_ends, ",g" if key in levels else ",.2f"),
        }
        for key, row in rows.items()
        if row.known and key not in _LEFT_OUT_OF_BRIEF
    )
    shares, width = _histogram(scores, sides.has_winners)

    def draw(ax: style.Axes) -> None:
        everybody, winners = (shares.filter(pl.col("players") == who) for who in ("all players", "winners"))
        ax.bar(
            everybody["score"], everybody["share"], width * 0.9, color=style.colour(0), label="all players"
        )
        if winners.height:
            ax.plot(winners["score"], winners["share"], "o", color=style.colour(1), ms=4, label="winners")
        for part, colour in ((everybody, style.INK), (winners, style.colour(1))):
            ax.vlines(part["score"], part["share_low"], part["share_high"], color=colour, linewidth=0.8)
        ax.set(xlabel=f"Final score ({unit})", ylabel="Share of players")
        style.percent_axis(ax.yaxis)
        style.legend(ax)

    says = {key: measures[key].says(estimate) for key, estimate in found.items()}
    middle = wording.span(levels["5th percentile"].value, levels["95th percentile"].value, ",g")
    text = f"{'The player averages' if trial.seats == 1 else 'Players average'} {says['score']}"
    if found.get("winner_score", Estimate()).known:
        won = says["winner_score"]
        text += f", and {won} in the games won" if sides.together else f", and winners {won}"
    text += "."
    detail = f"The middle 90% of scores run from {middle} {unit}."
    if found.get("margin", Estimate()).known:
        detail += f" The {'winning team' if sides.teams else 'winner'} leads by {says['margin']} on average."
    title = f"Final {unit} of all players{' and of winners' * sides.has_winners}"
    return Section(
        trial.game.name,
        f"How many {unit} do players score?",
        wording.basis(trial),
        findings=[Finding(text, 2.2), Finding(detail, 1.5)],
        tables=[
            Table(name, f"Final {unit}", summary, formats={"value": ",.2f"}, brief=brief),
            Table(
                f"{name}_distribution",
                "How often each score occurs",
                shares,
                note="Where scores are many, each row stands for the scores nearest to it.",
                formats={"share": ".2%"},
            ),
        ],
        plots=[Plot(name, title, f"A histogram. {text}", draw)],
        verdicts=[
            measures["score"].verdict("Final score", f"Mostly {middle}", found["score"], of="the mean")
        ],
    )


def source_columns(trial: StoredTrial) -> dict[str, str]:
    """The columns that add up to the score, by the name of their source."""
    prefix = f"{trial.game.score_unit}_"
    columns = trial.table("players").collect_schema().names()
    return {column.removeprefix(prefix): column for column in columns if column.startswith(prefix)}


def source_section(trial: StoredTrial, name: str = "scores") -> Section | None:
    """What each source adds to the score, for everybody and for winners. None if there are no sources."""
    unit, sources = trial.game.score_unit, source_columns(trial)
    if not sources:
        return None
    quantities = {f"all {source}": mean(column) for source, column in sources.items()}
    quantities |= {
        f"won {source}": mean(pl.col(c) * pl.col("win"), per="win") for source, c in sources.items()
    }
    row = estimate_table(trial.table("players"), quantities).row(0, named=True)
    cells = [
        estimate_in(row, f"all {source}").columns("all_players")
        | estimate_in(row, f"won {source}").columns("winners")
        for source in sources
    ]
    table = pl.DataFrame(cells, schema=dict.fromkeys(cells[0], pl.Float64))
    table = table.select(pl.Series("source", list(sources)), pl.all(), deals=row["deals"])
    table = table.sort("all_players", descending=True, maintain_order=True)
    groups = ["all_players", *["winners"] * sides_of(trial).has_winners]
    top = table.row(0, named=True)
    telling = table.sort(pl.col("all_players") - pl.col("winners"), maintain_order=True).row(0, named=True)
    table = table.select("source", *(f"^{who}.*$" for who in groups), "deals")

    says = partial(wording.figure_in, unit=unit)

    def draw(ax: style.Axes) -> None:
        long = style.stacked(table, "source", {who.replace("_", " "): who for who in groups})
        long = long.with_columns(pl.col("source").str.replace_all("_", " "))
        style.bars(ax, long, "source", "value", by="series")
        ax.set(xlabel=f"Mean {unit} per player", ylabel="Source")

    sizes = {row["source"]: estimate_in(row, "all_players") for row in table.iter_rows(named=True)}
    rivals = wording.not_told_from(map(wording.readable, rivals_of_best(sizes, top["source"])))
    largest = wording.readable(top["source"])
    text = f"The largest source is {largest}, with {says(top, 'all_players')} a player{rivals}."
    if "winners" in groups and telling["winners"] is not None and telling["winners"] > telling["all_players"]:
        text += (
            f" Winners stand out most in {wording.readable(telling['source'])}: {says(telling, 'winners')} "
            f"against {says(telling, 'all_players')} for all players{_as_telling(table, telling['source'])}."
        )
    title, formats = f"{unit.capitalize()} by source", dict.fromkeys(("all_players", "winners"), ",.2f")
    return Section(
        trial.game.name,
        f"Where do the {unit} come from?",
        wording.basis(trial),
        findings=[Finding(text, 2.1)],
        tables=[
            Table(
                f"{name}_by_source",
                title,
                table,
                formats=formats,
                brief=table.drop("deals").head(10),
                labels={"source": {source: wording.readable(source) for source in sources}},
            )
        ],
        plots=[Plot(f"{name}_by_source", title, f"A bar chart. {text}", draw)],
    )


def _as_telling(table: pl.DataFrame, most: str) -> str:
    leads = {
        row["source"]: estimate_in(row, "winners").scaled(1, -row["all_players"])
        for row in table.iter_rows(named=True)
    }
    return wording.not_told_from(map(wording.readable, rivals_of_best(leads, most)))


def _histogram(scores: pl.LazyFrame, has_winners: bool) -> tuple[pl.DataFrame, float]:
    """The share of all players and of winners at each score, and the width of a bar."""
    bars, width = binned(scores, "score")
    groups = {"all players": bars}
    if has_winners:
        groups["winners"] = transformed(bars, lambda block: block.filter(pl.col("win") > 0))
    parts = [
        distribution(rows, "score").select(pl.lit(who).alias("players"), pl.all())
        for who, rows in groups.items()
    ]
    return pl.concat(parts), width
