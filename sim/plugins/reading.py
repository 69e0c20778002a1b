"""Notes which files a user's code opens, and serves a worker the copies that it was sent.

It wraps `open`. An audit hook would see more, but slows every `id()`, and so the copying of states; nor can
it serve a copy. `mentions.py` finds the files that are read some other way.
"""

import builtins
import hashlib
import io
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from .failures import is_library

PRIVATE_PREFIX = "_gamesim_file_"
# What these open, even on behalf of a user's code, is their own business.
_MACHINERY = ("importlib", "_frozen_importlib", "linecache", "numba", "gamesim.sim.compiling", __package__)
_SYSTEM_FOLDERS = ("/dev/", "/etc/", "/proc/", "/sys/", "/usr/lib/", "/usr/share/")

#: A file's hash, by the name of the module that read it and the file's path.
Reads = dict[tuple[str, str], str]

_python_open = io.open
_is_library = lru_cache(maxsize=None)(is_library)
_read_by: defaultdict[str, dict[str, str]] = defaultdict(dict)
#: A game's own log or scratch file is no input.
_written: set[str] = set()


class _ThisThread(threading.local):
    reads: Reads | None = None
    #: The sender's files by path, and the folder from which its relative paths start.
    copies: Mapping[str, bytes] = {}
    folder = ""


_thread = _ThisThread()


def watch_reading() -> None:
    """From now on, note what users' code opens."""
    # IPython gives each notebook an `open` of its own, which calls the last of these.
    shell = sys.modules.get("IPython.core.interactiveshell")
    for module, name in ((builtins, "open"), (io, "open"), (shell, "io_open")):
        if getattr(module, name, None) is _python_open:
            setattr(module, name, _open)


def use_copies(copies: Mapping[str, bytes], folder: str) -> None:
    """Let users' code in this thread read these in place of the files, which this machine may lack."""
    _thread.copies, _thread.folder = copies, folder
    if copies:
        _let_copies_exist()


@cache
def _let_copies_exist() -> None:
    """Else a game that reads a file only if it is there would play other rules on a worker."""

    def or_sent(is_there: Callable[..., bool]) -> Callable[..., bool]:
        def answer(path: Any, **options: Any) -> bool:
            return is_there(path, **options) or (
                not isinstance(path, int) and _as_sent(path) in _thread.copies
            )

        return answer

    for owner, name in ((os.path, "exists"), (os.path, "isfile"), (Path, "exists"), (Path, "is_file")):
        setattr(owner, name, or_sent(getattr(owner, name)))


def _as_sent(file: Any) -> str:
    return os.path.normpath(os.path.join(_thread.folder, os.fsdecode(file)))


@contextmanager
def files_read(reads: Reads) -> Iterator[None]:
    """Add to `reads` what users' code reads in this thread."""
    outer, _thread.reads = _thread.reads, reads
    try:
        yield
    finally:
        _thread.reads = outer


def note_reads(reads: Reads) -> None:
    """Remember these with their modules, which may still hold what they first read."""
    for (module_name, path), content_hash in reads.items():
        _read_by[module_name].setdefault(path, content_hash)


def read_by(module_name: str) -> dict[str, str]:
    """The files that a module has read, each with its hash at the time."""
    return {path: then for path, then in dict(_read_by.get(module_name, {})).items() if path not in _written}


def was_written(path: str) -> bool:
    """Whether a user's code has written this file."""
    return path in _written


def is_input(path: str) -> bool:
    """Whether this is a file of the user's that no game has written."""
    is_foreign = path in _written or path.startswith(_SYSTEM_FOLDERS)
    return not is_foreign and os.path.isfile(path) and not _is_library(path)


def file_hash(path: str) -> str | None:
    """A short hash of what a file holds now. None if it cannot be read."""
    try:
        with _python_open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except (OSError, ValueError):
        return None


def recent_hash(path: str) -> str | None:
    """As `file_hash`, for a file that may be asked about at every move."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return _hash_at(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4096)
def _hash_at(path: str, *_status: int) -> str | None:
    return file_hash(path)


@lru_cache(maxsize=256)
def _copy_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _open(file: Any, mode: str = "r", buffering: int = -1, *text_options: Any, **options: Any) -> Any:
    reader = _reader(sys._getframe(1)) if isinstance(file, str | bytes | os.PathLike) else None
    if reader is None:
        return _python_open(file, mode, buffering, *text_options, **options)
    name = os.fsdecode(file)
    sent = _as_sent(file)
    if sent in _thread.copies and set(mode) <= set("rbt"):
        _note(reader, sent, _copy_hash(_thread.copies[sent]))
        copy = io.BytesIO(_thread.copies[sent])
        copy.name = name
        return copy if "b" in mode else io.TextIOWrapper(copy, *text_options, **options)
    opened = _python_open(file, mode, buffering, *text_options, **options)
    with suppress(OSError):  # The current folder may be gone.
        path = os.path.abspath(name)
        if "r" not in mode:
            _written.add(path)
        elif is_input(path) and (content_hash := recent_hash(path)):
            _note(reader, path, content_hash)
    return opened


def _note(reader: str, path: str, content_hash: str) -> None:
    note_reads({(reader, path): content_hash})
    if _thread.reads is not None:
        _thread.reads[reader, path] = content_hash


def _reader(frame: FrameType | None) -> str | None:
    """The user's module on whose behalf a file is opened. A script counts only where gamesim called it."""
    script = None
    while frame is not None:
        module_name = str(frame.f_globals.get("__name__"))
        if script is not None:
            if module_name.startswith("gamesim."):
                return script
        elif module_name.startswith(PRIVATE_PREFIX):
            return module_name
        elif module_name.startswith(_MACHINERY):
            return None
        elif not _is_library(frame.f_code.co_filename):
            script = module_name
        frame = frame.f_back
    return None
