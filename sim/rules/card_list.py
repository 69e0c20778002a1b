"""A setting whose default is a sheet of cards."""

import os
import sys
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from pydantic import BaseModel, Field, GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema

from ..errors import InputError
from ..sheets import SheetFile, read_sheet
from .card_columns import NAME_HEADINGS
from .card_sheet import CardSheet, read_cards
from .shapes import contents, fields_of, shape_of


class CardList(dict[str, Any]):
    """Cards by name, in the sheet's order. It cannot be changed, so all games share one."""

    __slots__ = ("_hash", "sheet")

    def __init__(self, cards: Mapping[str, Any], sheet: CardSheet | None = None) -> None:
        super().__init__(cards)
        #: Where they were read from, before any change. It stays in this process.
        self.sheet = sheet
        self._hash: int | None = None

    def __hash__(self) -> int:  # type: ignore[override]
        if self._hash is None:
            self._hash = hash(frozenset(self.items()))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return CardList, (dict(self),)

    def __deepcopy__(self, copies: dict[int, Any]) -> "CardList":
        try:
            hash(self)
        except TypeError:  # A card holds a list, which a game could change.
            return CardList(deepcopy(dict(self), copies), self.sheet)
        return self

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a card list cannot be changed. Change a copy of it: dict(self.rules.cards)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class CardSource:
    """Marks a field as a card list, and reads its default again whenever the file has changed."""

    def __init__(self, path: Path, tab: str | None) -> None:
        self.path, self.tab = path, tab
        # Pydantic tells these two when it builds the class.
        self.card: type[BaseModel] = BaseModel
        self.name = ""
        self._cards: CardList | None = None

    @property
    def name_key(self) -> str:
        """The key of a card's name where a rules file lists the cards. It is none of the card's own."""
        keys = (*NAME_HEADINGS, "_name")
        return next(key for key in keys if key not in fields_of(self.card))

    def default(self) -> CardList:
        # Cards without a sheet were sent to a worker, which may not have the file.
        if self._cards is None or self._cards.sheet is not None:
            file = self.open()
            if not (self._cards and self._cards.sheet and self._cards.sheet.file.content == file.content):
                sheet = read_cards(file, self.card, self.name, self.tab)
                self._cards = CardList(sheet.cards, sheet)
        return self._cards

    def open(self) -> SheetFile:
        file = read_sheet(self.path)
        nearby = self.path.is_relative_to(Path.cwd())
        return replace(file, name=str(self.path.relative_to(Path.cwd()))) if nearby else file

    def read(self, file: SheetFile) -> CardList:
        """Another sheet, in place of the game's own."""
        own = self.default()
        sheet = read_cards(file, self.card, self.name, self.tab, known=own)
        return CardList(sheet.cards, sheet)

    def __get_pydantic_core_schema__(self, annotation: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(annotation)
        keys, values = shape_of(annotation).entries or (None, None)
        models = shape_of(values).models
        self.name = handler.field_name or self.name
        if keys is not str or len(models) != 1:
            raise InputError(
                f"Declare a card list as `{self.name or 'cards'}: dict[str, Card] = card_list(...)`, "
                "where Card is a subclass of gamesim.Settings."
            )
        self.card = models[0]
        return core_schema.no_info_wrap_validator_function(_validated, schema)


def _validated(cards: Any, validate: Any) -> CardList:
    return CardList(validate(cards), getattr(cards, "sheet", None))


def card_list(path: str | os.PathLike[str], description: str = "", *, tab: str | None = None) -> Any:
    """Declare cards that are kept in a sheet: `cards: dict[str, Card] = card_list("cards.csv")`.

    The path is relative to the game's file, or in a notebook to the working folder. In a workbook,
    `tab` names the tab, if it is neither the only one with cards nor named like the setting.
    """
    caller = sys._getframe(1).f_globals.get("__file__")
    folder = Path(caller).absolute().parent if caller else Path.cwd()
    source = CardSource(folder / os.path.expanduser(path), tab)
    source.open()  # So that it counts among the files that the game reads.
    field = Field(default_factory=source.default, description=description or None, validate_default=True)
    field.metadata.append(source)
    return field


def card_source(field: FieldInfo) -> CardSource | None:
    """What `card_list` marked this field with, if it did."""
    return next((mark for mark in field.metadata if isinstance(mark, CardSource)), None)


def card_lists(rules: Any) -> dict[str, CardList]:
    """The card lists in these rules, by setting. One in a section has a dotted key."""
    return {key: cards for key, _, cards in card_fields(rules)}


def card_fields(rules: Any, prefix: str = "") -> Iterator[tuple[str, CardSource, CardList]]:
    if isinstance(rules, BaseModel):
        for key, value in (contents(rules) or {}).items():
            if (source := card_source(fields_of(type(rules))[key])) and value is not None:
                yield prefix + key, source, value
            else:
                yield from card_fields(value, f"{prefix}{key}.")
