"""A deep copy that is quick on what games are made of: numbers, text, lists, dicts and plain objects."""

import dataclasses
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from copy import deepcopy
from enum import Enum
from types import MethodType
from typing import Any, TypeVar

from .settings import Settings

Value = TypeVar("Value")
Copies = dict[int, Any]
Copier = Callable[[Any, Copies], Any]

UNCHANGING = frozenset({int, float, bool, str, bytes, range, type(None), object})
_COPY_HOOKS = ("__deepcopy__", "__getstate__", "__reduce__", "__reduce_ex__", "__new__")
_MOST_CLASSES = 2000
_DEEPEST_CONSTANT = 3


def clone(value: Value, copies: Copies | None = None) -> Value:
    """What `copy.deepcopy` would give, except that what is frozen, and bare `object()` markers, are shared.

    `copies` gives, by `id`, the copies to use for some of its parts, and takes in those that are made.
    """
    if copies is None:
        copies = {}
    elif id(value) in copies:
        return copies[id(value)]
    return _copiers[type(value)](value, copies)


def is_flat(items: Iterable[Any]) -> bool:
    """Whether none of these can be changed."""
    for item in items:
        if type(item) not in UNCHANGING:
            return False
    return True


def _list(value: list[Any], copies: Copies) -> list[Any]:
    copy = copies[id(value)] = value.copy()
    if value and not is_flat(value):
        for place, item in enumerate(value):
            copy[place] = copies[id(item)] if id(item) in copies else _copiers[type(item)](item, copies)
    return copy


def _dict(value: dict[Any, Any], copies: Copies) -> dict[Any, Any]:
    copy = copies[id(value)] = value.copy()
    if not is_flat(value):
        copy.clear()
        for key, item in value.items():
            copy[clone(key, copies)] = clone(item, copies)
    else:
        for key, item in value.items():
            if type(item) not in UNCHANGING:
                copy[key] = copies[id(item)] if id(item) in copies else _copiers[type(item)](item, copies)
    return copy


def _defaultdict(value: defaultdict[Any, Any], copies: Copies) -> Any:
    copy: Any = _dict(value, copies)
    if isinstance(value.default_factory, MethodType):
        copy.default_factory = deepcopy(value.default_factory, copies)
    return copy


def _object(value: Any, copies: Copies) -> Any:
    copy = copies[id(value)] = object.__new__(type(value))
    attributes = value.__dict__.copy()
    for name, item in attributes.items():
        if type(item) not in UNCHANGING:
            attributes[name] = copies[id(item)] if id(item) in copies else _copiers[type(item)](item, copies)
    object.__setattr__(copy, "__dict__", attributes)
    return copy


def _tuple(value: tuple[Any, ...], copies: Copies) -> tuple[Any, ...]:
    if is_flat(value):
        return value
    return tuple.__new__(type(value), [clone(item, copies) for item in value])


def _collection(value: Any, copies: Copies) -> Any:
    if not is_flat(value):
        return deepcopy(value, copies)
    copy = copies[id(value)] = value.copy()
    return copy


def _shared(value: Any, copies: Copies) -> Any:
    return value


def _own_way(value: Any, copies: Copies) -> Any:
    copy = copies[id(value)] = value.__deepcopy__(copies)
    return copy


def _shared_if_constant(otherwise: Copier) -> Copier:
    return lambda value, copies: value if _is_constant(value, _DEEPEST_CONSTANT) else otherwise(value, copies)


def _is_constant(value: Any, depth: int) -> bool:
    """Whether it is frozen throughout."""
    kind = type(value)
    if kind in (tuple, frozenset):
        parts = value
    elif _is_frozen_dataclass(kind):
        parts = (
            vars(value).values()
            if kind.__dictoffset__
            else [getattr(value, each.name, None) for each in dataclasses.fields(kind)]
        )
    else:
        return _copiers[kind] is _shared
    return is_flat(parts) or (depth > 0 and all(_is_constant(part, depth - 1) for part in parts))


def _is_frozen_dataclass(kind: type) -> bool:
    return "__dataclass_params__" in vars(kind) and vars(kind)["__dataclass_params__"].frozen


class _Copiers(dict[type, Copier]):
    def __missing__(self, kind: type) -> Copier:
        if len(self) > _MOST_CLASSES:
            self.clear()  # Games that are loaded again and again would otherwise never be freed.
        copier = self[kind] = _copier_for(kind)
        return copier


_copiers = _Copiers()


def _copier_for(kind: type) -> Copier:
    if kind in UNCHANGING or issubclass(kind, Settings | Enum):
        return _shared
    if kind is list:
        return _list
    if kind in (dict, Counter, OrderedDict):
        return _dict
    if kind is defaultdict:
        return _defaultdict
    if kind is tuple or (issubclass(kind, tuple) and hasattr(kind, "_fields") and not kind.__dictoffset__):
        return _tuple
    if kind in (set, frozenset, deque):
        return _collection
    if getattr(kind, "__deepcopy__", None) and not issubclass(kind, type):
        return _own_way
    copier: Copier = _object if is_plain(kind) else deepcopy
    return _shared_if_constant(copier) if _is_frozen_dataclass(kind) else copier


def is_plain(kind: type) -> bool:
    """Whether an object of this class is no more than its attributes."""
    return (
        bool(kind.__dictoffset__)
        and all(getattr(kind, hook, None) is getattr(object, hook, None) for hook in _COPY_HOOKS)
        and not hasattr(kind, "__setstate__")
        and not any(getattr(base, "__slots__", ()) for base in kind.__mro__)
    )
