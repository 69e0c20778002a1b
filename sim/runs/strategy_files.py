"""The copies that a results folder holds of the files by which its strategies played."""

import hashlib
from contextlib import suppress
from pathlib import Path

from ..protocol import Matchup
from .folder import write_whole
from .layout import game_folder
from .manifest import TrialEntry

_FOLDER = "trained"


def copy_names(matchup: Matchup, run_id: str) -> list[str | None]:
    """Where each seat's file goes; nothing if no seat has one. Like a chunk, a copy has its run's id."""
    home = game_folder(matchup.game.name) / _FOLDER
    names = [
        each._file and (home / f"{_digest(each._file)}.{run_id}.npz").as_posix()
        for each in matchup.strategies
    ]
    return [name or None for name in names] if any(names) else []


def write_copies(folder: Path, entry: TrialEntry, matchup: Matchup) -> None:
    """The caller holds the lock."""
    for name, strategy in dict(zip(entry.strategy_files, matchup.strategies, strict=False)).items():
        if name and strategy._file and read_copy(folder, name) is None:
            write_whole(folder, name, strategy._file)


def read_copy(folder: Path, name: str) -> bytes | None:
    """None if it is missing or damaged."""
    with suppress(OSError):
        path = folder / name
        if path.is_file() and _digest(content := path.read_bytes()) == path.name.partition(".")[0]:
            return content
    return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
