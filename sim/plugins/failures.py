"""An exception in a user's code, as one line."""

import sysconfig
import traceback
from pathlib import Path

_OWN_FOLDER = Path(__file__).resolve().parents[2]
_OWN_SOURCE = [_OWN_FOLDER / part for part in ("sim", "strategies", "reports")]


def is_library(file: str) -> bool:
    """Whether this file belongs to Python, to gamesim or to an installed package."""
    path = Path(file).resolve()
    return (
        file.startswith("<frozen")
        or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
        or any(
            path.is_relative_to(home) for home in (*_OWN_SOURCE, Path(sysconfig.get_path("stdlib")).resolve())
        )
    )


def failure_in_words(error: BaseException) -> str:
    """`bots.py, line 7: KeyError: 'soup'`, at the last line of the user's own that ran."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:400]
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_library(frame.filename)]
    if not frames:
        return cause
    return f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: {cause}"
