"""An exception in a user's code, as one line."""

import re
import sysconfig
import traceback
from pathlib import Path

from pydantic import PydanticSchemaGenerationError, PydanticUserError, ValidationError

_OWN_FOLDER = Path(__file__).resolve().parents[2]
_OWN_SOURCE = [_OWN_FOLDER / part for part in ("sim", "strategies", "reports", "cli.py", "__init__.py")]


def is_library(file: str) -> bool:
    """Whether this file belongs to Python, to gamesim or to an installed package."""
    return _is_installed(file) or _is_python_or_gamesim(file)


def failure_in_words(error: BaseException) -> str:
    """`bots.py, line 7: KeyError: 'soup'`, at the last line of the user's own that ran."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    cause = " ".join(_cause(error).split()).removesuffix(":")[:400]
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not _is_python_or_gamesim(frame.filename)]
    # If all of them are installed, the first is the plug-in and the rest are what it called.
    own = [frame for frame in outside if not _is_installed(frame.filename)] or outside[:1]
    return f"{Path(own[-1].filename).name}, line {own[-1].lineno}: {cause}" if own else cause


def _cause(error: BaseException) -> str:
    """Pydantic's own reports are written for programmers, and end in a link."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where = ".".join([error.title, *map(str, first["loc"])])
        if first["type"].startswith("frozen"):
            return f"{where} is a setting, and cannot be changed in play. Keep what changes in the state"
        _, should, demand = first["msg"].partition(" should ")
        if should:
            return f"{where} must {demand.partition(', unable')[0]}, not {first['input']!r:.60}"
        return f"{where}: {first['msg'].removeprefix('Value error, ')}"
    if isinstance(error, PydanticSchemaGenerationError):
        kind = re.sub(
            r"<class '(?:\w+\.)*(\w+)'>", r"\1", error.message.partition(" for ")[2].partition(". Set")[0]
        )
        return f"a setting cannot be a {kind}. Use numbers, text, lists, dicts and Settings classes"
    if isinstance(error, PydanticUserError):
        return error.message
    if unfit := re.match(r"Unable to apply constraint '(\w+)' to supplied value (.*)", str(error)):
        return (
            f"a setting has the limit {unfit[1]}, which does not suit its value {unfit[2]}. Remove the limit"
        )
    return f"{type(error).__name__}: {error}"


def _is_installed(file: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)


def _is_python_or_gamesim(file: str) -> bool:
    path = Path(file).resolve()
    in_python = path.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve()) and not _is_installed(file)
    return in_python or file.startswith("<frozen") or any(map(path.is_relative_to, _OWN_SOURCE))
