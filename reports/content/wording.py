"""Phrases that every analysis shares, so that a figure reads the same wherever it stands."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...sim.protocol import Game
    from ...sim.runs import StoredTrial

NOT_DEFINED = "n/a"
#: The unit of a difference of shares. Plain "points" are a score.
PERCENTAGE_POINTS = "percentage points"

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_NUMBERS = "one two three four five".split()
_STARS = re.compile(rf"\b({'|'.join(_NUMBERS)}) stars?(?= )")
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def is_defined(value: float | None) -> bool:
    """Whether there is a figure to show."""
    return value is not None and math.isfinite(value)


def number(value: float | None, spec: str = ",.2f") -> str:
    """`value` in the format `spec`. What rounds to zero has no minus sign."""
    if value is None or not math.isfinite(value):
        return NOT_DEFINED
    if spec.endswith("d"):
        value = round(value)
    text = format(value, spec)
    rounds_to_zero = not any(digit in text for digit in "123456789")
    return format(abs(value), spec) if rounds_to_zero else text


def span(low: float | None, high: float | None, spec: str = ",.2f") -> str:
    """`30.9 to 31.5`."""
    if not (is_defined(low) and is_defined(high)):
        return "no interval"
    return f"{number(low, spec)} to {number(high, spec)}"


def with_interval(
    value: float | None, low: float | None, high: float | None, spec: str = ",.2f", unit: str = ""
) -> str:
    """`31.2 stars (30.9 to 31.5)`."""
    if not is_defined(value):
        return NOT_DEFINED
    return f"{number(value, spec)} {unit}".rstrip() + f" ({span(low, high, spec)})"


def percent(value: float | None, low: float | None = None, high: float | None = None) -> str:
    """A share: `25.3%`, or `25.3% (24.9% to 25.7%)`."""
    return number(value, ".1%") if low is None else with_interval(value, low, high, ".1%")


def points(
    value: float | None, low: float | None = None, high: float | None = None, signed: bool = True
) -> str:
    """A difference of two shares: `+1.2 percentage points`, and with ends `... (+0.4 to +2.0)`."""
    spec = "+.1f" if signed else ".1f"
    value, low, high = (None if share is None else 100 * share for share in (value, low, high))
    if low is None and is_defined(value):
        return f"{number(value, spec)} {PERCENTAGE_POINTS}"
    return with_interval(value, low, high, spec, PERCENTAGE_POINTS)


def points_span(low: float | None, high: float | None, signed: bool = True) -> str:
    """The interval of a difference of shares, in percentage points: `+0.4 to +2.0`."""
    low, high = (None if share is None else 100 * share for share in (low, high))
    return span(low, high, "+.1f" if signed else ".1f")


def ordinal(place: int) -> str:
    """`first` for 0, `11th` for 10."""
    if place < len(_ORDINALS):
        return _ORDINALS[place]
    count = place + 1
    return f"{count}{'th' if count % 100 in (11, 12, 13) else _ENDINGS.get(count % 10, 'th')}"


def player(seat: int) -> str:
    """`first player` for the stored seat 0."""
    return f"{ordinal(seat)} player"


def seat(game: "Game", value: int) -> str:
    """A value of the game's seat column: `first player`."""
    return player(value if game.seat_column == "seat" else value - 1)


def readable(name: str) -> str:
    """A setting, a column or a strategy's parameter, for a sentence.

    `hand_size` is `hand size`, `cards.fox.cost` is `fox cost`, and `thresholds.one_star` is
    `1-star threshold`.
    """
    *sections, last = name.replace("_", " ").replace(":", "'s parameter ").split(".")
    if sections and last.isdigit():
        return f"{ordinal(int(last))} of {readable('.'.join(sections))}"
    if len(sections) == 1 and sections[0].endswith("s") and not sections[0].endswith(("ss", "es", "us")):
        words = f"{last} {sections[0].removesuffix('s')}"
    else:
        words = " ".join([*sections[-1:], last])
    return _STARS.sub(lambda stars: f"{_NUMBERS.index(stars[1]) + 1}-star", words)


def sentences(*texts: str) -> str:
    """Those that are not empty, one after another."""
    return " ".join(filter(None, texts))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def figure_in(row: Mapping[str, Any], name: str, spec: str = ",.2f", unit: str = "") -> str:
    """A cell of a table's row, with its interval."""
    return with_interval(row[name], row[f"{name}_low"], row[f"{name}_high"], spec, unit)


def share_in(row: Mapping[str, Any], name: str) -> str:
    return figure_in(row, name, ".1%")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 game`, `2,000 games`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    texts = [str(word) for word in words]
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def some(words: Iterable[object], most: int = 3, conjunction: str = "and") -> str:
    """`a, b, c and 4 more`."""
    texts = list(words)
    more = len(texts) - most
    return listed([*texts[:most], f"{more} more"] if more > 1 else texts, conjunction)


def not_told_from(rivals: Iterable[object]) -> str:
    """The clause, if any, that follows a largest or best: `, though it cannot be told from b or c`."""
    names = some(rivals, conjunction="or")
    return f", though it cannot be told from {names}" if names else ""


def lineup(strategies: Sequence[str]) -> str:
    """Who played, from a label for each seat: `all planner`, `1 search and 3 planner`."""
    seats = Counter(strategies)
    if len(seats) == 1:
        return f"all {strategies[0]}"
    if len(seats) == len(strategies):
        return listed(seats)
    return listed(f"{count} {label}" for label, count in seats.items())


def lineups(trial: "StoredTrial", second: "StoredTrial | None") -> str:
    """`all planner, then all critic-first`."""
    return ", then ".join(lineup(each.strategies) for each in (trial, second) if each)


def basis(
    trial: "StoredTrial", games: int | None = None, each: str = "", second: "StoredTrial | None" = None
) -> str:
    """What a section rests on: `100,000 games, 4 players, all planner`.

    `games` overrides the count, and `each` follows it: `for each move`.
    """
    played = f"{counted(trial.games if games is None else games, 'game')} {each}".rstrip()
    return f"{played}, {counted(trial.seats, 'player')}, {lineups(trial, second)}"
