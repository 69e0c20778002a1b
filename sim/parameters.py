"""Strategies' parameters: read as people type them, and written in one way."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from .errors import InputError
from .names import find_name, normalised

_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}
_LARGEST_WHOLE_NUMBER = 10**15
# Only a comma before `key=` separates parameters, so that `budget=1,000` is one.
_SEPARATOR = re.compile(r"[,;](?=\s*[^\W\d][\w -]*=)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")


def split_parameters(strategy: str, text: str) -> dict[str, str]:
    """`a=1,b=2` as a mapping."""
    given: dict[str, str] = {}
    for part in _SEPARATOR.split(text.rstrip(", ")) if text.strip() else ():
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not key or not equals:
            raise InputError(
                f"Cannot read {part[:80]!r} as a parameter. Write {strategy}:key=value,key=value."
            )
        if normalised(key) in map(normalised, given):
            raise InputError(f"Strategy {strategy}: {key} is given twice. Give it once.")
        given[key] = value
    return given


def written(value: Any) -> str:
    """A parameter's value as it appears in a label."""
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def converted(what: str, value: Any, kind: type, limits: tuple[float, float], choices: Sequence[str]) -> Any:
    """`value` as a `kind`, within its limits or among its choices. `what` names it in errors."""
    result: Any
    if kind is bool:
        result, allowed = _BOOLEANS.get(str(value).strip().lower()), "true or false"
    elif kind is str and choices:
        result, allowed = find_name(str(value), choices), f"one of {', '.join(choices)}"
    elif kind is str:
        result, allowed = value if isinstance(value, str) else None, "text"
    else:
        result = _whole_number(value) if kind is int else _number(value)
        allowed = ("a whole number" if kind is int else "a number") + limits_in_words(limits)
        if result is not None and not limits[0] <= result <= limits[1]:
            result = None
    if result is None:
        raise InputError(f"{what} must be {allowed}, not {str(value)[:80]!r}.")
    return result


def limits_in_words(limits: tuple[float, float]) -> str:
    """` from 1 to 9`, or nothing if there are no limits."""
    low, high = limits
    if math.isinf(high):
        return "" if math.isinf(low) else f" of at least {written(low)}"
    return f" of at most {written(high)}" if math.isinf(low) else f" from {written(low)} to {written(high)}"


def _number(value: Any) -> float | None:
    if isinstance(value, str | Real) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := float(value)):
                return number + 0.0  # Turns -0.0 into 0.0.
    return None


def _whole_number(value: Any) -> int | None:
    if isinstance(value, Integral) and not isinstance(value, bool):
        value = int(value)
    elif isinstance(value, str) and _THOUSANDS.fullmatch(value.strip()):
        value = value.replace(",", "")
    number = _number(value)
    if number is None or not number.is_integer() or abs(number) > _LARGEST_WHOLE_NUMBER:
        return None
    return int(number)
