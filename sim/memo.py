"""Remembers what was worked out for a class, or for an object that cannot be a dictionary's key."""

import weakref
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])


def remembered(work_out: Function) -> Function:
    """`lru_cache`, for a function of classes, which type checkers take to be unhashable."""
    return cast(Function, lru_cache(maxsize=256)(work_out))


def once_per_object(work_out: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """Call this function once for each object, and keep the result for as long as the object lives."""
    known: dict[int, Value] = {}

    @wraps(work_out)
    def recalled(owner: Any) -> Value:
        if id(owner) not in known:
            known[id(owner)] = work_out(owner)
            weakref.finalize(owner, known.pop, id(owner), None)
        return known[id(owner)]

    return recalled
