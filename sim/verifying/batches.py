"""What can be checked of any game, through the batch layer alone."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator

import cloudpickle
import polars as pl

from ..protocol import Matchup, Tables

_TOLERANCE = 1e-6
# Several, because a small set often comes in the same order by chance.
_HASH_SEEDS = ("1", "2", "3")
_PLAY_ELSEWHERE = """
import os, pickle, sys
results, sys.stdout = os.fdopen(os.dup(1), "wb"), sys.stderr
os.dup2(2, 1)
sys.path[:] = pickle.load(sys.stdin.buffer)
matchup, games = pickle.load(sys.stdin.buffer)
with results:
    pickle.dump(matchup.game.play(matchup, range(games)), results)
"""


def batch_problems(matchup: Matchup, games: int) -> list[str]:
    """Play the games twice whole and once in pieces, last piece first, and check that the tables add up."""
    game = matchup.game
    tables = game.play(matchup, range(games))
    problems = list(_sums_that_fail(matchup, tables))
    if difference := _difference(tables, game.play(matchup, range(games))):
        return [*problems, f"The same seed gives other results the second time: {difference}."]
    cuts = sorted({0, 1, games // 3, games})
    spans = [range(start, stop) for start, stop in zip(cuts, cuts[1:], strict=False)]
    pieces = [game.play(matchup, span) for span in reversed(spans)][::-1]
    joined = {name: pl.concat([piece[name] for piece in pieces if name in piece]) for name in tables}
    if difference := _difference(tables, joined):
        problems.append(f"Results depend on which games are played together: {difference}.")
    return problems


def other_process_problems(matchup: Matchup, games: int) -> list[str]:
    """Play the games as a worker would: in a new process, where sets of text come in another order."""
    try:
        sent = pickle.dumps(sys.path) + cloudpickle.dumps((matchup, games))
    except Exception as error:
        return [
            f"The game cannot be sent to another process ({error}). Keep files and locks out of its code."
        ]
    here = matchup.game.play(matchup, range(games))
    for hash_seed in _HASH_SEEDS:
        worker = subprocess.run(
            [sys.executable, "-P", "-c", _PLAY_ELSEWHERE],
            input=sent,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        if worker.returncode:
            cause = worker.stderr.decode(errors="replace").strip().splitlines()[-2:]
            return [f"The game fails in another process: {' '.join(cause)[:400]}"]
        if difference := _difference(here, pickle.loads(worker.stdout)):
            return [
                f"The same seed gives other results in another process: {difference}. "
                "Look for a loop over a set, whose order is not fixed, and sort it."
            ]
    return []


def _sums_that_fail(matchup: Matchup, tables: Tables) -> Iterator[str]:
    players = tables["players"]
    score, rank = pl.col("score"), pl.col("rank")
    faults = {
        "the shares of the win do not sum to 1": (pl.col("win").sum().over("game") - 1).abs() > _TOLERANCE,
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


def _difference(one: Tables, other: Tables) -> str | None:
    for name, table in one.items():
        if name not in other or table.shape != other[name].shape:
            return f"table {name} has another size"
        for column in table.columns:
            differs = table[column].ne_missing(other[name][column])
            if differs.any():
                return f"column {column} of table {name} differs in game {table['game'].filter(differs)[0]}"
    return None
