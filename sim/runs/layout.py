"""The names of things in a results folder."""

import re
from pathlib import Path

MANIFEST = "run.json"
LOCK = ".gamesim.lock"
EARLIER = "earlier"
VARIANTS = "variants"
#: Folders under a game that are not its raw tables.
RESERVED_FOLDERS = ("tables", "plots", VARIANTS)
REPORTS = ("report.html", "summary.md")

#: Captures the id of the run that wrote the chunk.
CHUNK_NAME = re.compile(r"(?:v\d+-)?\d{9,}-\d{9,}\.([0-9a-f]{8})\.parquet")


def game_folder(game_name: str) -> Path:
    """A game's folder: its name, as far as every file system allows."""
    name = re.sub(r"[^\w-]+", "-", game_name).strip("-")[:80] or "game"
    return Path(f"{name}-game" if name.lower() == EARLIER else name)


def chunk_path(run_id: str, game_name: str, variant_number: int | None, table: str, games: range) -> Path:
    """Where a chunk goes. With the run's id in the name, no query on it can ever read another run."""
    name = f"{games.start:09}-{games[-1]:09}.{run_id}.parquet"
    if variant_number is None:
        return game_folder(game_name) / table / name
    return game_folder(game_name) / VARIANTS / table / f"v{variant_number:04}-{name}"


def chunk_files(folder: Path) -> list[Path]:
    """Every file in the folder that is named like a chunk, of whichever run."""
    found = [*folder.glob("*/*/*.parquet"), *folder.glob(f"*/{VARIANTS}/*/*.parquet")]
    return [
        path for path in found if CHUNK_NAME.fullmatch(path.name) and path.parts[len(folder.parts)] != EARLIER
    ]
