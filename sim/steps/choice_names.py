"""Names the choices that an option stands for: `("play", "fox", 2)` is the choice `play fox`."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from ..memo import once_per_object
from ..protocol import Grouping
from ..rules import card_lists
from .state import in_words

_PIECE = re.compile(r"(?<![\w)])-\d+(?:\.\d+)?|\d+(?:\.\d+)?|[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]+")
#: A name starts and ends where no letter or digit goes on.
_WHOLE = r"(?<![^\W_])(?:{})(?![^\W_])"
_LONGEST_NAME = 120
_MOST_PARTS = 8
_MOST_KEPT = 50_000
#: Among parts, larger numbers go by their first digit.
_EXACT_UP_TO = 20


class Choice(NamedTuple):
    name: str
    card: str | None = None


class ChoiceNames:
    """Reads the options of a game with these cards."""

    def __init__(self, cards: Mapping[str, Any]) -> None:
        self.cards = cards
        self._by_identity = {id(card): name for name, card in cards.items()}
        self._folded = {name.casefold(): name for name in cards}
        longest_first = map(re.escape, sorted(cards, key=len, reverse=True))
        self._card = re.compile(_WHOLE.format("|".join(longest_first) or "(?!)"), re.IGNORECASE)
        self.choices = lru_cache(_MOST_KEPT)(self._choices)
        self.has_text = lru_cache(_MOST_KEPT)(self._has_text)

    def text(self, option: Any) -> str:
        """An option on one line. A tuple is its parts, and a card of a card list is its name."""
        if type(option) is str:
            return option
        if isinstance(option, tuple | list):
            return " ".join(map(self.text, option))
        if isinstance(option, Enum):
            return option.name
        return self._by_identity.get(id(option)) or in_words(option)

    def _choices(self, text: str, grouping: Grouping) -> tuple[Choice, ...]:
        """One for each card that it names. Otherwise its text, its parts or its first word."""
        found, words, end = [], [], 0
        for match in self._card.finditer(text):
            card = match[0] if match[0] in self.cards else self._folded.get(match[0].casefold(), match[0])
            words += _WORD.findall(text, end, match.start())
            found.append(Choice(" ".join([*words[:_MOST_PARTS], card]), card))
            end = match.end()
        if found:
            return tuple(dict.fromkeys(found))
        pieces = [_rounded(piece) for piece in _PIECE.findall(text)[:_MOST_PARTS]]
        if grouping == "text" or not pieces:
            return (Choice(" ".join(text.split())[:_LONGEST_NAME] or "(blank)"),)
        return tuple(Choice(name[:_LONGEST_NAME]) for name in _parts(pieces, grouping))

    def _has_text(self, text: str, wanted: str) -> bool:
        """Whether the words stand in the option, and are not just a piece of a card's name."""
        names = [match.span() for match in self._card.finditer(text)]
        return any(
            not any(start < edge < end for start, end in names for edge in match.span())
            for pattern in _patterns(wanted)
            for match in pattern.finditer(text)
        )

    def matching(
        self, options: Sequence[Any], wanted: Iterable[str], grouping: Grouping | None
    ) -> list[bool]:
        """Whether each option is one of these choices or, without a `grouping`, holds one of these texts."""
        texts = map(self.text, options)
        if grouping is None:
            return [any(self.has_text(text, one) for one in wanted) for text in texts]
        return [any(choice.name in wanted for choice in self.choices(text, grouping)) for text in texts]


@once_per_object
def choice_names(rules: Any) -> ChoiceNames:
    """For a game under these rules."""
    return ChoiceNames({name: card for cards in card_lists(rules).values() for name, card in cards.items()})


def _parts(pieces: list[str], grouping: Grouping) -> list[str]:
    """`move 3 4` gives `move 3 *` and `move * 4`."""
    verb = pieces[:1] if _WORD.fullmatch(pieces[0]) else []
    rest = pieces[len(verb) :]
    if grouping == "first word" or not rest:
        return [" ".join([pieces[0], *"*" * (len(pieces) > 1)])]
    blanks = ["*"] * len(rest)
    return [" ".join([*verb, *blanks[:at], part, *blanks[at + 1 :]]) for at, part in enumerate(rest)]


def _rounded(piece: str) -> str:
    """A large number as its range, such as `200..299`, and a fraction to one figure."""
    if _WORD.fullmatch(piece) or len(piece) > 15:
        return piece
    number = float(piece)
    if abs(number) <= _EXACT_UP_TO:
        return piece if number.is_integer() else f"~{float(f'{number:.1g}'):g}"
    step = 10 ** int(math.log10(abs(number)))
    first = int(abs(number)) // step * step
    low, high = max(first, _EXACT_UP_TO + 1), first + step - 1
    return f"{low}..{high}" if number > 0 else f"{-high}..{-low}"


@lru_cache(maxsize=256)
def _patterns(wanted: str) -> list[re.Pattern[str]]:
    """`|` parts alternatives, a space stands for any gap between words, and `*` for any one word."""

    def word(text: str) -> str:
        return r"[^\W_]+" if text == "*" else r"[^\W_]*".join(map(re.escape, text.split("*", 2)))

    alternatives = (r"[\W_]+".join(map(word, one.split())) for one in wanted.split("|") if one.strip())
    return [re.compile(_WHOLE.format(one), re.IGNORECASE) for one in alternatives]
