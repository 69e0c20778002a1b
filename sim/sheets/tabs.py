"""A tab's rows of text, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..errors import InputError
from ..names import normalised

MAX_COLUMNS = 1_000
MAX_TITLE_ROWS = 50

#: Given a row's cells, how many of them are headings that the caller knows.
HeadingCount = Callable[[Sequence[str]], int]
#: New values, by tab, row (from 1) and column (from 0).
Edits = dict[tuple[str, int, int], str | int | float | bool]

# Spreadsheets mark text as ="text", or with a ' before what would be a formula or a number.
_TEXT_MARK = re.compile(r"""^="([^"]*)"$|^'(?=\s*[=+\-@＝＋－＠]|[\d.,]+$)""")


class Number(str):
    """A cell that the workbook holds as a number, so its point is a decimal point."""

    @classmethod
    def of(cls, value: float) -> "Number":
        # Spreadsheets show 15 digits, which hides what a formula's rounding leaves.
        return cls(f"{value:.15g}" if isinstance(value, float) else value)


class Unsaved(str):
    """A formula whose value is not in the file."""

    @staticmethod
    def explained(formula: str) -> str:
        return (
            f"the formula {formula[:40]!r} has no saved value. Open the file in your spreadsheet and save it."
        )


class Row(NamedTuple):
    #: As a spreadsheet counts, from 1.
    number: int
    cells: list[str]
    #: In a text file, where the row starts. A cell of several lines makes it differ from `number`.
    line: int

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Tab:
    file: str
    #: Empty for a text file, which is one tab.
    name: str
    #: Reads the rows that are not blank, only as far as they are asked for.
    rows: Callable[[], Iterator[Row]]
    hidden: bool = False
    #: Empty in a workbook.
    separator: str = ""

    def __str__(self) -> str:
        return f"{self.file}, tab {self.name!r}" if self.name else self.file

    def heading(self, count: HeadingCount) -> Row | None:
        """Of the first rows, the one with the most known headings. Those above it are titles."""
        best = max(islice(self.rows(), MAX_TITLE_ROWS), key=lambda row: count(row.cells), default=None)
        return best if best and count(best.cells) else None

    def mistake(self, heading: Row, row: Row, column: int, problem: str) -> InputError:
        """The error for one cell."""
        title = " ".join(heading.cells[column].split())
        return InputError(f"{self}, row {row.number}, column {column_letters(column)} ({title}): {problem}")

    def body(self, heading: Row) -> Iterator[Row]:
        """The rows under the headings, without comments and repeats of the headings."""
        for row in self.rows():
            is_comment = row.cells[0].startswith(("#", "//")) and not any(row.cells[1:])
            if row.number <= heading.number or row.cells == heading.cells or is_comment:
                continue
            if self.separator and any(row.cells[len(heading.cells) :]) and not row.cells[0].startswith("# "):
                raise InputError(
                    f"{self}, line {row.line}: there are more cells than headings. Put a cell that has a "
                    f'{self.separator!r} in quotes, as in "0{self.separator}85", or head every column.'
                )
            yield row


def tidied(cell: str) -> str:
    """A cell's text without the spaces and marks that nobody sees."""
    if type(cell) is not str or not cell:
        return cell
    text = cell.replace("\u200b", "").replace("\r\n", "\n").strip()
    return unicodedata.normalize("NFC", _TEXT_MARK.sub(r"\1", text))


def heading_words(heading: str) -> list[str]:
    """`Card Name`, `card_name` and `#CardName` all give `card` and `name`."""
    return re.findall(r"[^\W_]+", normalised(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200])))


def column_letters(column: int) -> str:
    """A, B, ... AA for the columns from 0."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
