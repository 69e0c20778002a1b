"""Keeps compiled code in the user's cache folder, keyed by a hash of the source.

Numba's own cache would miss a change in a function imported from another file.
"""

import hashlib
import inspect
import os
import pickle
import re
import sys
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_PACKAGE = Path(__file__).parents[2]
_OWN_IMPORT = re.compile(r"^from (\.+|gamesim\.)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_DAY = 24 * 60 * 60
_DAYS_KEPT = 30
_STORED_NAME = re.compile(r"\w+-[0-9a-f]{24}([-.][0-9a-f]+)?\.compiled")

#: Each is called before a compile that the cache could not save, so that the wait can be explained.
compile_listeners: list[Callable[[], None]] = []


def cache_folder() -> Path:
    """Where compiled code is kept. It is safe to delete."""
    return Path(os.environ.get("GAMESIM_CACHE") or platformdirs.user_cache_dir("gamesim"))


class SourceKeyedCache(NullCache):
    """One file per compiled function, written whole or not at all, so processes may start cold together."""

    def __init__(self, function: Callable[..., Any], variant: str = "") -> None:
        """A `variant` tells apart code that the function's own source does not."""
        self._function = function
        self._variant = variant

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        with suppress(OSError):
            path = self._path(sig, target_context.codegen())
            stored = path.read_bytes()
            checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(content).digest() == checksum:
                _mark_as_used(path)
                return CompileResult._rebuild(target_context, *pickle.loads(content))
        for listener in compile_listeners:
            listener()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        content = dumps(cres._reduce())
        path = self._path(sig, cres.codegen)
        unfinished = path.with_suffix(f".{uuid.uuid4().hex}.compiled")
        # A read-only or full cache folder costs only another compile.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            _remove_long_unused(path.parent)
            try:
                unfinished.write_bytes(hashlib.sha256(content).digest() + content)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)

    def _path(self, sig: Any, codegen: Any) -> Path:
        source = _source_hash(Path(inspect.getfile(self._function)))
        toolchain = (sys.version, numba.__version__, codegen.magic_tuple(), vars(numba.config)["BOUNDSCHECK"])
        key = hashlib.sha256(repr((source, self._variant, str(sig), toolchain)).encode()).hexdigest()[:24]
        return cache_folder() / f"{self._function.__name__}-{key}.compiled"


def _mark_as_used(path: Path) -> None:
    """Many systems keep no time of last reading, so the time of last change stands for it."""
    with suppress(OSError):
        if path.stat().st_mtime < time.time() - _DAY:
            os.utime(path)


def _remove_long_unused(folder: Path) -> None:
    """Every new release, and every edit to a compiled strategy, leaves files behind."""
    for path in folder.glob("*.compiled"):
        with suppress(OSError):
            if _STORED_NAME.fullmatch(path.name) and path.stat().st_mtime < time.time() - _DAYS_KEPT * _DAY:
                path.unlink()


@cache
def _source_hash(file: Path) -> str:
    """A hash of this file and of all the project's files that it imports, however indirectly."""
    sources: dict[Path, str] = {}
    waiting = [file]
    while waiting:
        path = waiting.pop()
        if path not in sources:
            sources[path] = path.read_text(encoding="utf-8")
            waiting += _imported_files(path, sources[path])
    return hashlib.sha256("\0".join(sorted(sources.values())).encode()).hexdigest()


def _imported_files(file: Path, source: str) -> list[Path]:
    candidates = []
    for start, module, names in _OWN_IMPORT.findall(source):
        folder = file.parents[len(start) - 1] if start.startswith(".") else _PACKAGE
        base = folder.joinpath(*module.split("."))
        for stem in (base, *(base / name for name in re.findall(r"\w+", names))):
            candidates += [stem.with_name(f"{stem.name}.py"), stem / "__init__.py"]
    return [path for path in candidates if path.is_file()]
