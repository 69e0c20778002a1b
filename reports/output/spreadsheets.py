"""A table as CSV that any spreadsheet opens as it was meant."""

import re

import polars as pl

from ..content.text import printable
from .cells import words

_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?%?")


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """The frame as CSV. Text that a spreadsheet would run as a formula gets a `'` in front."""
    columns = [_inert_column(column).alias(inert(column.name)) for column in frame]
    return spreadsheet_bytes(pl.DataFrame(columns).write_csv())


def spreadsheet_bytes(text: str) -> bytes:
    # Excel needs the byte-order mark to read accents. Other programs are better off without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _inert_column(column: pl.Series) -> pl.Series:
    if column.dtype.is_float():
        return column.fill_nan(None)
    if column.dtype.is_numeric() or column.dtype == pl.Boolean:
        return column
    texts = [value if value is None or isinstance(value, str) else words(value) for value in column]
    return pl.Series([text and inert(text) for text in texts], dtype=pl.String)


def inert(text: str) -> str:
    """A cell's text, marked as such if a spreadsheet would run it as a formula."""
    text = printable(text)
    return f"'{text}" if _STARTS_A_FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text
