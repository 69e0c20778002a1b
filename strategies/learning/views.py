"""Reads any view as a row of numbers. Each path in the view has a slot in the row."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import compress, product
from typing import Any

from ...sim.steps import State
from ...sim.steps.openspiel.states import SpielState
from .shapes import DEEPEST, Grid, Path, Shape, family_of, key_step, kind_of, name_of, pieces_of, plain

#: Takes whatever has no slot of its own, and is never read.
NO_SLOT = 0
_MOST_REMEMBERED = 20_000
_UNSEEN = Shape(varies=True, counted=True)


def seen_by(state: Any, seat: int) -> Any:
    """All that a learned player gets of a game: the seat's view, or OpenSpiel's numbers for it."""
    if isinstance(state, SpielState):
        if (numbers := state.observation(seat)) is not None:
            return Grid(numbers, _tensor_shape(state._loaded))
        view = state.view(seat)
        return str(state) if view is state else view
    return state.view(seat)


@lru_cache(maxsize=32)
def _tensor_shape(loaded: Any) -> tuple[int, ...]:
    return tuple(getattr(loaded.game, f"{loaded.tensor_source}_shape")())


class Lookup(dict[Any, Any]):
    """Remembers what a function gave for each key. Loops try `get` first, which is three times as fast."""

    __slots__ = ("_find",)

    def __init__(self, find: Callable[[Any], Any]) -> None:
        self._find = find

    def __missing__(self, key: Any) -> Any:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        found = self[key] = self._find(key)
        return found


class _Part:
    """One path of a view, with the slots and the parts that lie below it, each found when first needed."""

    def __init__(self, path: Path, shapes: Mapping[Path, Shape], slot_of: Callable[[Path], int]) -> None:
        self.shape = shapes.get(family_of(path), _UNSEEN)
        self.slot = slot_of(path)
        self.size_slot, self.lead_slot = slot_of((*path, "~size")), slot_of((*path, "~lead"))
        self.readers = _READERS if len(path) < DEEPEST else _READERS_OF_ATOMS
        self.is_seat, self.read_list = self.shape.is_seat, self.readers[list]
        self.below = below = Lookup(lambda step: _Part((*path, step), shapes, slot_of))
        self.keys = Lookup(lambda key: below[key_step(key)])
        self.key_slots = Lookup(lambda key: slot_of((*path, key_step(key))))
        self.name_slots = Lookup(lambda value: slot_of((*path, f"={name_of(value)}")))
        self.kind_slots = Lookup(lambda kind: slot_of((*path, "*", f"={name_of(kind)}")))
        self.seat_slots = Lookup(lambda distance: slot_of((*path, f"@{distance}")))
        self.places = Lookup(lambda count: [below[f"#{place}"] for place in range(count)])
        self.seats = Lookup(lambda count: [below[f"@{place}"] for place in range(count)])
        self.cell_slots = Lookup(
            lambda shape: [slot_of((*path, *map(key_step, cell))) for cell in product(*map(range, shape))]
        )


class ViewReader:
    """Adds a view's numbers, and counts of its names, to a row."""

    def __init__(self, shapes: Mapping[Path, Shape], slot_of: Callable[[Path], int]) -> None:
        self._top = _Part((), shapes, slot_of)
        self._pointers = [
            (path[0], self._top.below[path[0]], key, self._top.below[key].below[f"^{path[0]}"])
            for path, shape in shapes.items()
            for key in shape.places_in
        ]
        self._seat_slots = Lookup(lambda seat: slot_of(("~seat", f"={seat}")))

    def read(self, view: Any, seat: int, players: int, row: Any) -> None:
        row[self._seat_slots[seat]] = 1
        if isinstance(view, State):
            view, rules = vars(view), view.rules
            _read_dict(view, self._top, seat, players, row, rules)
        else:
            _READERS[type(view)](view, self._top, seat, players, row)
        if self._pointers:
            self._read_pointers(plain(view), seat, players, row)

    def _read_pointers(self, view: Any, seat: int, players: int, row: Any) -> None:
        for number_key, number, list_key, place in self._pointers:
            try:
                item = view[list_key][view[number_key]]
            except (LookupError, TypeError):
                continue
            row[number.name_slots[view[number_key]]] = 1
            place.readers[type(item)](item, place, seat, players, row)


def _read_number(number: float, part: _Part, seat: int, players: int, row: Any) -> None:
    row[part.slot] += number
    if part.is_seat and 0 <= number < players:
        row[part.seat_slots[(number - seat) % players]] += 1


def _read_text(text: str | None, part: _Part, seat: int, players: int, row: Any) -> None:
    if part.shape.text == "whole" or text is None:
        row[part.name_slots[text]] += 1
    else:
        _read_list(pieces_of(text, part.shape), part, seat, players, row)


def _read_grid(grid: Grid, part: _Part, seat: int, players: int, row: Any) -> None:
    numbers, shape = grid
    for slot, number in compress(zip(part.cell_slots[shape], numbers, strict=False), numbers):
        row[slot] += number


def _read_dict(
    value: dict[Any, Any], part: _Part, seat: int, players: int, row: Any, rules: Any = NotImplemented
) -> None:
    if part.shape.per_seat and len(value) == players:
        _read_list([value.get(each) for each in range(players)], part, seat, players, row)
        return
    known = part.keys.get
    for key, item in value.items():
        each = known(key) or part.keys[key]
        if type(item) is int and not each.is_seat:
            row[each.slot] += item
        elif type(item) is list:
            each.read_list(item, each, seat, players, row)
        elif item is not rules:
            each.readers[type(item)](item, each, seat, players, row)


def _read_list(items: Any, part: _Part, seat: int, players: int, row: Any) -> None:
    shape = part.shape
    if shape.per_seat and len(items) == players:
        items, parts = items[seat:] + items[:seat], part.seats[players]
        if shape.numeric:
            try:
                row[part.lead_slot] += items[0] - max(items[1:])
            except (TypeError, ValueError):
                pass
    else:
        if items:
            _read_items(items, part, seat, players, row)
        if not shape.places:
            return
        parts = part.places[shape.places]
    for item, each in zip(items, parts):  # noqa: B905 (A keyword would double its cost.)
        if type(item) is int:
            row[each.slot] += item
        else:
            each.readers[type(item)](item, each, seat, players, row)


def _read_items(items: Any, part: _Part, seat: int, players: int, row: Any) -> None:
    """What does not depend on the order."""
    shape = part.shape
    if shape.varies:
        row[part.size_slot] += len(items)
    if shape.counted:
        known = part.kind_slots.get
        try:
            for kind in items if shape.atoms else map(kind_of, items):
                row[known(kind) or part.kind_slots[kind]] += 1
        except TypeError:
            pass
    if shape.summed:
        each = part.below["*"]
        for item in items:
            each.readers[type(item)](item, each, seat, players, row)


def _read_other(value: Any, part: _Part, seat: int, players: int, row: Any) -> None:
    if not isinstance(value, State) and (value := plain(value)) is not NotImplemented:
        part.readers[type(value)](value, part, seat, players, row)


def _skip(*_: Any) -> None:
    pass


_ATOMS = {int: _read_number, float: _read_number, bool: _read_number, str: _read_text, type(None): _read_text}
_COLLECTIONS = {list: _read_list, tuple: _read_list, set: _read_items, dict: _read_dict, Grid: _read_grid}
_READERS = Lookup(lambda kind: _ATOMS.get(kind) or _COLLECTIONS.get(kind, _read_other))
_READERS_OF_ATOMS = Lookup(lambda kind: _ATOMS.get(kind, _skip))
