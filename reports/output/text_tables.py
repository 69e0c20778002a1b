"""Tables as plain text that fits a width, with no figure ever cut short."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .cells import Column

_GAP = 2
#: Words wrap in a column no narrower than this, and a longer word than the second is broken.
_NARROWEST_WORDS, _LONGEST_WORD = 18, 36
_RULE_UNDER_HEADINGS = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)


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


def _strip(column: Column, compact: bool) -> _Strip:
    if not column.numeric:
        return _Strip(column.heading, False, [cell.text for cell in column.cells])
    intervals = [
        cell.plus_minus if compact and cell.plus_minus else cell.interval and f"({cell.interval})"
        for cell in column.cells
    ]
    room = max(map(len, intervals), default=0)
    texts = [f"{cell.text} {text:{room}}" for cell, text in zip(column.cells, intervals, strict=True)]
    if not room:
        return _Strip(column.heading, True, [cell.text for cell in column.cells])
    longest = max(map(len, texts))
    return _Strip(column.heading, True, [text.rjust(longest).replace(" ", "\xa0") for text in texts])


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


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
    for wanted in ([strip.longest for strip in strips], [cell_len(strip.heading) for strip in strips]):
        while short := [index for index, room in enumerate(widths) if room < wanted[index]]:
            if _span(widths) >= width:
                return widths
            widths[min(short, key=lambda index: wanted[index] - widths[index])] += 1
    return widths


def _drawn(strips: list[_Strip], width: int) -> list[str]:
    table = Table(box=_RULE_UNDER_HEADINGS, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for strip, room in zip(strips, _widths(strips, width), strict=True):
        heading = Text(strip.heading)
        table.add_column(heading, justify="right" if strip.numeric else "left", width=room, overflow="fold")
    for row in zip(*(strip.texts for strip in strips), strict=True):
        table.add_row(*map(Text, row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None, force_jupyter=False, legacy_windows=False).print(table)
    # Non-breaking spaces kept Rich from trimming the padding that lines up the figures.
    return [line.replace("\xa0", " ").rstrip() for line in page.getvalue().splitlines()]
