"""Tables as plain text that fits a width, with no figure ever cut short."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len

from .cells import Column

_GAP = "  "
INTERVAL = re.compile(r"\([-+\d.,%]+ to [-+\d.,%]+\)")
#: Words wrap in a column no narrower than this, and a longer word than the second is broken.
_NARROWEST_WORDS, _LONGEST_WORD = 18, 32


@dataclass(frozen=True)
class _Strip:
    """One column, as it will be printed."""

    heading: str
    numeric: bool
    texts: list[str]

    @property
    def longest(self) -> int:
        return max(map(cell_len, self.texts), default=0)

    @property
    def narrowest(self) -> int:
        words = " ".join([self.heading, *self.texts]).split()
        unbroken = min(max(map(cell_len, words), default=1), _LONGEST_WORD)
        return max(unbroken, self.longest if self.numeric else min(self.longest, _NARROWEST_WORDS))


def text_table(columns: Sequence[Column], width: int) -> list[str]:
    """The lines of the table. If it is too wide, intervals become ±; if it still is, it comes in parts."""
    strips = [_strip(column, compact=False) for column in columns]
    if _span([max(strip.narrowest, strip.longest) for strip in strips]) > width:
        strips = [_strip(column, compact=True) for column in columns]
    lines = [line for part in _parts(strips, width) for line in ["", *_drawn(part, width)]]
    return lines[1:]


def wrapped(text: str, width: int) -> list[str]:
    """The text in lines that take up no more than `width`, though some letters take up two places."""
    if cell_len(text) <= width:
        return [text]
    # Non-breaking spaces keep an interval on one line.
    text = INTERVAL.sub(
        lambda found: found[0].replace(" ", "\xa0") if len(found[0]) < width else found[0], text
    )
    for letters in range(width, 0, -1):
        lines = textwrap.wrap(text, letters, break_on_hyphens=False)
        if all(cell_len(line) <= width for line in lines):
            break
    return [line.replace("\xa0", " ") for line in lines]


def _strip(column: Column, compact: bool) -> _Strip:
    shorten = compact and all(cell.plus_minus for cell in column.cells if cell.interval)
    intervals = [
        cell.interval and (f" {cell.plus_minus}" if shorten else f" ({cell.interval})")
        for cell in column.cells
    ]
    room = max(map(len, intervals), default=0)
    texts = [cell.text + interval.ljust(room) for cell, interval in zip(column.cells, intervals, strict=True)]
    return _Strip(column.heading, column.numeric, texts)


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _parts(strips: list[_Strip], width: int) -> list[list[_Strip]]:
    """Groups of columns that fit side by side. Each starts with the columns that tell the rows apart."""
    labels = strips[:1]
    if len(strips) > 2 and len(set(strips[0].texts)) < len(strips[0].texts):
        labels = strips[:2]
    parts = [list(labels)] if labels else []
    for strip in strips[len(labels) :]:
        fits = _span([each.narrowest for each in [*parts[-1], strip]]) <= width
        if not fits and len(parts[-1]) > len(labels):
            parts.append(list(labels))
        parts[-1].append(strip)
    return parts


def _widths(strips: list[_Strip], width: int) -> list[int]:
    """Spare room goes first to cells that would wrap, a character at a time, and then to headings."""
    widths = [strip.narrowest for strip in strips]
    words = [index for index, strip in enumerate(strips) if not strip.numeric]
    while _span(widths) > width and any(widths[index] > 1 for index in words):
        widths[max(words, key=widths.__getitem__)] -= 1
    for wanted in ([strip.longest for strip in strips], [cell_len(strip.heading) for strip in strips]):
        while short := [index for index, room in enumerate(widths) if room < wanted[index]]:
            if _span(widths) >= width:
                return widths
            widths[min(short, key=lambda index: wanted[index] - widths[index])] += 1
    return widths


def _drawn(strips: list[_Strip], width: int) -> list[str]:
    widths = _widths(strips, width)
    # Headings that wrap grow upwards, so they are stacked from the rule.
    headings = [wrapped(strip.heading, room)[::-1] for strip, room in zip(strips, widths, strict=True)]
    lines = [*zip_longest(*headings, fillvalue="")][::-1] + [tuple("-" * room for room in widths)]
    for row in zip(*(strip.texts for strip in strips), strict=True):
        lines += zip_longest(*map(wrapped, row, widths), fillvalue="")
    return [_GAP.join(map(_padded, parts, widths, strips)).rstrip() for parts in lines]


def _padded(text: str, room: int, strip: _Strip) -> str:
    padding = " " * (room - cell_len(text))
    return padding + text if strip.numeric else text + padding
