"""What can be checked of any game, through the batch layer alone."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from ..isolation import in_other_processes
from ..plugins import pickled
from ..protocol import Matchup, Tables

SET_ORDER = (
    "The same seed gives other results in another process: {}. "
    "Look for a loop over a set, whose order is not fixed, and sort it."
)
_TOLERANCE = 1e-6
# Several, because a small set often comes in the same order by chance.
_OTHER_PROCESSES = 3


def batch_problems(matchup: Matchup, games: int) -> list[str]:
    """Play the games twice whole and once in pieces, last piece first, and check that the tables add up."""
    game = matchup.game
    tables = game.play(matchup, range(games))
    problems = list(_sums_that_fail(matchup, tables))
    if differs := difference(tables, game.play(matchup, range(games))):
        return [*problems, f"The same seed gives other results the second time: {differs}."]
    cuts = sorted({0, 1, games // 3, games})
    spans = [range(start, stop) for start, stop in zip(cuts, cuts[1:], strict=False)]
    pieces = [game.play(matchup, span) for span in reversed(spans)][::-1]
    joined = {name: pl.concat([piece[name] for piece in pieces if name in piece]) for name in tables}
    if differs := difference(tables, joined):
        problems.append(f"Results depend on which games are played together: {differs}.")
    return problems


def other_process_problems(matchup: Matchup, games: int) -> list[str]:
    """Play the games as a worker would: in a new process, where sets of text come in another order."""
    try:
        pickled(matchup)
    except Exception as error:
        return [
            f"The game cannot be sent to another process ({error}). Keep files and locks out of its code."
        ]
    here = matchup.game.play(matchup, range(games))
    for reply in in_other_processes([partial(_play, matchup, games)] * _OTHER_PROCESSES, None):
        if not reply.items:
            return [f"The game fails in another process: {reply.failure}"]
        if differs := difference(here, reply.items[0]):
            return [SET_ORDER.format(differs)]
    return []


def _play(matchup: Matchup, games: int) -> Iterator[Tables]:
    yield matchup.game.play(matchup, range(games))


def _sums_that_fail(matchup: Matchup, tables: Tables) -> Iterator[str]:
    players = tables["players"]
    score, rank = pl.col("score"), pl.col("rank")
    faults = {
        **_faults_in_wins(matchup.game.features),
        "there is not one row for each seat": pl.len().over("game") != matchup.seats,
        "the winners are not the players ranked first": (pl.col("win") > 0) != (rank == 1),
    }
    if sources := [name for name in players.columns if name.startswith(f"{matchup.game.score_unit}_")]:
        faults["the sources do not add up to the score"] = (
            pl.sum_horizontal(sources) - score
        ).abs() > _TOLERANCE
    for fault, found in faults.items():
        if len(rows := players.filter(found)):
            yield f"In game {rows['game'][0]}, {fault}."
    if "standings" in tables:
        last = tables["standings"].filter(pl.col("point") == pl.col("point").max().over("game"))
        both = last.join(players, on=["game", "seat"], suffix="_final")
        if len(rows := both.filter((score - pl.col("score_final")).abs() > _TOLERANCE)):
            yield f"In game {rows['game'][0]}, the last standings are not the final scores."


def _faults_in_wins(features: frozenset[str]) -> dict[str, pl.Expr]:
    win = pl.col("win")
    if "outcome" in features:
        return {"a win is neither 1 nor 0": (win != 0) & (win != 1)}
    side = ["game", "team" if "team" in features else "seat"]
    once_per_side = pl.col(side[1]).is_first_distinct()
    return {
        "the shares of the win do not sum to 1": ((win * once_per_side).sum().over("game") - 1).abs()
        > _TOLERANCE,
        "the members of a team do not win alike": win.n_unique().over(side) > 1,
    }


def difference(one: Tables, other: Tables) -> str | None:
    """The first place where two sets of tables differ."""
    for name, table in one.items():
        if name not in other or table.shape != other[name].shape:
            return f"table {name} has another size"
        for column in table.columns:
            differs = table[column].ne_missing(other[name][column])
            if differs.any():
                return f"column {column} of table {name} differs in game {table['game'].filter(differs)[0]}"
    return None
