"""What changed in a state from one step to the next, in few words. Places in a list count from 1."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from .state import State, attributes_in_words, in_words

#: A value as it was at one moment: its text, or the same for each of its parts.
Snapshot = str | list["Snapshot"] | dict[str, "Snapshot"]

#: A value is told whole up to the first length, and is cut at the second.
_SHORT, _LONGEST = 24, 80
#: The room for one step's changes.
_LINE = 80
_DEEPEST = 5


def snapshot(state: State) -> dict[str, Snapshot]:
    """The attributes that the game's author gave the state."""
    found = {name: _copied(getattr(state, name), _DEEPEST) for name in attributes_in_words(state)}
    if "turn" in found and state.turn is not None:
        seats = state.turn if isinstance(state.turn, list | tuple | set | range) else [state.turn]
        found["turn"] = " and ".join(_seat(seat) for seat in seats)
    return found


def changes(before: dict[str, Snapshot], after: dict[str, Snapshot]) -> str:
    """`coins 3, supply fox 9, hands #2 +fox -owl x2`.

    Where much has changed, the scores and counts are told first, and what does not fit is only named.
    """
    told = {name: ", ".join(_changes(name, before.get(name), value)) for name, value in after.items()}
    told = {name: text for name, text in told.items() if text}
    if not before or len(", ".join(told.values())) <= _LINE:
        return ", ".join(told.values())
    # The next line says whose turn it is.
    told.pop("turn", None)
    piles = [name for name in told if _has_names(before.get(name), after[name])]
    counts = sorted((name for name in told if name not in piles), key=lambda name: name != "scores")
    room, kept = _LINE, set[str]()
    # Of cards that move between piles, one end says little without the other.
    for group in (*([name] for name in counts), piles):
        room -= sum(len(told[name]) + 2 for name in group)
        if room >= 0 or not kept:
            kept.update(group)
    rest = ", ".join(name for name in told if name not in kept)
    return ", ".join(_cut(told[name]) for name in told if name in kept) + f"; also {rest}" * bool(rest)


def _has_names(*values: Snapshot | None) -> bool:
    """Whether there is a list of things other than numbers, such as a pile of cards."""
    items = (item for value in values if isinstance(value, list) for item in value)
    return any(not _is_number(item) if isinstance(item, str) else _has_names(item) for item in items)


def _seat(seat: Any) -> str:
    return f"seat {int(seat) + 1}" if hasattr(seat, "__index__") else in_words(seat)


def _copied(value: Any, depth: int) -> Snapshot:
    if depth and isinstance(value, dict):
        return {in_words(key): _copied(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list):
        return [_copied(item, depth - 1) for item in value]
    if depth and isinstance(value, set | frozenset):
        return [*sorted(map(in_words, value))]
    text = in_words(value)
    is_object = len(text) > _LONGEST and getattr(value, "__dict__", None) and not isinstance(value, type)
    return _copied(vars(value), depth - 1) if depth and is_object else text


def _text(value: Snapshot) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else value


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."


def _changes(name: str, old: Snapshot | None, new: Snapshot) -> Iterator[str]:
    """The shortest of the ways to tell it."""
    if old == new:
        return
    whole = _text(new)
    ways = [[f"{name} {whole}"]]
    if len(whole) > _SHORT:
        if isinstance(old, dict) and isinstance(new, dict):
            parts = [text for key in new for text in _changes(f"{name} {key}", old.get(key), new[key])]
            ways = [parts + [f"{name} {key} gone" for key in old if key not in new]]
        elif isinstance(old, list) and isinstance(new, list):
            ways += _list_changes(name, old, new)
        elif isinstance(new, list) and all(isinstance(item, str) for item in new):
            ways.append([f"{name} [{', '.join(_counted(Counter(map(_text, new))))}]"])
    yield from map(_cut, min(ways, key=lambda way: sum(map(len, way))))


def _list_changes(name: str, old: list[Snapshot], new: list[Snapshot]) -> Iterator[list[str]]:
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True), start=1)
        by_place = [text for place, pair in pairs for text in _changes(f"{name} #{place}", *pair)]
        yield by_place
        # On a board, or with an entry for each seat, the place is what matters.
        if len(by_place) <= 2 or not all(isinstance(item, str) and not _is_number(item) for item in new):
            return
    was, now = Counter(map(_text, old)), Counter(map(_text, new))
    moved = [f"+{item}" for item in _counted(now - was)] + [f"-{item}" for item in _counted(was - now)]
    yield [f"{name} {' '.join(moved) or 'reordered'}"]


def _counted(items: Counter[str]) -> list[str]:
    return [item if count == 1 else f"{item} x{count}" for item, count in items.items()]


def _is_number(text: str) -> bool:
    return text.lstrip("-").replace(".", "", 1).isdigit()
