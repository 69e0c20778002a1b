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


def basis(trial: StoredTrial, each: str = "", second: StoredTrial | None = None) -> str:
    """`wording.basis`, which for a solo game names the rival as unofficial."""
    if not against_rival(trial):
        return wording.basis(trial, each=each, second=second)
    games = f"{wording.counted(trial.games, 'game')} {each}".rstrip()
    players = ", then ".join(one.strategies[0] for one in (trial, second) if one)
    return f"{games}, solo, {players} against the unofficial {trial.strategies[1]}"


def solo_caveats(trial: StoredTrial) -> list[str]:
    """What a reader of a solo run must know."""
    text = (
        "Solo games are played on the two-player board against this project's own rival. It is unofficial, "
        "so these figures say nothing about the solo mode in the box."
    )
    return [text] if against_rival(trial) else []
