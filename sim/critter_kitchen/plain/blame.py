"""Says where a user's function is, for an answer that is wrong without any line having failed."""

import inspect
from pathlib import Path
from typing import Any


def defined_at(function: Any) -> str:
    """`my_bots.py, line 7: pick`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return getattr(function, "__name__", type(function).__name__)
    return f"{Path(code.co_filename).name}, line {code.co_firstlineno}: {code.co_name}"
