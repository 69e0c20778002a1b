"""Plays one chunk of games, in slices short enough that a stop is noticed at once."""

import io
import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl

from ..catalog import is_built_in
from ..errors import GamesimError, PlayError
from ..plugins import Reads, failure_in_words, files_read
from ..protocol import Matchup, Tables
from ..stacks import games_in_words
from ..steps.reading import LARGEST_NUMBER
from .layout import RESERVED_FOLDERS

SLICE_SECONDS = 0.2
_SLICE_GROWTH = 8
_TABLE_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,59}")


@dataclass(frozen=True)
class Slice:
    """What one call of `Game.play` cost."""

    games: int
    seconds: float
    bytes: int


@dataclass
class Chunk:
    """The games that were finished, as Parquet, and the error that cut them short, if any."""

    games: range
    files: dict[str, bytes] = field(default_factory=dict)
    #: Each table's columns and their types, as text.
    schemas: dict[str, str] = field(default_factory=dict)
    slices: list[Slice] = field(default_factory=list)
    #: The user's files that these games read.
    reads: Reads = field(default_factory=dict)
    error: GamesimError | None = None


def play_chunk(
    matchup: Matchup,
    games: range,
    variant: str | None,
    first_slice: int = 1,
    go_on: Callable[[Slice], bool] = lambda _: True,
) -> Chunk:
    """Play these games, until they are done, one fails, or `go_on`, told of each slice, says no."""
    chunk = Chunk(games[:0])
    parts: dict[str, list[pl.DataFrame]] = {}
    size = first_slice
    while due := games[len(chunk.games) :][:size]:
        start = time.perf_counter()
        try:
            with files_read(chunk.reads):
                tables = played(matchup, due)
        except GamesimError as error:
            chunk.error = error
            break
        seconds = max(time.perf_counter() - start, 1e-6)
        for name, table in tables.items():
            parts.setdefault(name, []).append(table)
        chunk.games = range(games.start, due.stop)
        chunk.slices.append(Slice(len(due), seconds, sum(int(t.estimated_size()) for t in tables.values())))
        if not go_on(chunk.slices[-1]):
            break
        # Rounded up, or the fixed cost of a call could hold the slices at one game.
        size = math.ceil(len(due) * min(_SLICE_GROWTH, SLICE_SECONDS / seconds))
    for name, frames in parts.items():
        _encode(chunk, name, joined(frames), variant)
    return chunk


def joined(frames: list[pl.DataFrame]) -> pl.DataFrame:
    """Frames one under another. A user's game may leave out a column in a batch where it never arose."""
    return pl.concat(frames, how="diagonal_relaxed", rechunk=False)


def _encode(chunk: Chunk, name: str, table: pl.DataFrame, variant: str | None) -> None:
    chunk.schemas[name] = str(table.schema)
    if variant is not None:
        table = table.with_columns(variant=pl.lit(variant))
    file = io.BytesIO()
    table.write_parquet(file, compression="zstd", compression_level=1)
    chunk.files[name] = file.getvalue()


def played(matchup: Matchup, games: range) -> Tables:
    """The game's tables for these games. Whatever goes wrong is raised as a `GamesimError`."""
    try:
        tables = matchup.game.play(matchup, games)
    except GamesimError:
        raise
    except (Exception, SystemExit) as error:
        if len(games) > 1:
            # Each game can be played alone, so halving finds the first one that fails.
            played(matchup, games[: len(games) // 2])
            played(matchup, games[len(games) // 2 :])
        message = f"{matchup.game.title} failed in {games_in_words(games)}: {failure_in_words(error)}"
        raise PlayError(message, games.start) from error
    if fault := _fault_in(tables, len(games) * matchup.seats):
        raise PlayError(f"{matchup.game.title} cannot be stored: {fault}.", games.start)
    if not is_built_in(matchup.game):
        _check_numbers(matchup.game.title, tables)
    return tables


def _check_numbers(title: str, tables: Tables) -> None:
    """Refuse what would overflow the statistics. Only in a score is a number that is not finite a fault."""
    for name, table in tables.items():
        for column in (column for column in table if column.dtype.is_float()):
            is_wrong = column.cast(pl.Float64).abs() > LARGEST_NUMBER  # To Polars, NaN is the largest of all.
            rows = (is_wrong if column.name == "score" else is_wrong & column.is_finite()).arg_true()
            if len(rows):
                number = int(table["game"][rows[0]])
                raise PlayError(
                    f"In game {number}, {title} gives {column[rows[0]]:g} as `{column.name}` in the table "
                    f"`{name}`. It must be a number within ±{LARGEST_NUMBER:g}.",
                    number,
                )


def _fault_in(tables: Tables, player_rows: int) -> str | None:
    if not isinstance(tables, dict) or not all(isinstance(table, pl.DataFrame) for table in tables.values()):
        return "`play` must return a dict of Polars frames"
    if "players" not in tables or tables["players"].height != player_rows:
        return "`play` must return the table `players`, with a row for each player of each game"
    for name, table in tables.items():
        if not _TABLE_NAME.fullmatch(name) or name.lower() in RESERVED_FOLDERS:
            return (
                f"a table's name must be a plain word other than {', '.join(RESERVED_FOLDERS)}, not {name!r}"
            )
        if not {"game", "deal"} <= set(table.columns) or "variant" in table.columns:
            return f"the table `{name}` needs the columns `game` and `deal`, and may not have `variant`"
    return None
