"""Which tab of a sheet holds the cards, and which column each of their fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pydantic import BaseModel

from ..errors import InputError, unknown
from ..names import find_name
from ..sheets import Row, SheetFile, Tab, heading_words
from .shapes import fields_of

#: Where a sheet has several of these, the earliest in this list names the cards.
NAME_HEADINGS = ("name", "cardname", "card", "title", "cardtitle", "id", "cardid")
_COUNT_HEADINGS = ("copies", "qty", "count", "quantity")
COPIES = "copies"


@dataclass(frozen=True)
class Columns:
    tab: Tab
    heading: Row
    name: int
    #: By the field's key. A field that the sheet lacks is not here.
    fields: dict[str, int]


def find_columns(file: SheetFile, card: type[BaseModel], list_name: str, tab_name: str | None) -> Columns:
    """In the tab `tab_name`, or else the tab named like the list, or else the only one that has cards."""

    def known(cells: Sequence[str]) -> int:
        if not (names := _name_columns(cells)):
            return 0
        return 1 + sum(bool(set(found) - {names[0]}) for found in _matches(card, cells).values())

    tabs = file.tabs(known)
    if tab_name is not None and file.kind != "text":
        if (found := find_name(tab_name, [tab.name for tab in tabs])) is not None:
            tabs = [tab for tab in tabs if tab.name == found]
        elif len(tabs) > 1:
            raise InputError(f"{file.name}: {unknown('tab', tab_name, [tab.name for tab in tabs])}")
    named = [tab for tab in tabs if same_word(tab.name, list_name) and not tab.hidden]
    headed = [(tab, heading) for tab in named or tabs if (heading := tab.heading(known))]
    headed = [(tab, heading) for tab, heading in headed if not tab.hidden] or headed
    if not headed:
        raise InputError(
            f"{named[0] if named else file.name} has no row of headings. Head the cards' names Name, Card, "
            f"Card Name, Title or ID, and the other columns: {', '.join(fields_of(card))}."
        )
    # A list of playtesters has names too, but few of the cards' columns.
    most = max(known(heading.cells) - 1 for _, heading in headed)
    rivals = [(tab, heading) for tab, heading in headed if 2 * (known(heading.cells) - 1) > most] or headed
    if len(rivals) > 1:
        names = ", ".join(repr(tab.name) for tab, _ in rivals[:8])
        raise InputError(f"{file.name} has cards in the tabs {names}. Name the right one {list_name!r}.")
    return _columns(card, *rivals[0])


def same_word(heading: str, name: str) -> bool:
    """Whether they differ only in case, punctuation or a plural's s."""
    return bool(name) and _squeezed(heading).removesuffix("s") == _squeezed(name).removesuffix("s")


@lru_cache(maxsize=4096)
def _squeezed(heading: str) -> str:
    return "".join(heading_words(heading))


def _name_columns(cells: Sequence[str]) -> list[int]:
    words = [_squeezed(cell) for cell in cells]
    return [words.index(heading) for heading in NAME_HEADINGS if heading in words]


def _matches(card: type[BaseModel], cells: Sequence[str]) -> dict[str, list[int]]:
    """For each field, the columns that fit it best. A loose fit never takes another field's column."""
    fields = fields_of(card)
    counted = next((key for key in _COUNT_HEADINGS if key in fields), None)
    fits = (
        lambda cell, key: cell.casefold() == key.casefold(),
        lambda cell, key: _squeezed(cell) == _squeezed(key),
        lambda cell, key: key == counted and _squeezed(cell) in _COUNT_HEADINGS,
        # A heading may explain its values: `Cost (gold)`.
        lambda cell, key: same_word(cell.partition("(")[0], key),
    )
    matches: dict[str, list[int]] = {}
    for fit in fits:
        taken = {column for found in matches.values() for column in found}
        free = [(column, cell) for column, cell in enumerate(cells) if cell and column not in taken]
        for key in fields:
            if key not in matches and (found := [column for column, cell in free if fit(cell, key)]):
                matches[key] = found
    return matches


def _columns(card: type[BaseModel], tab: Tab, heading: Row) -> Columns:
    name, matches = _name_columns(heading.cells)[0], _matches(card, heading.cells)
    if "name" in fields_of(card):
        matches.setdefault("name", [name])
    for key, found in matches.items():
        if len(found) > 1:
            raise InputError(
                f"{tab}, row {heading.number}: the columns {heading.cells[found[0]]!r} and "
                f"{heading.cells[found[1]]!r} both give {key}. Rename or remove one."
            )
    required = [key for key, info in fields_of(card).items() if info.is_required() and key != COPIES]
    missing = [key for key in required if key not in matches]
    if missing or (fields_of(card) and not matches):
        raise InputError(
            f"{tab} has no column {(missing or list(fields_of(card)))[0]!r}; its headings in row "
            f"{heading.number} are {[cell for cell in heading.cells if cell]!r:.200}. Add or rename one."
        )
    return Columns(tab, heading, name, {key: found[0] for key, found in matches.items()})
