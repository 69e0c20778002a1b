"""Numbers the options, and finds the ones that a typed line may mean."""

import re
import unicodedata
from collections.abc import Sequence

from rich.cells import cell_len

from .layout import padded

_NUMBER = re.compile(r"(#?) ?([0-9]{1,9})[.)]?")
_WORD = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?(?!\w)|[^\W_]+")
_ONE_COLUMN_UP_TO = 6


class Menu:
    """The options of one decision, as text."""

    def __init__(self, options: Sequence[str]) -> None:
        self.options = options
        #: Whether some option is itself a number, other than its number in the list.
        self.has_numbers = any(
            text.isdecimal() and text != str(number) for number, text in enumerate(options, 1)
        )

    def entry(self, place: int) -> str:
        number = f"#{place + 1} " if self.has_numbers else f"{place + 1}."
        return f"{number:>{len(str(len(self.options))) + 1 + self.has_numbers}} {self.options[place]}"

    def lines(self, places: Sequence[int], width: int) -> list[str]:
        """These options, in columns if they are many."""
        entries = [self.entry(place) for place in places]
        room = max(map(cell_len, entries)) + 3
        columns = min(max(width // room, 1), -(-len(entries) // _ONE_COLUMN_UP_TO))
        rows = -(-len(entries) // columns)
        return ["".join(padded(entry, room) for entry in entries[row::rows]).rstrip() for row in range(rows)]

    def named(self, typed: str) -> list[int]:
        """The places of the options with just this text or, failing that, this number."""
        for form in (str, _folded):
            wanted = form(typed)
            if found := [place for place, text in enumerate(self.options) if form(text) == wanted]:
                return found
        if number := _NUMBER.fullmatch(_folded(typed)):
            return [int(number[2]) - 1] * (1 <= int(number[2]) <= len(self.options))
        words = _words(typed)
        if not words or typed.startswith("/"):
            return []
        return [place for place, text in enumerate(self.options) if _words(text) == words]

    def containing(self, typed: str) -> list[int]:
        """The places of those that have these words, or words that start so, in this order."""
        words = _words(typed)
        if not words or (len(words) == 1 and _is_number(words[0])):
            return []
        return [place for place, text in enumerate(self.options) if _has(_words(text), words)]


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _is_number(word: str) -> bool:
    return word.lstrip("-").replace(".", "").isdecimal()


def _has(words: list[str], wanted: list[str]) -> bool:
    rest = iter(words)
    return all(
        any(word == one or (word.startswith(one) and not _is_number(one)) for word in rest) for one in wanted
    )
