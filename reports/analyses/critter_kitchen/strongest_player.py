"""How the strongest player's figures differ, from the few games that `run` can afford it."""

from typing import Any

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording
from ...content.document import Finding, Section, Table
from ...content.follow_up import follow_up
from ...experiments.changes import cells_of, frame_of
from ...statistics import Estimate, Quantity, derived, figures, interval, mean, share
from .seats import NAME, basis
from .threshold_moves import PLATE_THRESHOLDS

_TOURNAMENT_GAMES = 200


def strongest_section(main: StoredTrial, trial: StoredTrial) -> Section:
    """The searcher, against the main run's player of the same seat and deal."""
    who, usual = trial.strategies[0], main.strategies[0]
    stars = _compared(main, trial, "players", mean("score"))
    plates = _compared(main, trial, "plates", share(pl.col("tier") == len(PLATE_THRESHOLDS)))
    more_stars, more_plates = stars["difference"], plates["difference"]
    text = (
        f"The strongest player, {who}, differs from the {usual} in its seat by "
        f"{wording.with_interval(*more_stars.with_ends, '+.1f', 'stars')}, and in top-tier plates by "
        f"{wording.points(*more_plates.with_ends)}."
    )
    if all(found.low <= 0 <= found.high for found in (more_stars, more_plates)):
        text += " So few games can neither show a difference nor rule one out."
    command = follow_up(main, "tournament", "--games", _TOURNAMENT_GAMES, strategies=[who, usual])
    table = Table(
        "strongest_player",
        "The strongest player beside the usual one",
        frame_of([_row("stars", stars, 1), _row("top-tier plates, %", plates, 100)]),
        formats={"usual": ".1f", "strongest": ".1f", "difference": "+.1f"},
        headings={"usual": wording.capitalised(usual), "strongest": wording.capitalised(who)},
    )
    method = (
        f"One {who} player took a {usual}'s place, on the main run's first deals. It is too slow for many "
        "games, so turn order and the thresholds were not tried with it."
    )
    question = "What does the strongest player do?"
    return Section(NAME, question, basis(trial), [Finding(text, 2.25, command)], [table], methods=[method])


def _compared(main: StoredTrial, trial: StoredTrial, table: str, quantity: Quantity) -> dict[str, Estimate]:
    def same_seats(players: pl.LazyFrame, rows: pl.LazyFrame) -> pl.LazyFrame:
        seats = players.filter(strategy=trial.strategies[0]).select("game", "seat")
        return rows.join(seats, on=["game", "seat"], maintain_order="left")

    first_games = (each.table(table).filter(pl.col("game") < trial.games) for each in (main, trial))
    sources = [derived(same_seats, trial.table("players"), rows) for rows in first_games]
    [[old], [new]] = figures(sources, [[quantity], [quantity]])[()]
    return {"usual": interval(old), "strongest": interval(new), "difference": interval(new.minus(old))}


def _row(figure: str, found: dict[str, Estimate], scale: int) -> dict[str, Any]:
    scaled = {name: one.scaled(scale) for name, one in found.items()}
    return {"figure": figure, **cells_of(scaled, scaled), "deals": found["difference"].deals}
