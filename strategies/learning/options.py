"""Describes an option by its parts, so that options that are alike are judged alike.

Besides its words, numbers and card, an option is described by what the view says of them: `"buy fox"` by the
number of foxes in the hand, and `("play", 2)` by the card at that place.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .shapes import WORD, Grid, Path, key_step, name_of, plain
from .views import NO_SLOT

_LONGEST_NAME = 5
_MOST_PIECES = 24
_MOST_LINKS = 200
_LONGEST_SPELLING = 100
#: A place in a row is also described by this many places on either side.
_NEIGHBOURS = 3


class Feature(NamedTuple):
    """One thing that is true of an option: `value`, or if there is a `slot`, what the view has there."""

    name: str
    value: float = 1.0
    slot: int = NO_SLOT


class Pieces(NamedTuple):
    """What an option is made of. A number's role tells the 2 of `("move", 2)` from that of `("bid", 2)`."""

    words: tuple[str, ...]
    numbers: tuple[tuple[str, float], ...]
    #: All of it in order, with the marks and brackets that words and numbers leave out.
    spelling: str
    #: The class of an option that is an object.
    kind: str


def pieces_of_option(option: Any) -> Pieces:
    words: list[str] = []
    numbers: list[tuple[str, float]] = []
    spelling: list[str] = []
    for label, piece in _pieces(option, "", 4, spelling):
        if isinstance(piece, str):
            words.append(piece)
        else:
            numbers.append((label or str(len(numbers)), piece))
    verb = words[0] if words and isinstance(option, str | tuple | list) else ""
    return Pieces(
        tuple(words[:_MOST_PIECES]),
        tuple((f"{verb} {role}", number) for role, number in numbers[:_MOST_PIECES]),
        " ".join(spelling),
        _kind(option),
    )


def _pieces(whole: Any, label: str, depth: int, spelling: list[str]) -> Iterator[tuple[str, Any]]:
    value = plain(whole)
    if type(value) is str:
        spelling.append(f'"{value}"')
        for word in WORD.findall(value) or [value]:
            yield "", int(word) if word.lstrip("-").isdecimal() and len(word) < 10 else word
    elif type(value) in (int, float):
        is_usable = abs(value) < 1e30
        spelling.append(f"{value + 0:.15g}" if is_usable else "+" if value > 0 else "-")
        yield label, value if is_usable else 0
    elif value is None or type(value) is bool:
        spelling.append(str(value))
        yield label, f"{label}={value}"
    elif depth and type(value) in (dict, list, tuple, set):
        spelling.append(f"{_kind(whole)}(")
        if type(value) is dict:
            for key, item in value.items():
                spelling.append(name := name_of(key))
                yield from _pieces(item, f"{label}.{name}", depth - 1, spelling)
        else:
            for place, item in enumerate(sorted(value, key=name_of) if type(value) is set else value):
                yield from _pieces(item, label and f"{label}.{place}", depth - 1, spelling)
        spelling.append(")")
    else:
        # Such as a function, a grid, or an object with no fields.
        is_leaf = depth and (isinstance(value, Grid) or value is NotImplemented)
        spelling.append(name_of(value if isinstance(value, Grid) else whole) if is_leaf else "...")


def _kind(value: Any) -> str:
    return "" if type(value).__module__ in ("builtins", "numpy") else type(value).__name__


def _phrase(text: str) -> str:
    return " ".join(WORD.findall(text)).casefold()


def _meant(names: Collection[str], spelling: str) -> Collection[str]:
    """Of names that have the same words, as `Strike` and `Strike+` do, the one that is spelled out."""
    if len(names) < 2:
        return names
    spelled = [name for name in names if name.casefold() in spelling.casefold()]
    longest = max(map(len, spelled), default=0)
    return [name for name in spelled if len(name) == longest] or names


