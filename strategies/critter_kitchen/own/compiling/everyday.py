"""What translated code calls in place of those of Python's functions that Numba lacks or does otherwise."""

from typing import Any

from numba import types
from numba.core.errors import TypingError
from numba.extending import overload, register_jitable

from .....sim.critter_kitchen.plain.items import item_with


@register_jitable
def best_of(pairs: Any, highest: bool) -> Any:
    """`max` or `min`, over pairs of a key and a value. The first of equals wins, as in Python."""
    best = pairs[0]
    for pair in pairs:
        if pair[0] > best[0] if highest else pair[0] < best[0]:
            best = pair
    return best[1]


@register_jitable
def best_or(pairs: Any, highest: bool, default: Any) -> Any:
    return best_of(pairs, highest) if len(pairs) else default


@register_jitable
def in_order(pairs: Any, reverse: bool) -> Any:
    """`sorted`, over such pairs. Equals keep their order."""
    for end in range(1, len(pairs)):
        pair, place = pairs[end], end
        while place > 0 and (pairs[place - 1][0] < pair[0] if reverse else pair[0] < pairs[place - 1][0]):
            pairs[place] = pairs[place - 1]
            place -= 1
        pairs[place] = pair
    return [pair[1] for pair in pairs]


@register_jitable
def overwrite(values: Any, others: Any) -> None:
    for place in range(len(values)):
        values[place] = others[place]


@register_jitable
def total(values: Any, start: Any = 0) -> Any:
    result = start
    for value in values:
        result = result + value
    return result


@register_jitable
def any_true(values: Any) -> bool:
    for value in values:
        if value:
            return True
    return False


@register_jitable
def all_true(values: Any) -> bool:
    for value in values:
        if not value:
            return False
    return True


@register_jitable
def first(values: Any) -> Any:
    return values[0]


@register_jitable
def first_or(values: Any, default: Any) -> Any:
    return values[0] if len(values) else default


@register_jitable
def as_list(values: Any) -> Any:
    return [value for value in values]  # noqa: C416


@register_jitable
def backwards(values: Any) -> Any:
    return as_list(values)[::-1]


@register_jitable
def contains(values: Any, wanted: Any) -> bool:
    for value in values:
        if value == wanted:
            return True
    return False


@register_jitable
def look_up(keys: Any, values: Any, wanted: Any) -> Any:
    """`[wanted]` of a constant dict."""
    for place in range(len(keys)):
        if keys[place] == wanted:
            return values[place]
    raise KeyError


@register_jitable
def look_up_or(keys: Any, values: Any, wanted: Any, default: Any = None) -> Any:
    return look_up(keys, values, wanted) if contains(keys, wanted) else default


@register_jitable
def no_items(root: Any) -> Any:
    """An empty list that Numba knows the type of."""
    return [item_with(root, 0)][:0]


@register_jitable
def known(value: Any, is_set: bool) -> Any:
    if not is_set:
        raise UnboundLocalError
    return value


def store(values: Any, place: Any, value: Any) -> None:
    """`values[place] = value`, except that Numba would silently round the value to fit."""


@overload(store, strict=False)
def _store(values: Any, place: Any, value: Any) -> Any:
    def stored(values: Any, place: Any, value: Any) -> None:
        values[place] = value

    held = getattr(values, "value_type", None) or getattr(values, "dtype", None)
    ranks = (types.Boolean, types.Integer, types.Float)
    rank, needed = ([isinstance(kind, sort) for sort in ranks] for kind in (held, value))
    if any(rank) and any(needed) and rank.index(True) < needed.index(True):
        raise TypingError(f"{ADVICE}the list or dict cannot hold this number. Start it with 0.0, not 0.")
    return stored


#: Marks, in Numba's long reports, a line that is meant for the user.
ADVICE = "gamesim: "
