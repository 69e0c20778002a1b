"""Every file of the user's that a game or a strategy depends on, and whether it has changed."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..errors import InputError
from ..inputs import read_text
from .failures import is_library
from .files import file_of, files_behind, files_used_with
from .fingerprints import reachable
from .mentions import Import, data_files, imports_in, playing_code, texts_in
from .reading import file_hash, read_by, recent_hash, was_written

#: For each module that Python itself imported: which import that was, and its files as first seen since.
_first_seen: dict[str, tuple[Any, dict[str, str]]] = {}


def user_files(*things: Any) -> dict[str, str]:
    """The files that these classes, functions and data import, name or have read, each with its hash."""
    module_names: list[str] = []
    texts: list[str] = []
    files: dict[str, str] = {}
    for thing in reachable(things):
        if isinstance(thing, str):
            texts.append(thing)
        elif isinstance(thing, os.PathLike):
            texts.append(os.fsdecode(thing))
        elif isinstance(thing, ModuleType):
            module_names.append(thing.__name__)
        elif isinstance(thing, type | FunctionType):
            module_names.append(thing.__module__)
        elif isinstance(thing, CodeType):
            for statement in imports_in(thing):
                if path := own_file_for(statement):
                    files |= _hashes([path])
                    module_names += [statement.name, *(f"{statement.name}.{n}" for n in statement.fromlist)]
    files |= _hashes(data_files(texts))
    for name in dict.fromkeys(module_names):
        files |= files_behind(name) if file_of(name) else _files_of_imported(name)
    return dict(sorted(files.items()))


def after_play(files: Mapping[str, str]) -> dict[str, str]:
    """These files, with those that their code has gone on to read, and without those that it has written."""
    later = {path: content for file in files for path, content in files_used_with(file).items()}
    return {path: content for path, content in (later | dict(files)).items() if not was_written(path)}


def own_file_for(statement: Import) -> str | None:
    """The user's file, if any, with which Python itself would start this import."""
    first = statement.name.partition(".")[0]
    if statement.level or first == "gamesim" or first in sys.stdlib_module_names:
        return None
    spec = getattr(sys.modules.get(first), "__spec__", None) or PathFinder.find_spec(first)
    return spec.origin if spec and spec.has_location and spec.origin and not is_library(spec.origin) else None


def changed_files(stored: Mapping[str, str], now: Mapping[str, str] | None = None) -> Iterator[str]:
    """Each stored file that is not as it was, in words. One that has moved is known by its name in `now`."""
    for path, then in stored.items():
        name = os.path.basename(path)
        in_use = {new: content for new, content in (now or {}).items() if os.path.basename(new) == name}
        moved = [content for new, content in in_use.items() if new not in stored]
        found: Sequence[str | None] = [in_use[path]] if path in in_use else moved or [file_hash(path)]
        if then not in found:
            shown = Path(path).relative_to(Path.cwd()) if Path(path).is_relative_to(Path.cwd()) else path
            yield f"{shown} has {'been moved or deleted' if found == [None] else 'changed'}"


def _files_of_imported(name: str) -> dict[str, str]:
    """The files of a notebook, or of a module that Python imported. gamesim cannot load those again."""
    files = _hashes(list(read_by(name)))
    module = sys.modules.get(name)
    path = getattr(module, "__file__", None) or ""
    if name == "__main__" or name.startswith("gamesim.") or not path.endswith(".py") or is_library(path):
        return files
    spec = getattr(module, "__spec__", None)
    if name not in _first_seen or _first_seen[name][0] is not spec:
        _first_seen[name] = spec, _hashes([os.path.abspath(path)])
        with suppress(InputError):
            named = data_files(texts_in(playing_code(read_text(path))), Path(path).parent)
            _first_seen[name][1].update(_hashes(named))
    return _first_seen[name][1] | files


def _hashes(paths: list[str]) -> dict[str, str]:
    return {path: content for path in paths if (content := recent_hash(path))}
