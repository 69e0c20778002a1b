"""A hash of the code behind a class, the same in every process until somebody edits that code."""

import hashlib
import sys
from collections import deque
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from .failures import is_library
from .files import data_of, file_of, sources_of
from .mentions import codes_in

_PLAIN = (bool, int, float, str, bytes, range, type(None), type(...), complex, np.generic)
# Python and its libraries keep caches under such names.
_BOOKKEEPING = ("__", "_abc_", "_numba_", "_dispatcher")


def fingerprint(*things: Any) -> str:
    """A short hash of classes, functions and data. Code from a file counts by its text."""
    digest = hashlib.sha256()
    for part in _parts(things, {}):
        digest.update(part.encode(errors="replace") + b"\0")
    return digest.hexdigest()[:16]


def reachable(things: tuple[Any, ...]) -> list[Any]:
    """The text, code and other objects that a fingerprint of these things rests on."""
    found: list[Any] = list(things)
    seen: set[int] = set()
    for thing in found:
        if not isinstance(thing, (*_PLAIN, np.ndarray, PurePath)) and id(thing) not in seen:
            seen.add(id(thing))
            found += thing if isinstance(thing, tuple | set | frozenset) else _contents(thing)
    return found


def _parts(thing: Any, seen: dict[int, Any]) -> Iterator[str]:
    if isinstance(thing, _PLAIN):
        yield repr(thing)
    elif isinstance(thing, slice):
        # From Python 3.14, `[:3]` is a constant of the code.
        yield from _parts(("slice", thing.start, thing.stop, thing.step), seen)
    elif isinstance(thing, PurePath):
        yield thing.name
    elif isinstance(thing, np.ndarray):
        yield repr(thing.tolist())
    elif isinstance(thing, set | frozenset):
        yield from sorted(fingerprint(item) for item in thing)
    elif isinstance(thing, tuple):
        yield str(len(thing))
        for item in thing:
            yield from _parts(item, seen)
    elif id(thing) not in seen:
        seen[id(thing)] = thing
        yield from _parts(_contents(thing), seen)


def _contents(thing: Any) -> tuple[Any, ...]:
    if isinstance(thing, list | deque):
        return tuple(thing)
    if isinstance(thing, dict):
        return tuple(thing.items())
    if isinstance(thing, ModuleType):
        text = _module_text(thing.__name__)
        return (_file_hash(Path(getattr(thing, "__file__", None) or "")),) if text is None else text
    if isinstance(thing, type):
        text = _module_text(thing.__module__)
        return thing.__qualname__, thing.__bases__, _attributes(thing) if text is None else text
    if isinstance(thing, FunctionType):
        text = _module_text(thing.__module__)
        captured = tuple(cell.cell_contents for cell in thing.__closure__ or ()) if text is None else ()
        return thing.__qualname__, captured, _function_contents(thing) if text is None else text
    if isinstance(thing, CodeType):
        return thing.co_code, thing.co_consts, thing.co_names
    if isinstance(thing, property):
        return (thing.fget,)
    if isinstance(thing, staticmethod | classmethod | MethodType):
        return (thing.__func__,)
    if isinstance(thing, partial):
        return thing.func, thing.args, thing.keywords
    if hasattr(thing, "py_func"):
        return (thing.py_func,)
    return type(thing), _attributes(thing)


def _attributes(thing: Any) -> tuple[Any, ...]:
    attributes = getattr(thing, "__dict__", {})
    return tuple(
        (name, value)
        for name, value in sorted(attributes.items())
        if not name.startswith(_BOOKKEEPING) or isinstance(value, FunctionType)
        # From Python 3.14, this function holds the class's whole namespace, line numbers and caches included.
        if not name.startswith("__annotate")
    )


def _function_contents(function: FunctionType) -> tuple[Any, ...]:
    """A notebook's function has no file, so it counts by its bytecode and the globals that it names."""
    codes = codes_in(function.__code__)
    names = sorted({name for code in codes for name in code.co_names} & function.__globals__.keys())
    return function.__code__, function.__defaults__, tuple(function.__globals__[name] for name in names)


def _module_text(name: str) -> tuple[str, ...] | None:
    """The source of a module, or None if it has none on disk."""
    if file_of(name):
        return *sources_of(name), *data_of(name)
    if name == "__main__" or name not in sys.modules:
        return None
    file = getattr(sys.modules[name], "__file__", None) or ""
    if name.startswith("gamesim."):
        return (_folder_hash(Path(file).parent),) if name.count(".") > 2 else ()
    if not file.endswith(".py") or name.partition(".")[0] in (*sys.stdlib_module_names, "gamesim"):
        return ()
    return (_file_hash(Path(file)),) if is_library(file) else None


@cache
def _folder_hash(folder: Path) -> str:
    """One of gamesim's games, or a game's strategies, is spread over a folder."""
    return "".join(_file_hash(file) for file in sorted(folder.rglob("*.py")))


def _file_hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""
