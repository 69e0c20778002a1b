"""Changes a results folder safely: one run at a time, whole files, and nothing destroyed."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import InputError
from .layout import EARLIER, LOCK, MANIFEST, VARIANTS, chunk_files, game_folder
from .manifest import Manifest

_UNFINISHED = ".gamesim-unfinished"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a failure to write as a message."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            fix = "Free some space."
        elif error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
            fix = "Move what is in the way, or choose another folder with --out."
        else:
            fix = "Choose a folder that you may write to, with --out."
        raise InputError(f"Cannot write {path}: {error.strerror or error}. {fix}") from error


@contextmanager
def locked(folder: Path, again: bool = False) -> Iterator[None]:
    """Keep other runs out of the folder. With `again`, this thread may hold it already.

    The operating system lets go of the lock when the process ends, however it ends.
    """
    from filelock import FileLock, Timeout

    busy = InputError(f"Another run is using {folder}. Wait for it, or choose another folder with --out.")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock: Any = FileLock(folder.resolve() / LOCK, is_singleton=True, timeout=0)
        if lock.is_locked and not again:
            raise busy
        try:
            lock.acquire()
        except Timeout:
            raise busy from None
    try:
        yield
    finally:
        lock.release()


def write_whole(folder: Path, relative: Path | str, content: bytes, durable: bool = False) -> Path:
    """Write a file so that it is never seen half written. The caller holds the lock."""
    path = folder / relative
    unfinished = path.with_name(_UNFINISHED)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(unfinished, "wb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    return path


def save_manifest(folder: Path, manifest: Manifest, durable: bool = True) -> None:
    write_whole(folder, MANIFEST, manifest.model_dump_json(indent=1).encode() + b"\n", durable)


def in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} is in the way, and is not part of a run stored there. "
        "Move it, or choose another folder with --out."
    )


def check_room(folder: Path, owner: Manifest | None, names: Iterable[str], games: Iterable[str]) -> None:
    """Refuse if a file that is not `owner`'s has one of these names, or would pass for these games' rows."""
    for name in names:
        if os.path.lexists(folder / name) and not (owner and name in owner.files):
            raise in_the_way(folder / name)
    for home in (folder / game_folder(game) for game in games):
        if os.path.lexists(home) and not home.is_dir():
            raise in_the_way(home)
        strays = [*home.glob("players/*.parquet"), *home.glob(f"{VARIANTS}/players/*.parquet")]
        for path in strays + [path for path in chunk_files(folder) if path.is_relative_to(home)]:
            if not (owner and _is_of(path, owner)):
                raise in_the_way(path)


def _is_of(chunk: Path, manifest: Manifest) -> bool:
    return chunk.name.endswith(f".{manifest.id}.parquet")


def own_chunks(folder: Path, manifest: Manifest) -> list[Path]:
    """This run's chunk files, with any that it was killed too soon to list."""
    return [path for path in chunk_files(folder) if _is_of(path, manifest)]


def earlier_home(folder: Path, manifest: Manifest) -> Path:
    """Where a run goes when a new one takes its place. It never changes, so a broken move can be finished."""
    return folder / EARLIER / f"{manifest.timing.started:%Y-%m-%d_%H-%M-%S}_{manifest.id}"


def move_to_earlier(folder: Path, manifest: Manifest) -> Path:
    """Move a run's own files out of a new run's way."""
    home = earlier_home(folder, manifest)
    if (home / MANIFEST).exists():
        # The user has copied this run back from there.
        home = unused(home)
    chunks = [path.relative_to(folder) for path in own_chunks(folder, manifest)]
    move_files(folder, [*chunks, *manifest.files, MANIFEST], home)
    return home


def unused(path: Path) -> Path:
    """This path, or the first like it that does not exist."""
    number, candidate = 1, path
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.name}-{number}")
    return candidate


def move_files(folder: Path, names: Iterable[Path | str], target: Path) -> None:
    """Move these files, in order, and remove the folders that this leaves empty."""
    emptied: set[Path] = set()
    with writing(target):
        for name in map(Path, names):
            if (folder / name).is_file():
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).rename(unused(target / name))
                emptied.update(name.parents[:-1])
    for parent in sorted(emptied, reverse=True):
        with suppress(OSError):
            (folder / parent / _UNFINISHED).unlink(missing_ok=True)
            (folder / parent).rmdir()
