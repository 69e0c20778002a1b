"""Copies views several times as fast as `clone`, by writing a function for the shape that they have had.

For views like `{"coins": 3, "hand": ["fox"]}` it writes, in effect:

    coins, hand = view.values()
    "".join(hand)  # Fails unless they are all text.
    if type(coins) is int:
        return {"coins": coins, "hand": hand.copy()}

The function checks every part. A view of another shape goes to `clone`, and the function is written anew.
"""

from collections.abc import Callable
from inspect import isdatadescriptor
from keyword import iskeyword
from math import gcd
from typing import Any

from ..copying import UNCHANGING, clone, is_flat, is_plain
from ..memo import remembered

_MOST_REWRITES = 30
_MOST_PARTS = 100
_DEEPEST = 4


class ViewCopier:
    """For the views of one game. `copy(view, rules, own_rules)` puts `own_rules` where `rules` were."""

    def __init__(self) -> None:
        self._misfits: list[Any] = []
        self.copy: Callable[[Any, Any, Any], Any] = self._copy_misfit

    def _copy_misfit(self, view: Any, rules: Any, own_rules: Any) -> Any:
        if len(self._misfits) < _MOST_REWRITES:
            self._misfits.append(clone(view, {id(rules): _RULES}))
            self.copy = _Writer().function(self._misfits, self._copy_misfit)
        return clone(view, {id(rules): own_rules})


@remembered
def view_copier(state_class: Any, seats: int) -> ViewCopier:
    """The copier for this game's views, whose shape often depends on the number of seats."""
    return ViewCopier()


class _Rules:
    """Stands for the rules in a sample."""


_RULES = _Rules()


class _Writer:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._constants: dict[str, Any] = {}
        self._containers: list[str] = []
        self._texts: list[str] = []
        self._whole_numbers: list[str] = []
        self._general = False
        self._names = 0

    def function(self, samples: list[Any], misfit: Callable[..., Any]) -> Callable[[Any, Any, Any], Any]:
        whole_object = is_plain(type(samples[0]))
        copy = self._object(samples) if whole_object else self._part("view", samples, 0)
        if whole_object and self._general:
            return _cloned  # Moves may be tried on a state, so parts that were one object must stay one.
        if whole_object and len(self._containers) > 1:
            self._require(
                f"len({{{', '.join(f'id({name})' for name in self._containers)}}}) == {len(self._containers)}"
            )
        # Each of these calls refuses an item of another type, much faster than a loop would find it.
        if self._texts:
            self._lines.append(f"''.join([{', '.join(self._texts)}])")
        if self._whole_numbers:
            self._lines.append(f"gcd(1, {', '.join(self._whole_numbers)})")
        source = [
            "def copy(view, rules, own_rules):",
            *["    copies = {id(rules): own_rules}"] * self._general,
            "    try:",
            *(f"        {line}" for line in ["pass", *self._lines]),
            "    except (KeyError, TypeError, ValueError):",
            "        return misfit(view, rules, own_rules)",
            *(f"    {line}" for line in copy.splitlines()[:-1]),
            f"    return {copy.splitlines()[-1]}",
        ]
        tools = {"UNCHANGING": UNCHANGING, "clone": clone, "is_flat": is_flat, "gcd": gcd, "misfit": misfit}
        names: dict[str, Any] = self._constants | tools | {"new": object.__new__}
        exec(compile("\n".join(source), __file__, "exec"), names)
        return names["copy"]

    def _object(self, samples: list[Any]) -> str:
        kind, keys = type(samples[0]), list(vars(samples[0]))
        are_alike = all(type(sample) is kind and list(vars(sample)) == keys for sample in samples)
        if not (are_alike and _can_be_set(kind, keys)):
            return self._cloned("view")
        self._require(f"type(view) is {self._constant(kind)}")
        self._lines.append("attributes = view.__dict__")
        self._require(f"len(attributes) == {len(keys)}")
        lines = ["made = new(type(view))"]
        for key in keys:
            self._lines.append(f"attribute_{key} = attributes[{key!r}]")
            lines.append(
                f"made.{key} = {self._part(f'attribute_{key}', [vars(each)[key] for each in samples], 1)}"
            )
        return "\n".join([*lines, "made"])

    def _part(self, name: str, samples: list[Any], depth: int) -> str:
        """Add the checks of the value `name`, and return the expression that copies it."""
        kinds = set(map(type, samples))
        if kinds in ({int}, {str}):
            self._require(f"type({name}) is {kinds.pop().__name__}")
            return name
        if kinds <= UNCHANGING:
            self._require(f"type({name}) in UNCHANGING")
            return name
        if kinds == {_Rules}:
            self._require(f"{name} is rules")
            return "own_rules"
        if kinds not in ({list}, {dict}) or depth > _DEEPEST:
            return self._cloned(name)
        is_dict = kinds == {dict}
        contents = [list(sample.values() if is_dict else sample) for sample in samples]
        layouts = {tuple(sample if is_dict else range(len(sample))) for sample in samples}
        keys = [key for layout in layouts for key in layout]
        items = [item for content in contents for item in content]
        flat = is_flat(items)
        if not (is_flat(keys) and (flat or (len(layouts) == 1 and len(keys) <= _MOST_PARTS))):
            return self._cloned(name)
        self._require(f"type({name}) is {'dict' if is_dict else 'list'}")
        self._containers.append(name)
        if flat:
            if is_dict:
                self._require_flat(name, keys)
            self._require_flat(f"{name}.values()" if is_dict else name, items)
            return f"{name}.copy()"
        parts = [f"part_{self._names + place}" for place in range(len(keys))]
        self._names += len(parts)
        self._lines.append(f"{', '.join(parts)}, = {name}{'.values()' * is_dict}")
        copies = [
            self._part(part, list(column), depth + 1) for part, *column in zip(parts, *contents, strict=True)
        ]
        if not is_dict:
            return f"[{', '.join(copies)}]"
        self._require(f"[*{name}] == {self._constant(keys)}")
        changed = [
            f"{self._constant(key)}: {copy}"
            for key, part, copy in zip(keys, parts, copies, strict=True)
            if copy != part
        ]
        return f"{{**{name}, {', '.join(changed)}}}"

    def _require_flat(self, collection: str, samples: list[Any]) -> None:
        kinds = set(map(type, samples))
        if kinds <= {str}:
            self._texts.append(f"*{collection}")
        elif kinds <= {int, bool}:
            self._whole_numbers.append(f"*{collection}")
        else:
            self._require(f"is_flat({collection})")

    def _require(self, condition: str) -> None:
        self._lines.append(f"if not {condition}: raise ValueError")

    def _cloned(self, name: str) -> str:
        self._general = True
        return f"clone({name}, copies)"

    def _constant(self, value: Any) -> str:
        """A name for a value of the game's, so that its text does not enter the source."""
        name = f"constant_{len(self._constants)}"
        self._constants[name] = value
        return name


def _can_be_set(kind: Any, keys: list[Any]) -> bool:
    """Whether `made.key = value` does no more than store the value, for each of these."""
    return kind.__setattr__ is object.__setattr__ and all(
        type(key) is str
        and key.isascii()
        and key.isidentifier()
        and not iskeyword(key)
        and not isdatadescriptor(getattr(kind, key, None))
        for key in keys
    )


def _cloned(view: Any, rules: Any, own_rules: Any) -> Any:
    return clone(view, {id(rules): own_rules})
