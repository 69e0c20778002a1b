"""What goes wrong in users' code, and where that code is."""

import inspect
from pathlib import Path
from typing import Any


def defined_at(function: Any) -> str:
    """`my_bots.py, line 7: pick`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return getattr(function, "__name__", type(function).__name__)
    return f"{Path(code.co_filename).name}, line {code.co_firstlineno}: {code.co_name}"


class Refusal(ValueError):
    """A user's code gave something that makes no sense here. The text says what would."""


class StrategyFailure(Exception):
    """A user's own decision raised an exception or made no sense. The text names the file and line."""
