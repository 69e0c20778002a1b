"""Whose rows count: everybody's or, in a solo game, the player's and not the rival's."""

from copy import copy

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording

NAME = "critter-kitchen"


def against_rival(trial: StoredTrial) -> bool:
    """Whether one player, in the first seat, faced the rival."""
    return not trial.rotate and len(set(trial.strategies)) > 1


def is_player(trial: StoredTrial) -> pl.Expr:
    """True for the rows of everybody but the rival."""
    return pl.col("seat") < (1 if against_rival(trial) else trial.seats)


def without_rival(trial: StoredTrial) -> StoredTrial:
    """The same trial, with the rival's rows left out of `players` and `plates`."""
    if not against_rival(trial):
        return trial

    def table(name: str) -> pl.LazyFrame:
        rows = trial.table(name)
        return rows.filter(is_player(trial)) if name in ("players", "plates") else rows

    alone = copy(trial)
    alone.table = table  # type: ignore[method-assign]
    return alone


def who_played(trial: StoredTrial, second: StoredTrial | None = None) -> str:
    """`4 players, all planner, then all greedy`."""
    tables = [each for each in (trial, second) if each is not None]
    if against_rival(trial):
        players = ", then ".join(each.strategies[0] for each in tables)
        return f"solo, {players} against the unofficial {trial.strategies[1]}"
    lineups = ", then ".join(wording.lineup(each.strategies) for each in tables)
    return f"{wording.counted(trial.seats, 'player')}, {lineups}"


def basis(trial: StoredTrial, each: str = "", second: StoredTrial | None = None) -> str:
    """What a section rests on. `each` follows the number of games: `for each move`."""
    return f"{wording.counted(trial.games, 'game')} {each}".rstrip() + f", {who_played(trial, second)}"


def solo_caveats(trial: StoredTrial) -> list[str]:
    """What a reader of a solo run must know."""
    text = (
        "Solo games are played on the two-player board against this project's own rival. It is unofficial, "
        "so these figures say nothing about the solo mode in the box."
    )
    return [text] if against_rival(trial) else []
