"""Reads a sheet's rows as cards, each checked by the game's own class."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..names import nearest_name
from ..notices import say
from ..plugins import failure_in_words
from ..sheets import Row, SheetFile, Unsaved
from ..sheets.cells import cell_number, decimal_mark
from .card_cells import DEFAULT, cell_value, holds_numbers
from .card_columns import COPIES, Columns, find_columns
from .shapes import fields_of

MAX_CARDS = 2_000
MAX_NAME = 80
_MAX_ROWS = 5 * MAX_CARDS
_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?( cards| copies| count)?|sum|summe|gesamt|totale|"
    r"mean|average|合計|合计)( ?:.*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class CardSheet:
    """A sheet's cards, and where each of them stands."""

    file: SheetFile
    columns: Columns
    cards: dict[str, Any]
    rows: dict[str, Row]
    totals: list[Row]
    #: The decimal point or comma, if the sheet shows which it uses.
    mark: str | None


def read_cards(
    file: SheetFile, card: type[BaseModel], list_name: str, tab: str | None = None, known: Iterable[str] = ()
) -> CardSheet:
    """A name that differs from one of `known` only in case takes its spelling, which the game may use."""
    columns = find_columns(file, card, list_name, tab)
    body = list(islice(columns.tab.body(columns.heading), _MAX_ROWS))
    rows, totals = _cards_and_totals(columns, body)
    if len(rows) > MAX_CARDS or len(body) == _MAX_ROWS:
        raise InputError(f"{columns.tab} has over {MAX_CARDS:,} cards, which is the limit. Remove some rows.")
    if not rows:
        raise InputError(f"{columns.tab} has no cards. Put one in each row under the headings.")
    numeric = [column for key, column in columns.fields.items() if holds_numbers(fields_of(card)[key])]
    mark = decimal_mark(row.cell(column) for row in rows for column in numeric)
    sheet = CardSheet(file, columns, {}, {}, totals, mark)
    spellings = {name.casefold(): name for name in known}
    seen: dict[str, Row] = {}
    for row in rows:
        name = _name(columns, row)
        first = seen.setdefault(name.casefold(), row)
        if first is not row:
            raise _mistake(
                columns, row, columns.name, f"{name!r} is also in row {first.number}. Rename or remove one."
            )
        name = spellings.get(name.casefold(), name)
        sheet.cards[name], sheet.rows[name] = _card(sheet, card, name, row), row
    _warn_of_misspelt_headings(columns, card)
    _warn_of_bare_names(sheet)
    return sheet


def _cards_and_totals(columns: Columns, body: list[Row]) -> tuple[list[Row], list[Row]]:
    used = {columns.name, *columns.fields.values()}
    rows = [row for row in body if any(row.cell(column) for column in used)]
    # A second line of headings, such as their units.
    if rows and not rows[0].cell(columns.name) and not re.search(r"\d", "".join(rows[0].cells)):
        del rows[0]
    numbers = {row.number for row in rows}
    totals = []
    while rows:
        last = rows[-1]
        if _says_total(columns, last) or (not last.cell(columns.name) and _adds_up(columns, rows)):
            totals.append(rows.pop())
        elif _is_note(columns, rows):
            say(f"Warning: {columns.tab}, row {last.number} has only a name, and is read as a note.")
            rows.pop()
        else:
            break
    # Higher up, a card may well be called Total or Mean.
    totals += [
        row
        for row in rows[:-1]
        if _says_total(columns, row)
        and (row.number + 1 not in numbers or not re.fullmatch(r"(?!sub)\w+", row.cell(columns.name).lower()))
    ]
    skipped = {row.number for row in totals}
    return [row for row in rows if row.number not in skipped], totals


def _says_total(columns: Columns, row: Row) -> bool:
    return bool(_TOTAL.fullmatch(row.cell(columns.name) or next(filter(None, row.cells))))


def _adds_up(columns: Columns, rows: list[Row]) -> bool:
    """Whether the last row holds the sum of a column, and so is no card that lacks its name."""
    for column in columns.fields.values():
        last = rows[-1].cell(column)
        if isinstance(last, Unsaved) or last.startswith("="):
            return True
        above = [row.cell(column) for row in rows[:-1] if row.cell(columns.name)]
        if is_sum(last, above):
            return True
    return False


