"""Works out from sample views how each of their parts is best read."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ...sim.steps import State
from ...sim.steps.state import in_words

#: The way to a part of a view. A step is a key or an attribute, or is marked as `#3` (an index), `@1` (the
#: next seat), `^pawn` (at that number's place), `*` (any item), `=fox` (that value) or `~size` (worked out).
Path = tuple[str, ...]

DEEPEST = 6
WORD = re.compile(r"(?<![\w)])-\d+|\d+|[^\W\d_]+")
_FEW_KINDS = 32
_MOST_NAMES = 120
_MOST_WORDS = 400
_SHORT_LIST = 4
_HAND = 12
_LONGEST_ROW = 1000


class Grid(NamedTuple):
    """Numbers in rows and columns, as one list."""

    numbers: list[float]
    shape: tuple[int, ...]


@dataclass
class Shape:
    """How to read one part of a view. The items of a list have one shape."""

    #: A list or dict with one entry a seat, which is turned so that the player's own comes first.
    per_seat: bool = False
    #: A number that names a seat.
    is_seat: bool = False
    #: For a number that is a place in other parts of the view, as a pawn's is on a board: their keys.
    places_in: tuple[str, ...] = ()
    #: How many of a list's items are read by their place.
    places: int = 0
    #: Whether a list's length changes.
    varies: bool = False
    #: Whether a list's items are counted by kind, and whether their parts are added up.
    counted: bool = False
    summed: bool = False
    #: Whether a list has held only numbers, and whether only whole numbers and text.
    numeric: bool = False
    atoms: bool = False
    #: Text is read `whole`, or as `letters` or `words`.
    text: str = "whole"


@dataclass
class _Sightings:
    kinds: set[str] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    numbers: set[Any] = field(default_factory=set)
    #: Each with the number of players at that table.
    lengths: set[tuple[int, int]] = field(default_factory=set)
    item_kinds: set[Any] = field(default_factory=set)
    numeric: bool = True
    atoms: bool = True
    ordered: bool = True


def family_of(path: Path) -> Path:
    """The path with every index made `*`."""
    return tuple("*" if step[:1] in "#@^" else step for step in path)


def name_of(value: Any) -> str:
    """A value as text that is the same in every process."""
    return value.name if isinstance(value, Enum) else in_words(value)


def key_step(key: Any) -> str:
    """A dict's key as a step of a path."""
    return f"#{key}" if type(key) is int else name_of(key) or "''"


def plain(value: Any) -> Any:
    """The value as a number, text, None, list, tuple, set, dict or `Grid`; or `NotImplemented`."""
    if value is None or type(value) in (int, float, bool, str, list, tuple, set, dict, Grid):
        return value
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, np.ndarray | np.generic):
        is_grid = value.ndim > 1 and value.dtype.kind in "biuf"
        return Grid(value.ravel().tolist(), value.shape) if is_grid else plain(value.tolist())
    for kinds, convert in _CONVERSIONS:
        if isinstance(value, kinds):
            return convert(value)
    return NotImplemented if callable(value) else _attributes(value)


_CONVERSIONS: list[tuple[Any, Any]] = [
    (str, str.__str__),
    (Real, float),
    (Mapping, dict),
    (tuple, tuple),
    (list | deque | range | bytes | bytearray, list),
    (set | frozenset, set),
]


def _attributes(value: Any) -> Any:
    if isinstance(value, State):
        return {name: part for name, part in vars(value).items() if part is not value.rules}
    if hasattr(value, "__dict__"):
        return vars(value)
    if is_dataclass(value):
        return {each.name: getattr(value, each.name, None) for each in fields(value)}
    slots = [name for base in type(value).__mro__ for name in getattr(base, "__slots__", ())]
    return {name: getattr(value, name, None) for name in slots} or NotImplemented


def kind_of(item: Any) -> Any:
    """What a list's item is counted as. It may turn out to be unhashable."""
    if type(item) in (int, str, tuple):
        return item
    item = plain(item)
    return tuple(item.values()) if type(item) is dict else tuple(item) if type(item) is list else item


def pieces_of(text: str, shape: Shape) -> list[str]:
    """Text that is not read whole."""
    return list(text) if shape.text == "letters" else WORD.findall(text)


