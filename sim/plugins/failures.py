"""An exception in a user's code, as one line."""

import sysconfig
import traceback
from pathlib import Path

_OWN_FOLDER = Path(__file__).resolve().parents[2]
_OWN_SOURCE = [_OWN_FOLDER / part for part in ("sim", "strategies", "reports", "cli.py", "__init__.py")]


def is_library(file: str) -> bool:
    """Whether this file belongs to Python, to gamesim or to an installed package."""
    return _is_installed(file) or _is_python_or_gamesim(file)


def failure_in_words(error: BaseException) -> str:
    """`bots.py, line 7: KeyError: 'soup'`, at the last line of the user's own that ran."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:400]
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not _is_python_or_gamesim(frame.filename)]
    # If all of them are installed, the first is the plug-in and the rest are what it called.
    own = [frame for frame in outside if not _is_installed(frame.filename)] or outside[:1]
    return f"{Path(own[-1].filename).name}, line {own[-1].lineno}: {cause}" if own else cause


def _is_installed(file: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)


def _is_python_or_gamesim(file: str) -> bool:
    path = Path(file).resolve()
    in_python = path.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve()) and not _is_installed(file)
    return in_python or file.startswith("<frozen") or any(map(path.is_relative_to, _OWN_SOURCE))
