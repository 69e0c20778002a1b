"""Describes an option by its parts, so that options that are alike are judged alike.

Besides its words, numbers and card, an option is described by what the view says of them: `"buy fox"` by the
number of foxes in the hand, and `("play", 2)` by the card at that place.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .shapes import WORD, Path, key_step, name_of, plain
from .views import NO_SLOT

_LONGEST_NAME = 5
_MOST_PIECES = 24
_MOST_LINKS = 200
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


def pieces_of_option(option: Any) -> Pieces:
    words: list[str] = []
    numbers: list[tuple[str, float]] = []
    for label, piece in _pieces(option, "", 4):
        if isinstance(piece, str):
            words.append(piece)
        else:
            numbers.append((label or str(len(numbers)), piece))
    verb = words[0] if words and isinstance(option, str | tuple | list) else ""
    return Pieces(
        tuple(words[:_MOST_PIECES]),
        tuple((f"{verb} {role}", number) for role, number in numbers[:_MOST_PIECES]),
    )


def _pieces(value: Any, label: str, depth: int) -> Iterator[tuple[str, Any]]:
    value = plain(value)
    if type(value) is str:
        for word in WORD.findall(value) or [value]:
            yield "", int(word) if word.lstrip("-").isdecimal() and len(word) < 10 else word
    elif type(value) in (int, float):
        yield label, value if abs(value) < 1e30 else 0
    elif value is None or type(value) is bool:
        yield label, f"{label}={value}"
    elif depth and type(value) is dict:
        for key, item in value.items():
            yield from _pieces(item, f"{label}.{name_of(key)}", depth - 1)
    elif depth and type(value) in (list, tuple, set):
        for place, item in enumerate(sorted(value, key=name_of) if type(value) is set else value):
            yield from _pieces(item, label and f"{label}.{place}", depth - 1)


def _phrase(text: str) -> str:
    return " ".join(WORD.findall(text)).casefold()


class OptionDescriber:
    """Gives the features of options, for one layout of the view and one set of cards."""

    def __init__(
        self, slots: Mapping[Path, int], ranges: Mapping[str, Sequence[float]], cards: Mapping[str, Any]
    ) -> None:
        #: The lowest and highest number of each role.
        self._ranges = ranges
        self._cards = {_phrase(name): card for name, card in cards.items()}
        #: For a name, a value or an index: the slots whose paths hold it, with the rest of each path.
        self._mentions: defaultdict[str, list[tuple[Path, Path, int]]] = defaultdict(list)
        self._lengths: defaultdict[Path, int] = defaultdict(int)
        for path, slot in slots.items():
            for place, step in enumerate(path):
                is_index = step[0] in "#@" and step[1:].isdecimal()
                key = step if is_index else _phrase(step.removeprefix("="))
                if step[0] not in "~*^":
                    self._mentions[key].append((path[:place], path[place + 1 :], slot))
                if is_index and step[0] == "#":
                    row = _row(path[:place])
                    self._lengths[row] = max(self._lengths[row], int(step[1:]) + 1)

    def features(self, pieces: Pieces, seat: int, players: int) -> list[Feature]:
        words, numbers = pieces
        found = [Feature(f"is {' '.join(words)} {' '.join(f'{number:g}' for _, number in numbers)}")]
        found += [Feature(f"word {place} {word}") for place, word in enumerate(words)]
        for role, number in numbers:
            found += [Feature(f"number {role}", number), Feature(f"number {role} is {number:g}")]
            if self._is_seat(role, number, players):
                found.append(Feature(f"number {role} is seat {(number - seat) % players:g}"))
        links = list(self._cell_links(numbers)) or [
            link for role, number in numbers for link in self._number_links(role, number, seat, players)
        ]
        for phrase in dict.fromkeys(_phrases(pieces)):
            found += _card_features(self._cards[phrase]) if phrase in self._cards else []
            links += [
                _link("name", before, after, slot) for before, after, slot in self._mentions.get(phrase, ())
            ]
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
        if length == high + 1 or (low == 0 and high / 2 < length <= high + 2):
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
