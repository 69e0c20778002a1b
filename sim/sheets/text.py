"""A .csv, .tsv or .txt file as one tab."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import StringIO

from ..errors import InputError
from .tabs import MAX_COLUMNS, HeadingCount, Row, Tab, tidied

_SEPARATORS = ",;\t|"
_SAMPLE = 200_000


def text_tab(file: str, text: str, count: HeadingCount) -> Tab:
    """The separator is the one that reveals the most known headings."""

    def known(separator: str) -> int:
        with suppress(InputError):
            sample = Tab(file, "", partial(_rows, file, text[:_SAMPLE], separator, check_quotes=False))
            if heading := sample.heading(count):
                return count(heading.cells)
        return 0

    separator = max(_SEPARATORS, key=known)
    return Tab(file, "", partial(_rows, file, text, separator), separator=separator)


def text_rows(file: str, text: str, separator: str, check_quotes: bool = True) -> Iterator[Row]:
    """Every row as it is written, the blank ones too."""
    lines = StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for number, cells in enumerate(reader, 1):
            if check_quotes and reader.line_num > start + 1:
                # A quote that is never closed would swallow the rows after it.
                spanned = [line.rstrip(" \n") + "\n" for line in lines[start : reader.line_num]]
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            yield Row(number, cells, start + 1)
            start = reader.line_num
    except csv.Error as error:
        raise InputError(f"{file}, line {start + 1}: {error}. Look for an unclosed quote.") from None


def _rows(file: str, text: str, separator: str, check_quotes: bool = True) -> Iterator[Row]:
    for row in text_rows(file, text, separator, check_quotes):
        if any(row.cells) and any(cells := [tidied(cell) for cell in row.cells[:MAX_COLUMNS]]):
            yield row._replace(cells=cells)
