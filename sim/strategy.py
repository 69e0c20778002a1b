"""What every strategy has, whatever the game: a name and parameters."""

import hashlib
import math
from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np

from .copying import clone
from .errors import InputError
from .memo import remembered
from .names import match_name
from .parameters import converted, written
from .plugins import fingerprint, reference_of

Class = TypeVar("Class", bound=type)

_NOT_PARAMETERS = ("name", "limits", "choices")
_KINDS = (bool, int, float, str)


class Strategy:
    """A way to play. Its public class attributes that are numbers, text or booleans are its parameters."""

    #: As typed after `--strategy`. A subclass that sets none is named after its class.
    name: ClassVar[str] = "strategy"
    #: The lowest and highest value of each parameter that has limits. Subclasses can only narrow them.
    limits: ClassVar[dict[str, tuple[float, float]]] = {}
    #: The values that a text parameter may take.
    choices: ClassVar[dict[str, Sequence[str]]] = {}

    #: Set by `@searches`.
    _searches: ClassVar[bool] = False
    #: Above 1 if a different strategy at the same table has the same name and parameters.
    _namesake = 1
    #: Whether it holds something that its class and parameters would not make again.
    _has_own_state = False
    #: The content of the file that it plays by, such as a trained network, once it has one.
    _file: bytes | None = None

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __init__(self, **parameters: Any) -> None:
        # The catalog sets the parameters first, for subclasses that do not pass them on.
        already_set = {key: value for key, value in vars(self).items() if key in _parameter_kinds(type(self))}
        vars(self).update(self.checked({**already_set, **parameters}))

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """Each parameter's default."""
        return {key: getattr(cls, key) for key in _parameter_kinds(cls)}

    @classmethod
    def limits_of(cls, key: str) -> tuple[float, float]:
        """The range that this class and all its bases allow a parameter."""
        ranges = [vars(base).get("limits", {}).get(key, (-math.inf, math.inf)) for base in cls.__mro__]
        return max(low for low, _ in ranges), min(high for _, high in ranges)

    @classmethod
    def choices_of(cls, key: str) -> Sequence[str]:
        """The values that a text parameter may take; none if it may take any."""
        declared = (vars(base).get("choices", {}) for base in cls.__mro__)
        return next((choices[key] for choices in declared if key in choices), ())

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's value, given or default, of its own type and within its limits."""
        values = cls.defaults()
        if given and not values:
            raise InputError(f"Strategy {cls.name} has no parameters. Declare each as a class attribute.")
        for key, value in given.items():
            values[match_name(f"{cls.name} parameter", key, values)] = value
        return {key: cls._checked_value(key, value) for key, value in values.items()}

    @classmethod
    def _checked_value(cls, key: str, value: Any) -> Any:
        kind = _parameter_kinds(cls)[key]
        return converted(f"Strategy {cls.name}: {key}", value, kind, cls.limits_of(key), cls.choices_of(key))

    @property
    def parameters(self) -> dict[str, Any]:
        """Each parameter's value."""
        return {key: getattr(self, key) for key in _parameter_kinds(type(self))}

    @property
    def label(self) -> str:
        """The name in results, with any parameters that differ from the defaults: `search:budget=50`."""
        return self._with_parameters(self.name)

    @property
    def reference(self) -> str | None:
        """The text that loads this strategy again. None if there is none, as for a notebook's."""
        if self._has_own_state:
            return None
        home = self.name if type(self).__module__.startswith("gamesim.") else reference_of(type(self))
        return home and self._with_parameters(home)

    @property
    def fingerprint(self) -> str:
        """Changes when the strategy's source code does, or what the object holds."""
        file = [hashlib.sha256(self._file).hexdigest()] if self._file else []
        return fingerprint(type(self), self._held(), *file)

    def _held(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in vars(Strategy)}

    @property
    def _needs_file(self) -> bool:
        """Whether it must get ready for each table: it then plays as `_with_file(_file_for(...))`."""
        return False

    def _file_for(self, matchup: Any, preparation: Any) -> bytes:
        """What it plays by at this table, found or made now. The results folder keeps a copy."""
        raise NotImplementedError

    def _with_file(self, content: bytes) -> Self:
        ready = copy(self)
        ready._file = content
        return ready

    def fresh(self) -> Self:
        """A copy for one seat in one game, so that nothing that it remembers outlives the game."""
        new = object.__new__(type(self))
        in_class = {key: getattr(self, key) for key in _class_memory(type(self))}
        vars(new).update(clone(in_class | vars(self)))
        return new

    def _with_parameters(self, name: str) -> str:
        if self._namesake > 1:
            name += f"#{self._namesake}"
        changed = [
            f"{key}={written(value)}"
            for key, value in self.parameters.items()
            if value != (default := getattr(type(self), key)) and value != self._checked_value(key, default)
        ]
        return f"{name}:{','.join(changed)}" if changed else name

    def __repr__(self) -> str:
        return f"<strategy {self.label}>"


def searches(strategy: Class) -> Class:
    """Put `@searches` above a strategy that plays games out before it decides. It gets far fewer games."""
    if not (isinstance(strategy, type) and issubclass(strategy, Strategy)):
        raise InputError("@searches is for a strategy. Put it above `class`.")
    cast(type[Strategy], strategy)._searches = True
    return strategy


@remembered
def _parameter_kinds(strategy: type) -> dict[str, type]:
    """Each parameter's type, which is that of its first default: `greed = 2` may override `greed = 1.5`."""
    kinds: dict[str, type] = {}
    for base in reversed(strategy.__mro__):
        for key, value in vars(base).items():
            if isinstance(value, _KINDS) and not key.startswith("_") and key not in _NOT_PARAMETERS:
                kinds.setdefault(key, next(kind for kind in _KINDS if isinstance(value, kind)))
    return kinds


@remembered
def _class_memory(strategy: type) -> dict[str, type]:
    """Class attributes such as `seen = []`, which all games would otherwise share. CONSTANTS are left out."""
    attributes = {key: value for base in reversed(strategy.__mro__) for key, value in vars(base).items()}
    return {
        key: type(value)
        for key, value in attributes.items()
        if isinstance(value, list | dict | set | deque | np.ndarray)
        and not (key.startswith("__") or key.isupper() or key in _NOT_PARAMETERS)
    }
