"""A copy of a designer's sheet, with the cards' cells as some rules have them."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ...sim.rules import card_lists
from ...sim.rules.card_columns import same_word
from ...sim.rules.card_list import CardList
from ...sim.rules.card_sheet import CardSheet, is_sum
from ...sim.rules.shapes import contents, plain
from ...sim.rules.values import toml_text
from ...sim.sheets import SheetFile
from ...sim.sheets.cells import cell_number
from ...sim.sheets.tabs import column_letters
from ...sim.sheets.text import records
from .spreadsheets import inert, spreadsheet_bytes

#: New values, by tab, row (from 1) and column (from 0).
Edits = dict[tuple[str, int, int], Any]


def sheet_copies(rules: Any, stem: str, varied: Sequence[str] = ()) -> dict[str, bytes]:
    """By file name, a copy of each sheet whose cards are changed or `varied`. It holds no formulas."""
    files: dict[SheetFile, tuple[str, CardSheet, Edits]] = {}
    for key, cards in card_lists(rules).items():
        edits = _edits(cards.sheet, cards) if cards.sheet else {}
        if cards.sheet and (edits or any(setting.startswith(f"{key}.") for setting in varied)):
            files.setdefault(cards.sheet.file, (key, cards.sheet, {}))[2].update(edits)
    copies = {}
    for file, (key, sheet, edits) in files.items():
        ending = f".{file.kind}" if file.kind != "text" else Path(file.name).suffix.lower() or ".csv"
        # A text file has no tabs, so its name must say which list it holds.
        is_plain = len(card_lists(rules)) == 1 or (len(files) == 1 and _has_named_tab(sheet, key))
        name = stem if is_plain else f"{stem}-{key.rpartition('.')[2]}"
        copies[name + ending] = {"text": _text_copy, "xlsx": _xlsx_copy, "ods": _ods_copy}[file.kind](
            sheet, edits
        )
    return copies


def _has_named_tab(sheet: CardSheet, key: str) -> bool:
    return same_word(sheet.columns.tab.name, key.rpartition(".")[2])


def _edits(sheet: CardSheet, cards: CardList) -> Edits:
    tab, heading, places = sheet.columns.tab, sheet.columns.heading, dict(sheet.columns.fields)
    edits: Edits = {}
    for name, row in sheet.rows.items():
        before = contents(sheet.cards[name]) or {}
        for key, value in (contents(cards.get(name)) or {}).items():
            if value == before[key]:
                continue
            if key not in places:
                used = max(len(each.cells) for each in (heading, *sheet.rows.values(), *sheet.totals))
                places[key] = max(used, *(column + 1 for column in places.values()))
                edits[tab.name, heading.number, places[key]] = key
            edits[tab.name, row.number, places[key]] = _cell(plain(value))
    return edits | dict(_totals(sheet, edits))


def _totals(sheet: CardSheet, edits: Edits) -> Iterator[tuple[tuple[str, int, int], Any]]:
    """A changed column's sum is added up again. Any other figure under it no longer holds, and is cleared."""
    tab = sheet.columns.tab.name
    for column in {column for _, _, column in edits}:
        cells = {row.number: row.cell(column) for row in sheet.rows.values()}
        for total in (row for row in sheet.totals if row.cell(column)):
            new = [edits.get((tab, row, column), cell) for row, cell in cells.items()]
            numbers = [cell_number(one, sheet.mark or ".") if isinstance(one, str) else one for one in new]
            is_summed = is_sum(total.cell(column), list(cells.values()))
            yield (tab, total.number, column), round(sum(filter(None, numbers)), 10) if is_summed else ""


def _cell(value: Any) -> Any:
    if isinstance(value, list) and not any(
        isinstance(item, dict | list) or re.search("[,;|\n]", str(item)) for item in value
    ):
        return "; ".join(map(str, value)) or "none"
    if isinstance(value, list | dict):
        return toml_text(value)
    return "none" if value is None else value


def _text_copy(sheet: CardSheet, edits: Edits) -> bytes:
    separator = sheet.columns.tab.separator
    rows = [row.cells for row in records(sheet.file.name, sheet.file.text, separator)]
    for (_, row, column), value in edits.items():
        cells = rows[row - 1]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = _typed(value, sheet.mark or ("," if separator == ";" else "."))
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows([inert(cell) for cell in cells] for cells in rows)
    return spreadsheet_bytes(text.getvalue())


def _typed(value: Any, mark: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0").replace(".", mark)
    # 1.125 could be read as 1125.
    return f"{text}0" if re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", text) else text


def _xlsx_copy(sheet: CardSheet, edits: Edits) -> bytes:
    from ...sim.sheets.xlsx import open_workbook

    book = open_workbook(sheet.file.content, data_only=True)
    for (tab, row, column), value in edits.items():
        _unmerge(book[tab], row, column)
        book[tab].cell(row, column + 1).value = value
        if isinstance(value, str):
            book[tab].cell(row, column + 1).data_type = "s"
    book.save(copy := BytesIO())
    return copy.getvalue()


def _unmerge(tab: Any, row: int, column: int) -> None:
    """Cards that share one tall cell each get their own, so that one of them can change."""
    for area in list(tab.merged_cells.ranges):
        if f"{column_letters(column)}{row}" in area:
            shared = area.start_cell
            tab.unmerge_cells(area.coord)
            for below in range(area.min_row + 1, area.max_row + 1):
                tab.cell(below, area.min_col, shared.value).data_type = shared.data_type


def _ods_copy(sheet: CardSheet, edits: Edits) -> bytes:
    from odfdo import Document

    from ...sim.sheets.ods import tables_of

    document = Document(BytesIO(sheet.file.content))
    for cell in document.body.get_elements("descendant::*[@table:formula]"):
        cell.del_attribute("table:formula")
    tables = {table.name: table for table in tables_of(document)}
    for (tab, row, column), value in edits.items():
        _unspan(tables[tab], row - 1, column)
        style = tables[tab].get_cell((column, row - 1)).style
        tables[tab].set_value((column, row - 1), value, style=style)
    # The other parts are copied as they are. `Document.save` needs some that not every program writes.
    with ZipFile(BytesIO(sheet.file.content)) as original, ZipFile(copy := BytesIO(), "w") as archive:
        for part in original.infolist():
            is_cells = part.filename == "content.xml"
            archive.writestr(part, document.content.serialize() if is_cells else original.read(part))
    return copy.getvalue()


def _unspan(table: Any, row: int, column: int) -> None:
    """As `_unmerge`, with rows from 0."""
    top = row
    while top and table.get_cell((column, top)).tag == "table:covered-table-cell":
        top -= 1
    shared = table.get_cell((column, top))
    rows = int(shared.get_attribute_string("table:number-rows-spanned") or 1)
    if rows > 1 and top + rows > row:
        table.del_span((column, top))
        for below in range(top + 1, top + rows):
            table.set_value((column, below), shared.value, style=shared.style)
