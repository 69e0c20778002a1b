"""Who wins: by seat, card or any other column, and between paired trials."""

from dataclasses import replace

import polars as pl

from .blocks import Rows, derived, transformed
from .estimates import estimate, estimate_in, estimate_table
from .intervals import CONFIDENCE, UNLIMITED, Estimate
from .quantities import edge, mean, share
from .verdicts import SCORE_MARGIN, SHARE_MARGIN, verdict


def balance_by(
    players: Rows, column: str, confidence: float = CONFIDENCE, one_win: bool = True
) -> pl.DataFrame:
    """The win rate and score for each value of `column`, with intervals that hold for all values at once.

    `players` has every player of each game. `win_edge` is the win rate less an even share, and `score_edge`
    the score less the table's mean; `verdict` and `score_verdict` judge them. Unless each game has `one_win`
    to share out, the even share is the mean win at that game's table.
    """

    def with_edges(block: pl.LazyFrame) -> pl.LazyFrame:
        edges = block.with_columns(
            even=1 / pl.len().over("game") if one_win else pl.col("win").mean().over("game"),
            score_edge=pl.col("score") - pl.col("score").mean().over("game"),
        )
        return edges.drop_nulls(column)

    quantities = {
        "win_rate": share("win"),
        "score": mean("score"),
        "score_edge": mean("score_edge", limits=UNLIMITED),
    }
    quantities |= {"even": mean("even")} if one_win else {"win_edge": edge(pl.col("win") - pl.col("even"))}
    rows = transformed(players, with_edges)
    table = estimate_table(rows, quantities, column, confidence=confidence, together=True)
    if one_win:
        table = table.with_columns(
            (pl.col(f"win_rate{end}") - pl.col("even")).alias(f"win_edge{end}")
            for end in ("", "_low", "_high")
        ).drop("even", "even_low", "even_high")

    def judged(name: str, margin: float) -> pl.Series:
        found = [verdict(estimate_in(row, name), margin) for row in table.iter_rows(named=True)]
        return pl.Series(found, dtype=pl.String)

    return table.select(
        pl.exclude("deals"),
        "deals",
        verdict=judged("win_edge", SHARE_MARGIN),
        score_verdict=judged("score_edge", SCORE_MARGIN),
    )


def winner_changes(before: pl.LazyFrame, after: pl.LazyFrame, confidence: float = CONFIDENCE) -> Estimate:
    """The share of games, among those in both `players` tables, that other seats win."""

    def changed(old: pl.LazyFrame, new: pl.LazyFrame) -> pl.LazyFrame:
        paired = old.select("deal", "game", "seat", "win").join(new, on=["game", "seat"], suffix="_after")
        differs = (pl.col("win") > 0) != (pl.col("win_after") > 0)
        return paired.group_by("deal", "game").agg(changed=differs.any())

    return estimate(derived(changed, before, after), share("changed"), confidence)


def any_game_differs(before: pl.LazyFrame, after: pl.LazyFrame) -> bool:
    """Whether any game that is in both `players` tables has other scores or another winner."""

    def paired(old: pl.LazyFrame, new: pl.LazyFrame) -> pl.LazyFrame:
        return old.join(new, on=["game", "seat"], suffix="_after")

    differs = (pl.col("score") != pl.col("score_after")) | (pl.col("win") != pl.col("win_after"))
    return estimate(derived(paired, before, after), share(differs)).value > 0


def luck_of_the_deal(players: pl.LazyFrame, other_dice: pl.LazyFrame) -> Estimate:
    """The share of the variance in who wins that lies between deals, from each deal played twice.

    It is the correlation of a seat's two results, about that seat's own win rate.
    """
    rates = estimate_table(players, {"rate": share("win")}, "seat").select("seat", "rate").lazy()

    def paired(first: pl.LazyFrame, again: pl.LazyFrame) -> pl.LazyFrame:
        both = first.select("deal", "game", "seat", "win").join(again, on=["game", "seat"], suffix="_again")
        return both.join(rates, on="seat").sort("game", "seat")

    one, two = pl.col("win") - pl.col("rate"), pl.col("win_again") - pl.col("rate")
    found = estimate(
        derived(paired, players, other_dice), mean(one * two, per=(one**2 + two**2) / 2, limits=UNLIMITED)
    )
    # The true share is not below zero, so a sample far below it has only been unlucky.
    return replace(found, high=max(found.high, found.half_width)).as_share()
