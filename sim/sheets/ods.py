"""Reads an OpenDocument spreadsheet, and makes an edited copy."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from odfdo import NEXT_SIBLING, Cell, Document

from .tabs import MAX_COLUMNS, Edits, Number, Row, Tab, Unsaved, tidied

# odfdo's own coordinates leave out the rows that are in a group.
_ROWS = "table:table-row|*[not(self::table:table-row)]//table:table-row"
_CELLS = "table:table-cell|table:covered-table-cell"


def ods_tabs(file: str, content: bytes) -> list[Tab]:
    document = Document(BytesIO(content))
    hiding = "//style:style[style:table-properties/@table:display='false']"
    hidden = {style.get_attribute_string("style:name") for style in document.content.get_elements(hiding)}
    return [
        Tab(file, table.name, partial(_rows, table), table.style in hidden) for table in _tables(document)
    ]


def edited_ods(content: bytes, edits: Edits) -> bytes:
    """A copy with these edits, and each formula's saved value in its place."""
    document = Document(BytesIO(content))
    for cell in document.body.get_elements("descendant::*[@table:formula]"):
        _drop(cell, "table:formula")
    tables = {table.name: table for table in _tables(document)}
    for (tab, row, column), value in edits.items():
        _unmerge(tables[tab], row, column)
        old = _own_cell(tables[tab], row, column)
        _replace(old, Cell(value, style=old.get_attribute_string("table:style-name")))
    # The other parts are copied as they are. `Document.save` needs some that not every program writes.
    with ZipFile(BytesIO(content)) as original, ZipFile(copy := BytesIO(), "w") as archive:
        for part in original.infolist():
            is_cells = part.filename == "content.xml"
            archive.writestr(part, document.content.serialize() if is_cells else original.read(part))
    return copy.getvalue()


def _unmerge(table: Any, row: int, column: int) -> None:
    """Rows that share one tall cell each get their own, so that one of them can change."""
    top = row
    while top > 1 and _own_cell(table, top, column).tag == "table:covered-table-cell":
        top -= 1
    shared = _own_cell(table, top, column)
    if (end := top + _count(shared, "rows-spanned")) > row:
        _drop(shared, "table:number-rows-spanned")
        for below in range(top + 1, end):
            _replace(_own_cell(table, below, column), shared.clone)


def _own_cell(table: Any, row: int, column: int) -> Any:
    line = _singled_out(table.get_elements(_ROWS), row - 1, "rows-repeated")
    width = sum(_count(cell, "columns-repeated") for cell in line.get_elements(_CELLS))
    for _ in range(width, column + 1):
        line.get_elements(_CELLS)[-1].insert(Cell(), NEXT_SIBLING)
    return _singled_out(line.get_elements(_CELLS), column, "columns-repeated")


def _singled_out(elements: list[Any], place: int, repeated: str) -> Any:
    """One element may stand for a run of like rows or cells. This gives the one at `place` its own."""
    for element in elements:
        if place < (count := _count(element, repeated)):
            break
        place -= count
    if count == 1:
        return element
    _drop(element, f"table:number-{repeated}")
    before, own, after = element.clone, element.clone, element.clone
    for part, size in ((after, count - place - 1), (own, 1), (before, place)):
        if size:
            part.set_attribute(f"table:number-{repeated}", str(size))
            element.insert(part, NEXT_SIBLING)
    element.delete()
    return own


def _replace(old: Any, new: Any) -> None:
    old.insert(new, NEXT_SIBLING)
    old.delete()


def _drop(element: Any, attribute: str) -> None:
    if element.get_attribute_string(attribute) is not None:
        element.del_attribute(attribute)


def _tables(document: Document) -> list[Any]:
    return list(document.body.get_elements("table:table"))


def _rows(table: Any) -> Iterator[Row]:
    first = 1
    #: By column, the last row and the text of a cell that stands for several rows.
    above: dict[int, tuple[int, str]] = {}
    for row in table.get_elements(_ROWS):
        cells: list[str] = []
        for cell in row.get_elements(_CELLS):
            text = _text(cell)
            if (spanned := _count(cell, "rows-spanned")) > 1:
                above[len(cells)] = (first + spanned - 1, text)
            cells += [text] * min(_count(cell, "columns-repeated"), MAX_COLUMNS - len(cells))
        repeats = _count(row, "rows-repeated")
        if any(cells):
            for column, (last, text) in above.items():
                if first <= last and column < len(cells):
                    cells[column] = text
            while not cells[-1]:
                cells.pop()
            for number in range(first, first + repeats):
                yield Row(number, cells, number)
        first += repeats


def _count(element: Any, what: str) -> int:
    return int(element.get_attribute_string(f"table:number-{what}") or 1)


def _text(cell: Any) -> str:
    attribute = cell.get_attribute_string
    paragraphs = cell.get_elements("text:p|text:h")
    shown = "\n".join(paragraph.inner_text for paragraph in paragraphs)
    kind, value, formula = (
        attribute("office:value-type"),
        attribute("office:value"),
        attribute("table:formula"),
    )
    if (
        kind in ("float", "percentage", "currency")
        and value
        and not (formula and shown.startswith(("#", "Err:")))
    ):
        return Number.of(float(value))
    if kind == "boolean":
        return attribute("office:boolean-value") or shown
    if formula and not paragraphs and attribute("office:string-value") is None:
        return Unsaved(formula.removeprefix("of:"))
    return tidied(shown or attribute("office:string-value") or attribute("office:date-value") or "")