def is_sum(total: str, cells: list[str]) -> bool:
    mark = decimal_mark([total, *cells]) or "."
    number = cell_number(total, mark)
    try:
        return bool(number) and math.isclose(number or 0, sum(cell_number(cell, mark) or 0 for cell in cells))
    except OverflowError:
        return False


def _is_note(columns: Columns, rows: list[Row]) -> bool:
    """Whether the last row is lone text, set apart from cards that follow each other without gaps."""
    cards = list(rows)
    while cards and sum(map(bool, cards[-1].cells)) == 1 and cards[-1].cell(columns.name):
        cards.pop()
    if len(cards) in (0, 1, len(rows)):
        return False
    is_apart = rows[-1].number - cards[-1].number > len(rows) - len(cards)
    return _says_total(columns, cards[-1]) or (is_apart and cards[-1].number == cards[-2].number + 1)


def _name(columns: Columns, row: Row) -> str:
    cell = row.cell(columns.name)
    name = " ".join(cell.split())
    if isinstance(cell, Unsaved):
        problem = Unsaved.explained(cell)
    elif not name:
        problem = "the card has no name. Give it one, or call the row Total."
    elif len(name) > MAX_NAME or not name.replace("\u200d", "").replace("\u200c", "").isprintable():
        problem = f"{name[:MAX_NAME]!r} cannot be a name. Use up to {MAX_NAME} printable characters."
    else:
        return name
    raise _mistake(columns, row, columns.name, problem)


def _card(sheet: CardSheet, card: type[BaseModel], name: str, row: Row) -> BaseModel:
    columns, fields = sheet.columns, fields_of(card)
    values: dict[str, Any] = {COPIES: 1} if COPIES in fields and fields[COPIES].is_required() else {}
    for key, column in columns.fields.items():
        cell = name if column == columns.name else row.cell(column)
        if not cell and key in values:
            continue
        try:
            value = cell_value(fields[key], cell, sheet.mark or _likely_mark(columns))
        except InputError as error:
            raise _mistake(columns, row, column, str(error)) from None
        if key == COPIES and isinstance(value, int) and value < 0:
            raise _mistake(columns, row, column, f"there cannot be {value} copies. Write 0 or more.")
        if value is not DEFAULT:
            values[key] = value
    try:
        return card.model_validate(values)
    except (ArithmeticError, AttributeError, LookupError, TypeError) as error:
        raise InputError(f"{columns.tab}, row {row.number} ({name}): {failure_in_words(error)}") from error
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ").replace("Input should", "it must").rstrip(".")
        at_fault = columns.fields.get(str(first["loc"][0])) if first["loc"] else None
        if at_fault is None:
            raise InputError(f"{columns.tab}, row {row.number} ({name}): {reason}.") from None
        raise _mistake(
            columns, row, at_fault, f"{row.cell(at_fault)[:40]!r} will not do: {reason}."
        ) from None


def _likely_mark(columns: Columns) -> str | None:
    """Where commas separate the cells, a point is a decimal point. Anywhere else it may group thousands."""
    return "." if columns.tab.separator == "," else None


def _mistake(columns: Columns, row: Row, column: int, problem: str) -> InputError:
    return columns.tab.mistake(columns.heading, row, column, problem)


def _warn_of_bare_names(sheet: CardSheet) -> None:
    """A heading between groups of cards looks just like a card with nothing but defaults."""
    bare = [name for name, row in sheet.rows.items() if sum(map(bool, row.cells)) == 1]
    if bare and any(sum(map(bool, row.cells)) > 2 for row in sheet.rows.values()):
        more = f" and {len(bare) - 1} more" * (len(bare) > 1)
        say(
            f"Warning: {sheet.columns.tab}, row {sheet.rows[bare[0]].number}{more}: {bare[0]!r} has only a "
            "name, and is read as a card. If it is one, fill in a cell. If not, start it with #."
        )


def _warn_of_misspelt_headings(columns: Columns, card: type[BaseModel]) -> None:
    used = {columns.name, *columns.fields.values()}
    unused = [cell for column, cell in enumerate(columns.heading.cells) if cell and column not in used]
    for key in fields_of(card):
        if key not in columns.fields and (near := nearest_name(key, unused, likeness=0.7)):
            say(f"Warning: {columns.tab} has no column {key!r}, so its default is used. Is it {near!r}?")
