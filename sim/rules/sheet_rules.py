"""A sheet given as the rules: which of a game's card lists it replaces."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..sheets import SheetFile, heading_words
from .card_columns import same_word
from .card_list import CardList, CardSource, card_fields
from .shapes import contents


def with_sheet(rules: Any, file: SheetFile, title: str) -> Any:
    """The rules with this sheet's cards. Lists that it does not hold stay as they are."""
    sources = {key: source for key, source, _ in card_fields(rules)}
    if not sources:
        raise InputError(
            f"{file.name} is a sheet, but {title} has no card list. Give a TOML file, or declare one in "
            'its Rules: cards: dict[str, Card] = card_list("cards.csv")'
        )
    chosen = list(sources) if len(sources) == 1 else _lists_in(file, sources)
    if not chosen:
        raise InputError(
            f"{title} has the card lists {', '.join(sources)}, and {file.name} is named after none. "
            f"Name its tabs so, or say which it is: --set {next(iter(sources))}={file.name}"
        )
    try:
        return _replaced(rules, {key: sources[key].read(file) for key in chosen})
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"{file.name}: {reason.rstrip('.')}.") from None


def check_own_tabs(rules: Any) -> None:
    """Refuse a list that has fallen back on another list's tab, for want of its own."""
    read = [(source, cards.sheet) for _, source, cards in card_fields(rules) if getattr(cards, "sheet", None)]
    tabs = [str(sheet.columns.tab) for _, sheet in read if sheet]
    for source, sheet in read:
        if sheet and (tab := sheet.columns.tab).name and tabs.count(str(tab)) > 1:
            if not same_word(tab.name, source.tab or source.name):
                raise InputError(f"{tab.file} has no tab {source.name!r}. Name each tab after its card list.")


def _lists_in(file: SheetFile, sources: dict[str, CardSource]) -> list[str]:
    """By the names of its tabs, else by its own name, else by the cards that it shares with one list."""
    tabs = [tab.name for tab in file.tabs(len) if not tab.hidden] if file.kind != "text" else []
    words = heading_words(Path(file.name).stem)
    by_tab, by_name, by_cards = [], [], []
    for key, source in sources.items():
        if any(same_word(tab, source.tab or source.name) for tab in tabs):
            by_tab.append(key)
        if any(same_word(word, source.name) for word in [*words, "".join(words)]):
            by_name.append(key)
    if by_tab or len(by_name) == 1:
        return by_tab or by_name
    for key, source in sources.items():
        with suppress(InputError):
            cards = source.read(file)
            if 2 * len(cards.keys() & source.default().keys()) > len(cards):
                by_cards.append(key)
    return by_cards if len(by_cards) == 1 else []


def _replaced(section: BaseModel, lists: dict[str, CardList]) -> BaseModel:
    held = contents(section) or {}
    for name in held:
        inner = {key[len(name) + 1 :]: cards for key, cards in lists.items() if key.startswith(f"{name}.")}
        held[name] = _replaced(held[name], inner) if inner else lists.get(name, held[name])
    return type(section).model_validate(held, context={"folder": Path.cwd()})