class OptionDescriber:
    """Gives the features of options, for one layout of the view and one set of cards."""

    def __init__(
        self, slots: Mapping[Path, int], ranges: Mapping[str, Sequence[float]], cards: Mapping[str, Any]
    ) -> None:
        #: The lowest and highest number of each role.
        self._ranges = ranges
        self._cards: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for name, card in cards.items():
            self._cards[_phrase(name)][name] = card
        #: For a name, a value or an index: the slots whose paths hold it, with the rest of each path.
        self._mentions: defaultdict[str, list[tuple[Path, Path, int]]] = defaultdict(list)
        #: The same for each way in which a name is written.
        self._spellings: defaultdict[str, dict[str, list[tuple[Path, Path, int]]]] = defaultdict(dict)
        self._lengths: defaultdict[Path, int] = defaultdict(int)
        for path, slot in slots.items():
            for place, step in enumerate(path):
                is_index = step[0] in "#@" and step[1:].isdecimal()
                key = step if is_index else _phrase(step.removeprefix("="))
                if step[0] not in "~*^":
                    self._mentions[key].append(mention := (path[:place], path[place + 1 :], slot))
                    self._spellings[key].setdefault(step.removeprefix("="), []).append(mention)
                if is_index and step[0] == "#":
                    row = _row(path[:place])
                    self._lengths[row] = max(self._lengths[row], int(step[1:]) + 1)

    def features(self, pieces: Pieces, seat: int, players: int) -> list[Feature]:
        words, numbers, spelling, kind = pieces
        found = [Feature(f"is {_shortened(spelling)}"), *[Feature(f"kind {kind}")] * bool(kind)]
        found += [Feature(f"word {place} {word}") for place, word in enumerate(words)]
        for role, number in numbers:
            found += [Feature(f"number {role}", number), Feature(f"number {role} is {number:g}")]
            if self._is_seat(role, number, players):
                found.append(Feature(f"number {role} is seat {(number - seat) % players:g}"))
        links = list(self._cell_links(numbers)) or [
            link for role, number in numbers for link in self._number_links(role, number, seat, players)
        ]
        for phrase in dict.fromkeys(_phrases(pieces)):
            if cards := self._cards.get(phrase):
                found += _card_features(cards[max(_meant(cards, spelling), key=spelling.__contains__)])
            ways = self._spellings.get(phrase, {})
            links += [_link("name", *mention) for name in _meant(ways, spelling) for mention in ways[name]]
        return found + links[:_MOST_LINKS]

    def _is_seat(self, role: str, number: float, players: int) -> bool:
        low, high = self._ranges.get(role, (-1, -1))
        return players > 1 and low >= 0 and high == players - 1 and number in range(players)

    def _index(self, role: str, number: float, row: Path) -> int | None:
        """The place in this list that the number stands for, if such numbers run over its length."""
        low, high = self._ranges.get(role, (0, -1))
        length = self._lengths.get(_row(row), 0)
        if number % 1 or low not in (0, 1):
            return None
        # A hand's length varies, so a near fit will do where there is no exact one.
        is_near = low == 0 and high / 2 < length <= high + 2 and high + 1 not in self._lengths.values()
        if length == high + 1 or is_near:
            return int(number)
        return int(number) - 1 if low == 1 and length == high else None

    def _number_links(self, role: str, number: float, seat: int, players: int) -> Iterator[Feature]:
        for before, after, slot in self._mentions.get(f"{number:g}", ()):
            yield _link(role, before, after, slot)
        if self._is_seat(role, number, players):
            for before, after, slot in self._mentions.get(f"@{(number - seat) % players:g}", ()):
                yield _link(f"{role} seat", before, after, slot)
        for distance in sorted(range(-_NEIGHBOURS - 1, _NEIGHBOURS + 1), key=abs):
            for before, after, slot in self._mentions.get(key_step(int(number) + distance), ()):
                index = self._index(role, number, before)
                if index is not None and abs(offset := int(number) + distance - index) <= _NEIGHBOURS:
                    yield _link(f"{role} {offset:+}", before, after, slot)

    def _cell_links(self, numbers: Sequence[tuple[str, float]]) -> Iterator[Feature]:
        """For two numbers that are a row and a column: that cell and those around it."""
        offsets = range(1 - _NEIGHBOURS, _NEIGHBOURS)
        for (role, first), (next_role, second) in zip(numbers, numbers[1:], strict=False):
            for line in range(int(first) - _NEIGHBOURS, int(first) + _NEIGHBOURS):
                for before, after, slot in self._mentions.get(key_step(line), ()):
                    if after and after[0][0] == "#" and after[0][1:].isdecimal():
                        row = self._index(role, first, before)
                        column = self._index(next_role, second, (*before, "#0"))
                        if row is not None and column is not None:
                            down, across = line - row, int(after[0][1:]) - column
                            if down in offsets and across in offsets:
                                yield _link(f"{role} {down:+} {across:+}", before, after[1:], slot)


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_SPELLING:
        return text
    return f"{text[:_LONGEST_SPELLING]} {zlib.crc32(text.encode(errors='replace')):x}"


def _row(path: Path) -> Path:
    return tuple("#" if step[0] in "#@" else step for step in path)


def _phrases(pieces: Pieces) -> Iterator[str]:
    """Whatever in the option may be a name."""
    words = [word.casefold() for word in pieces.words]
    numbers = [f"{number:g}" for _, number in pieces.numbers]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            phrase = " ".join(words[start:end])
            yield phrase
            for number in numbers:
                yield from (f"{phrase} {number}", f"{number} {phrase}")


def _link(role: str, before: Path, after: Path, slot: int) -> Feature:
    return Feature(f"{role} in {'/'.join((*before, '?', *after))}", slot=slot)


def _card_features(card: Any) -> list[Feature]:
    return [
        Feature(f"card {column}", value)
        if isinstance(value, int | float)
        else Feature(f"card {column} is {name_of(value)}")
        for column, value in vars(card).items()
        if value
    ]
