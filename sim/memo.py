"""Remembers what was worked out for an object that cannot be a dictionary's key."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

Value = TypeVar("Value")


def once_per_object(work_out: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """Call this function once for each object, and keep the result for as long as the object lives."""
    known: dict[int, Value] = {}

    @wraps(work_out)
    def remembered(owner: Any) -> Value:
        if id(owner) not in known:
            known[id(owner)] = work_out(owner)
            weakref.finalize(owner, known.pop, id(owner), None)
        return known[id(owner)]

    return remembered
