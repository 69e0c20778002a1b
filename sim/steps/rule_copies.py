"""Rules that play could change, as by shuffling a list in them, are copied for each game and each player."""

from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from functools import partial
from typing import Any

from pydantic import BaseModel

from ..memo import once_per_object
from ..settings import Settings

Copier = Callable[[Any], Any]


def own_copy(rules: Any) -> Any:
    """The rules, with a copy of each part that could be changed. The frozen parts are shared."""
    copier = _copier_of_rules(rules)
    return copier(rules) if copier else rules


def _copier(value: Any) -> Copier | None:
    """What makes a copy of this; None if it is frozen throughout."""
    if isinstance(value, BaseModel) and not value.__pydantic_private__ and not value.__pydantic_extra__:
        if (fields := _copiers_of(vars(value).items())) or not isinstance(value, Settings):
            return partial(_copied, fields)
        return None
    if type(value) in (dict, list):
        return partial(_copied, _copiers_of(value.items() if type(value) is dict else enumerate(value)))
    try:
        hash(value)
    except TypeError:
        return deepcopy
    return None


_copier_of_rules = once_per_object(_copier)


def _copiers_of(parts: Iterable[tuple[Any, Any]]) -> dict[Any, Copier]:
    return {key: copier for key, part in parts if (copier := _copier(part))}


def _copied(copiers: dict[Any, Copier], value: Any) -> Any:
    whole = copy(value)
    parts = whole if type(whole) in (dict, list) else vars(whole)
    for key, copier in copiers.items():
        parts[key] = copier(parts[key])
    return whole
