"""Changes a results folder safely: one run at a time, whole files, and nothing destroyed."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from .layout import EARLIER, LOCK, MANIFEST, VARIANTS, chunk_files, game_folder
from .manifest import Manifest

_UNFINISHED = ".gamesim-unfinished"
#: The pauses between tries at a file that is open elsewhere. A virus scanner lets go within a second or so.
RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)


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


def retried(change: Callable[[], object], path: Path) -> None:
    """Replace, move or delete a file. Windows refuses that while another program has it open."""
    for pause in (*RETRY_SECONDS, None):
        try:
            change()
            return
        except PermissionError as error:
            if pause is None:
                raise InputError(
                    f"Cannot change {path}: it is open in another program, or protected. "
                    "Close it and try again, or choose another folder with --out."
                ) from error
            time.sleep(pause)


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
            retried(partial(unfinished.replace, path), path)
        finally:
            with suppress(OSError):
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


def move_to_earlier(folder: Path, manifest: Manifest, staying: Container[str] = ()) -> Path:
    """Move a run's own files out of a new run's way. Those that are `staying` are copied instead."""
    home = earlier_home(folder, manifest)
    if (home / MANIFEST).exists():
        # The user has copied this run back from there.
        home = unused(home)
    chunks = [path.relative_to(folder) for path in own_chunks(folder, manifest)]
    copies = [name for trial in manifest.trials for name in trial.strategy_files if name]
    names: list[Path | str] = [*chunks, *copies, *manifest.files, *manifest.inherited, MANIFEST]
    move_files(folder, dict.fromkeys(names), home, staying)
    return home


def unused(path: Path) -> Path:
    """This path, or the first like it that does not exist."""
    number, candidate = 1, path
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


def move_files(folder: Path, names: Iterable[Path | str], target: Path, staying: Container[str] = ()) -> None:
    """Move all these files, in order, or none. Those that are `staying` are copied instead."""
    present = [name for name in map(Path, names) if (folder / name).is_file()]
    undoing: list[tuple[Callable[[], object], Path]] = []
    try:
        with writing(target):
            for name in present:
                source, place = folder / name, target / name
                place.parent.mkdir(parents=True, exist_ok=True)
                if name.as_posix() not in staying:
                    place = unused(place)
                    retried(partial(source.rename, place), source)
                    undoing.append((partial(place.rename, source), place))
                    continue
                if place.exists():
                    # From a move that was killed. The name goes to the present content, which commands cite.
                    place.rename(unused(place))
                undoing.append((partial(place.unlink, missing_ok=True), place))
                retried(partial(shutil.copy2, source, place), source)
    except BaseException:
        for undo, place in reversed(undoing):
            with suppress(OSError, InputError):
                retried(undo, place)
        _remove_empty_folders(folder, [target.relative_to(folder) / name for name in present])
        raise
    _remove_empty_folders(folder, present)


def _remove_empty_folders(folder: Path, files: Iterable[Path]) -> None:
    for parent in sorted({parent for file in files for parent in file.parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent / _UNFINISHED).unlink(missing_ok=True)
            (folder / parent).rmdir()
