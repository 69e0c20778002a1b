"""Reads an Excel workbook, and makes an edited copy."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from .tabs import MAX_COLUMNS, Edits, Number, Row, Tab, Unsaved, tidied

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_ESCAPED = re.compile(r"_x00(0[9AD]|5F)_")


def _open(content: bytes, **options: bool) -> Any:
    with warnings.catch_warnings():
        # They are about styles and drawings that openpyxl does not know.
        warnings.simplefilter("ignore")
        return openpyxl.load_workbook(BytesIO(content), keep_links=False, **options)


def xlsx_tabs(file: str, content: bytes) -> list[Tab]:
    values, formulas = (_open(content, read_only=True, data_only=saved) for saved in (True, False))
    # Programs that cannot calculate save 0 for each formula, and ask the spreadsheet to work it out.
    uncalculated = b'fullCalcOnLoad="1"' in ZipFile(BytesIO(content)).read("xl/workbook.xml")
    return [
        Tab(
            file,
            tab.title,
            partial(_rows, tab, formulas[tab.title], uncalculated),
            tab.sheet_state != "visible",
        )
        for tab in values.worksheets
    ]


def edited_xlsx(content: bytes, edits: Edits) -> bytes:
    """A copy with these edits, and each formula's saved value in its place."""
    book = _open(content, data_only=True)
    for (tab, row, column), value in edits.items():
        _unmerge(book[tab], row, column + 1)
        cell = book[tab].cell(row, column + 1, value)
        if isinstance(value, str):
            cell.data_type = "s"
    book.save(copy := BytesIO())
    return copy.getvalue()


def _unmerge(tab: Any, row: int, column: int) -> None:
    """Rows that share one tall cell each get their own, so that one of them can change."""
    for area in list(tab.merged_cells.ranges):
        if tab.cell(row, column).coordinate in area:
            shared = area.start_cell
            tab.unmerge_cells(area.coord)
            for below in range(area.min_row + 1, area.max_row + 1):
                tab.cell(below, area.min_col, shared.value).data_type = shared.data_type


def _rows(values: Any, formulas: Any, uncalculated: bool) -> Iterator[Row]:
    # Some programs store a wrong size.
    values.reset_dimensions()
    formulas.reset_dimensions()
    merged, above = _merged_downwards(values), {}
    for number, (saved, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        cells = [_text(*pair, uncalculated) for pair in zip(saved[:MAX_COLUMNS], written, strict=False)]
        if not any(cells):
            continue
        for column, last in merged.get(number, ()):
            above[column] = (last, cells[column] if column < len(cells) else "")
        for column, (last, text) in above.items():
            if number <= last:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        yield Row(number, cells, number)


def _merged_downwards(tab: Any) -> dict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each cell that stands for several rows."""
    merged: dict[int, list[tuple[int, int]]] = {}
    # openpyxl lists merged cells only when it loads a whole workbook.
    with tab._get_source() as source:
        for area in _MERGED.findall(source.read()):
            column, first, _, last = range_boundaries(area.decode())
            if last > first and column <= MAX_COLUMNS:
                merged.setdefault(first, []).append((column - 1, last))
    return merged


def _text(saved: Any, written: Any, uncalculated: bool) -> str:
    value = saved.value
    if (
        written.data_type == "f"
        and saved.data_type == "n"
        and (value is None or (uncalculated and not value))
    ):
        return Unsaved(getattr(written.value, "text", written.value) or "=")
    if type(value) in (int, float):
        return Number.of(value)
    text = "" if value is None else str(value)
    return tidied(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), text))
