"""A copy of a designer's sheet, with the cards' cells as some rules have them."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from ...sim.rules import card_lists
from ...sim.rules.card_columns import same_word
from ...sim.rules.card_list import CardList
from ...sim.rules.card_sheet import CardSheet, is_sum
from ...sim.rules.shapes import contents, plain
from ...sim.rules.values import toml_text
from ...sim.sheets import SheetFile
from ...sim.sheets.cells import cell_number
from ...sim.sheets.tabs import Edits
from ...sim.sheets.text import text_rows
from .spreadsheets import inert, spreadsheet_bytes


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
        copies[name + ending] = _copy(sheet, edits)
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


def _copy(sheet: CardSheet, edits: Edits) -> bytes:
    match sheet.file.kind:
        case "text":
            return _text_copy(sheet, edits)
        case "xlsx":
            from ...sim.sheets.xlsx import edited_xlsx

            return edited_xlsx(sheet.file.content, edits)
        case "ods":
            from ...sim.sheets.ods import edited_ods

            return edited_ods(sheet.file.content, edits)


def _text_copy(sheet: CardSheet, edits: Edits) -> bytes:
    separator = sheet.columns.tab.separator
    rows = [row.cells for row in text_rows(sheet.file.name, sheet.file.text, separator)]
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
