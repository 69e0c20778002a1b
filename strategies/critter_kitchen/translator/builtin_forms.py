"""What translated code calls in place of those of Python's functions that Numba lacks or does otherwise."""

from typing import Any

from numba import types
from numba.core.errors import TypingError

from ....sim.critter_kitchen.python_api.items import item_with
from .linking import helper, overload
from .part_types import text_with

#: Marks, in Numba's long reports, a line that is meant for the user.
ADVICE = "gamesim: "


@helper
def best_of(pairs: Any, highest: bool) -> Any:
    """`max` or `min`, over pairs of a key and a value. The first of equals wins, as in Python."""
    best = pairs[0]
    for pair in pairs:
        if pair[0] > best[0] if highest else pair[0] < best[0]:
            best = pair
    return best[1]


@helper
def best_or(pairs: Any, highest: bool, default: Any) -> Any:
    return best_of(pairs, highest) if len(pairs) else default


@helper
def in_order(pairs: Any, reverse: bool) -> Any:
    """`sorted`, over such pairs. Equals keep their order."""
    for end in range(1, len(pairs)):
        pair, place = pairs[end], end
        while place > 0 and (pairs[place - 1][0] < pair[0] if reverse else pair[0] < pairs[place - 1][0]):
            pairs[place] = pairs[place - 1]
            place -= 1
        pairs[place] = pair
    return [pair[1] for pair in pairs]


@helper
def overwrite(values: Any, others: Any) -> None:
    for place in range(len(values)):
        values[place] = others[place]


@helper
def total(values: Any, start: Any = 0) -> Any:
    result = start
    for value in values:
        result = result + value
    return result


@helper
def any_true(values: Any) -> bool:
    for value in values:
        if value:
            return True
    return False


@helper
def all_true(values: Any) -> bool:
    for value in values:
        if not value:
            return False
    return True


@helper
def first(values: Any) -> Any:
    return values[0]


@helper
def first_or(values: Any, default: Any) -> Any:
    return values[0] if len(values) else default


@helper
def as_list(values: Any) -> Any:
    return [value for value in values]  # noqa: C416


@helper
def backwards(values: Any) -> Any:
    return as_list(values)[::-1]


@helper
def contains(values: Any, wanted: Any) -> bool:
    for value in values:
        if value == wanted:
            return True
    return False


@helper
def look_up(keys: Any, values: Any, wanted: Any) -> Any:
    """`[wanted]` of a constant dict."""
    for place in range(len(keys)):
        if keys[place] == wanted:
            return values[place]
    raise KeyError


@helper
def look_up_or(keys: Any, values: Any, wanted: Any, default: Any = None) -> Any:
    return look_up(keys, values, wanted) if contains(keys, wanted) else default


@helper
def no_items(root: Any) -> Any:
    """An empty list that Numba knows the type of."""
    return [item_with(root, 0)][:0]


@helper
def no_counts(zero: Any) -> Any:
    """An empty dict from text to numbers like this one."""
    counts = {text_with(0): zero}
    counts.clear()
    return counts


@helper
def known(value: Any, is_set: bool) -> Any:
    if not is_set:
        raise UnboundLocalError
    return value


def must_fit(values: Any, value: Any) -> None:
    """Refuses to compile where Numba would silently round a value to fit it into a list or a dict."""


@overload(must_fit)
def _must_fit(values: Any, value: Any) -> Any:
    held = getattr(values, "value_type", None) or getattr(values, "dtype", None)
    sorts = (types.Boolean, types.Integer, types.Float)
    room, needed = ([isinstance(kind, sort) for sort in sorts] for kind in (held, value))
    if any(room) and any(needed) and room.index(True) < needed.index(True):
        raise TypingError(f"{ADVICE}the list or dict cannot hold this number. Start it with 0.0, not 0.")
    return must_fit