class ShapeSurvey:
    """Looks at views, and then says what shape each part has."""

    def __init__(self) -> None:
        self._seen: defaultdict[Path, _Sightings] = defaultdict(_Sightings)
        #: What could not be read, and why.
        self.unread: dict[Path, str] = {}

    def look_at(self, value: Any, players: int, path: Path = ()) -> None:
        if path and isinstance(value, State):
            return
        seen, part = self._seen[path], plain(value)
        if part is NotImplemented:
            self.unread[path] = f"is a {type(value).__name__}"
        elif type(part) is str:
            seen.texts.add(part)
        elif type(part) in (int, float):
            seen.numbers.add(part)
        elif type(part) in (list, tuple, set, dict) and len(path) >= DEEPEST:
            self.unread[path] = "lies too deep"
        elif type(part) is dict:
            seen.lengths.add((len(part) if list(part) == list(range(players)) else -1, players))
            seen.numeric &= all(type(item) in (int, float, bool) for item in part.values())
            for key, item in part.items():
                self.look_at(item, players, family_of((*path, key_step(key))))
        elif type(part) in (list, tuple, set):
            seen.ordered &= type(part) is not set
            self._look_at_items(part, players, path)

    def _look_at_items(self, items: Any, players: int, path: Path) -> None:
        seen = self._seen[path]
        seen.kinds.add("list")
        seen.lengths.add((len(items), players))
        seen.numeric &= all(type(item) in (int, float, bool) for item in items)
        seen.atoms &= all(type(item) in (int, str) for item in items)
        for item in items:
            if len(seen.item_kinds) <= _MOST_WORDS:
                seen.item_kinds.add(_flat_kind(item))
            self.look_at(item, players, (*path, "*"))

    def shapes(self, players: int, indexed: bool) -> dict[Path, Shape]:
        """`indexed` says that options hold numbers, which may be places in a list."""
        split = {path: self._split_text(path, players) for path in list(self._seen)}
        shapes = {path: _shape(seen, path, players, indexed) for path, seen in self._seen.items()}
        for path, text in split.items():
            shapes[path].text = text
        rows = {
            path[0]: shape.places for path, shape in shapes.items() if len(path) == 1 and not shape.varies
        }
        for path, seen in self._seen.items():
            if len(path) == 1 and not shapes[path].is_seat:
                shapes[path].places_in = tuple(
                    key for key, size in rows.items() if _are_places(seen.numbers, size)
                )
        return shapes

    def _split_text(self, path: Path, players: int) -> str:
        texts = self._seen[path].texts
        if len(texts) <= _MOST_NAMES:
            return "whole"
        lengths = set(map(len, texts))
        shape = Shape(text="letters" if len(lengths) == 1 and max(lengths) <= _LONGEST_ROW else "words")
        for text in sorted(texts):
            self._look_at_items(pieces_of(text, shape), players, path)
        if len(self._seen[*path, "*"].texts) > _MOST_WORDS:
            self.unread[path] = "is text with too many different words"
        return shape.text


def _flat_kind(item: Any) -> Any:
    """The item's kind; `NotImplemented` if it has none, as when it holds a list."""
    kind = kind_of(item)
    return kind if _is_name(kind) else NotImplemented


def _is_name(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_name, value))
    return value is None or isinstance(value, int | float | str | Enum)


def _shape(seen: _Sightings, path: Path, players: int, indexed: bool) -> Shape:
    lengths = {length for length, count in seen.lengths if count == players}
    per_seat = players > 1 and bool(lengths) and all(length == count for length, count in seen.lengths)
    is_seat = players > 1 and len(path) == 1 and _are_seats(seen.numbers, players)
    shape = Shape(
        per_seat and seen.ordered, is_seat, numeric=seen.numeric and bool(lengths), atoms=seen.atoms
    )
    if shape.per_seat or "list" not in seen.kinds or not lengths:
        return shape
    longest = max(lengths)
    shape.varies = len(lengths) > 1 or not longest or not seen.ordered
    if not shape.varies:
        shape.places = min(longest, _LONGEST_ROW)
    elif seen.ordered and (indexed or longest <= _SHORT_LIST):
        shape.places = min(longest, _HAND)
    # A short row may be a hand, in which the order means nothing.
    if shape.varies or longest <= _HAND:
        kinds = seen.item_kinds
        are_names = not any(isinstance(kind, tuple | float) for kind in kinds)
        most = _MOST_WORDS if shape.varies else _FEW_KINDS
        shape.counted = NotImplemented not in kinds and len(kinds) <= most
        shape.summed = shape.varies and not (shape.counted and (are_names or len(kinds) <= _FEW_KINDS))
    return shape


def _are_places(numbers: set[Any], size: int) -> bool:
    return size > 2 and numbers <= set(range(size)) and len(numbers) > 0.75 * size and size - 1 in numbers


def _are_seats(numbers: Iterable[Any], players: int) -> bool:
    return set(range(players)) <= set(numbers) <= set(range(-1, players + 1))
