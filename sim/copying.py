"""A deep copy that is quick on what games are made of: numbers, text, lists, dicts and plain objects."""

from copy import deepcopy
from enum import Enum
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from .settings import Settings

Value = TypeVar("Value")

_UNCHANGING = frozenset({int, float, bool, str, bytes, range, type(None), object})
_COPY_HOOKS = ("__deepcopy__", "__getstate__", "__reduce__", "__reduce_ex__", "__new__")
_plain_classes: WeakKeyDictionary[type, bool] = WeakKeyDictionary()


def clone(value: Value, copies: dict[int, Any] | None = None) -> Value:
    """What `copy.deepcopy` would give, except that frozen rules and bare `object()` markers are shared.

    `copies` gives, by `id`, the copies to use for some of its parts.
    """
    return _clone(value, copies or {})


def _clone(value: Any, copies: dict[int, Any]) -> Any:
    kind = type(value)
    if kind in _UNCHANGING:
        return value
    if id(value) in copies:
        return copies[id(value)]
    copy: Any
    if kind is list:
        copy = copies[id(value)] = []
        copy += [item if type(item) in _UNCHANGING else _clone(item, copies) for item in value]
    elif kind is dict:
        copy = copies[id(value)] = {}
        for key, item in value.items():
            copy[_clone(key, copies)] = _clone(item, copies)
    elif kind is tuple:
        copy = tuple([item if type(item) in _UNCHANGING else _clone(item, copies) for item in value])
    elif _is_plain(kind):
        copy = copies[id(value)] = object.__new__(kind)
        attributes = copy.__dict__
        for name, item in value.__dict__.items():
            attributes[name] = item if type(item) in _UNCHANGING else _clone(item, copies)
    elif isinstance(value, Settings | Enum):
        copy = copies[id(value)] = value
    else:
        copy = deepcopy(value, copies)
    return copy


def _is_plain(kind: type) -> bool:
    """Whether an object of this class is no more than its attributes."""
    plain = _plain_classes.get(kind)
    if plain is None:
        plain = _plain_classes[kind] = (
            bool(kind.__dictoffset__)
            and all(getattr(kind, hook, None) is getattr(object, hook, None) for hook in _COPY_HOOKS)
            and not hasattr(kind, "__setstate__")
            and not any(getattr(base, "__slots__", ()) for base in kind.__mro__)
        )
    return plain
