"""The tabs of an OpenDocument spreadsheet."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from odfdo import Document

from .tabs import MAX_COLUMNS, Number, Row, Tab, Unsaved, tidied

_ROWS = "table:table-row|*[not(self::table:table-row)]//table:table-row"
_CELLS = "table:table-cell|table:covered-table-cell"


def ods_tabs(file: str, content: bytes) -> list[Tab]:
    document = Document(BytesIO(content))
    hiding = "//style:style[style:table-properties/@table:display='false']"
    hidden = {style.get_attribute_string("style:name") for style in document.content.get_elements(hiding)}
    return [
        Tab(file, table.name, partial(_rows, table), table.style in hidden) for table in tables_of(document)
    ]


def tables_of(document: Document) -> list[Any]:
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
