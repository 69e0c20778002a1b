"""A sheet given as the rules: which of a game's card lists it replaces."""

from itertools import combinations, islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..plugins import failure_in_words
from ..sheets import SheetFile, heading_words
from .card_columns import find_columns, same_word
from .card_list import CardList, CardSource, card_fields
from .card_sheet import MAX_CARDS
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
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{file.name}: checking the cards failed: {failure_in_words(error)}") from error


def check_own_tabs(rules: Any) -> None:
    """Refuse a list that has fallen back on another list's tab, for want of its own."""
    read = [(source, cards.sheet) for _, source, cards in card_fields(rules) if getattr(cards, "sheet", None)]
    tabs = [str(sheet.columns.tab) for _, sheet in read if sheet]
    for source, sheet in read:
        if sheet and (tab := sheet.columns.tab).name and tabs.count(str(tab)) > 1:
            if not same_word(tab.name, source.tab or source.name):
                raise InputError(f"{tab.file} has no tab {source.name!r}. Name each tab after its card list.")


def _lists_in(file: SheetFile, sources: dict[str, CardSource]) -> list[str]:
    """By the names of its tabs, else by the cards that it shares with one list, else by its own name."""
    tabs = [tab.name for tab in file.tabs(len) if not tab.hidden] if file.kind != "text" else []
    by_tab = [key for key, one in sources.items() if any(same_word(tab, one.tab or one.name) for tab in tabs)]
    if by_tab:
        return by_tab
    by_cards = [key for key, source in sources.items() if _shares_most_cards(file, source)]
    if len(by_cards) == 1:
        return by_cards
    words = heading_words(Path(file.name).stem)
    phrases = ["".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]
    by_name = [key for key, one in sources.items() if any(same_word(phrase, one.name) for phrase in phrases)]
    return by_name if len(by_name) == 1 else []


def _shares_most_cards(file: SheetFile, source: CardSource) -> bool:
    try:
        columns = find_columns(file, source.card, source.name, source.tab)
        rows = islice(columns.tab.body(columns.heading), MAX_CARDS)
        names = {row.cell(columns.name).casefold() for row in rows}
    except InputError:
        return False
    return 2 * len(names & {name.casefold() for name in source.default()}) > len(names)


def _replaced(section: BaseModel, lists: dict[str, CardList]) -> BaseModel:
    held = contents(section) or {}
    for name in held:
        inner = {key[len(name) + 1 :]: cards for key, cards in lists.items() if key.startswith(f"{name}.")}
        held[name] = _replaced(held[name], inner) if inner else lists.get(name, held[name])
    return type(section).model_validate(held, context={"folder": Path.cwd()})
