"""Finds a user's class by file, by module or by entry point, and says how to find it again."""

import importlib
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError, unknown
from ..names import find_name, match_name
from .failures import failure_in_words
from .files import file_of, local_path, run_file
from .reading import watch_reading

# The path ends at `.py`, so a drive letter's colon is part of it.
_FILE = re.compile(r"(?P<path>[^=]*?\.py|.*?\.py(?=:\w+(:|$)))(:(?P<rest>.*))?", re.IGNORECASE | re.DOTALL)


def split_file(text: str) -> tuple[str, str] | None:
    """`bots.py:Hoarder:greed=2` as the path and the rest. None if it does not start with a Python file."""
    if text.lower().endswith(".py") and ("=" not in text or Path(text).is_file()):
        return text, ""
    match = _FILE.fullmatch(text)
    return (match["path"], match["rest"] or "") if match else None


def load_module(source: str) -> ModuleType | None:
    """The module at this path or of this dotted name. None if it is a name that no module has."""
    watch_reading()
    with _blamed_on(source):
        if source.lower().endswith(".py"):
            return run_file(_existing(Path(source).expanduser()))
        if not all(part.isidentifier() for part in source.split(".")):
            return None
        is_running = source.partition(".")[0] in ("__main__", "gamesim")
        nearby = None if is_running else local_path(Path.cwd(), source)
        if nearby and nearby.is_file():
            return run_file(nearby, Path.cwd())
        try:
            return importlib.import_module(source)
        except ModuleNotFoundError as error:
            if f"{source}.".startswith(f"{error.name}."):
                return None
            raise


def installed_names(group: str) -> list[str]:
    """The names that installed packages offer as entry points of this group."""
    return sorted(entry_points(group=group).names)


def load_installed(group: str, name: str) -> Any:
    """What the entry point of this name refers to."""
    with _blamed_on(f"the installed {name!r}"):
        return entry_points(group=group)[name].load()


def defined_in(module: ModuleType | None, base: type) -> dict[str, Any]:
    """The public subclasses of `base` that this module defines, in order, by their names in it."""
    return {
        name: value
        for name, value in (vars(module) if module else {}).items()
        if isinstance(value, type) and issubclass(value, base) and not name.startswith("_")
        if module and value.__module__ == module.__name__
    }


def member(module: ModuleType, name: str, kind: str, candidates: Mapping[str, Any], source: str) -> Any:
    """What a module has under this name, or the candidate that the name spells."""
    if isinstance(getattr(module, name, None), type):
        return getattr(module, name)
    if find_name(name, candidates) is None and hasattr(module, name):
        return getattr(module, name)
    return candidates[match_name(f"{kind} in {Path(source).name}:", name, candidates)]


def reference_of(defined: type) -> str | None:
    """`/path/bots.py:Hoarder` or `package.bots:Hoarder`; None for a class of a notebook or of a function."""
    module = sys.modules.get(defined.__module__)
    if defined.__module__ == "__main__" or getattr(module, defined.__qualname__, None) is not defined:
        return None
    return f"{file_of(defined.__module__) or defined.__module__}:{defined.__qualname__}"


def _existing(path: Path) -> Path:
    if not path.is_file():
        neighbours = sorted(str(file) for file in path.parent.glob("*.py"))
        raise (
            unknown("file", path, neighbours)
            if neighbours
            else InputError(f"There is no file {str(path)!r}.")
        )
    return path


@contextmanager
def _blamed_on(source: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        words = failure_in_words(error)
        if isinstance(error, InputError) and words.startswith("InputError"):
            raise  # No line of the user's ran: the file is missing or unreadable.
        place = (
            words.removeprefix(Path(source).name)
            if words.startswith(f"{Path(source).name},")
            else f": {words}"
        )
        raise InputError(f"Cannot load {source}{place}") from error
