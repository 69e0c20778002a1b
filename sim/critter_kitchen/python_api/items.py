"""Tokens and servings, as users see them."""

from functools import cached_property, lru_cache
from types import SimpleNamespace
from typing import Any

from ...compiling import Struct
from ..rulebook.effects import menu_value
from ..state.tokens import BISQUE, FOODS, SOUP, food_of, is_ingredient, is_rumor, is_spice, printed_value
from . import names
from .codes import PAIRING, SERVED_AS, SHARED, SPICE, TOKEN, code_of, item_name, part_of, with_part
from .mistakes import Refusal
from .parts import Named, name_at


class Item(Named):
    """A token, or an ingredient made ready to serve. It equals its name: `item == "fish5"`."""

    @cached_property
    def name(self) -> str:
        return name_of(self)

    @cached_property
    def kind(self) -> str:
        """`ingredient`, `spice`, `rumor`, `soup`, `bisque`, `zous-chef` or `leave`."""
        token = part_of(self._number, TOKEN)
        kind = 0 if is_ingredient(token) else 1 if is_spice(token) else 2 if is_rumor(token) else -1
        return name_at(self, names.ITEM_KIND + (kind if kind >= 0 else 3 + token - SOUP))

    @cached_property
    def food(self) -> str:
        """An ingredient's type. Empty for anything else."""
        token, served_as = part_of(self._number, TOKEN), part_of(self._number, SERVED_AS)
        if not is_ingredient(token):
            return name_at(self, names.NO_NAME)
        return name_at(self, names.FOOD + (served_as - 1 if served_as else food_of(token)))

    @cached_property
    def value(self) -> int:
        """An ingredient's value under this critic, before spice, or the worth of a bowl. Else 0."""
        token, rules = part_of(self._number, TOKEN), self._view.rules
        if is_ingredient(token):
            return menu_value(self._view.table.effects[0], token)
        return rules.soup_worth if token == SOUP else rules.bisque_worth if token == BISQUE else 0

    @cached_property
    def printed(self) -> int:
        """The number on an ingredient. Else 0."""
        token = part_of(self._number, TOKEN)
        return printed_value(token) if is_ingredient(token) else 0

    @cached_property
    def plain(self) -> "Item":
        """A serving's ingredient, as it lies in the pantry."""
        return item_with(self, part_of(self._number, TOKEN))

    def spiced(self, spice: str, shared: bool = False) -> "Item":
        """This ingredient with a spice. `shared` uses that of the serving before it, if a card allows."""
        code = with_part(self._number, SPICE, token_of(spice))
        return item_with(self, with_part(code, SHARED, 1 if shared else 0))

    def served_as(self, food: str) -> "Item":
        """This ingredient standing in for another type, if a card allows."""
        own = food_of(part_of(self._number, TOKEN))
        for number in range(FOODS):
            if code_of(food) == code_of(name_at(self, names.FOOD + number)):
                return item_with(self, with_part(self._number, SERVED_AS, 0 if number == own else number + 1))
        raise Refusal("the types are bread, carrot, cheese, fish, meat, mushroom and wine")

    def paired(self, wine: str) -> "Item":
        """This course with a second ingredient, if a card allows."""
        return item_with(self, with_part(self._number, PAIRING, token_of(wine)))

    def __setattr__(self, name: str, value: Any) -> None:
        # All games share one object for each item.
        if not name.startswith("_") or hasattr(self, name):
            raise AttributeError("an item cannot be changed")
        super().__setattr__(name, value)


class Items(dict[int, Item]):
    """The items under one critic, by their codes. It is their context, and knows nothing else of a game."""

    names = names.FIXED_NAMES

    def __init__(self, values: bytes, soup_worth: int, bisque_worth: int) -> None:
        table = SimpleNamespace(effects=[SimpleNamespace(menu_values=memoryview(values).cast("h"))])
        rules = SimpleNamespace(soup_worth=soup_worth, bisque_worth=bisque_worth)
        self._view = SimpleNamespace(table=table, rules=rules)
        self._context = self.item_table = self

    def __missing__(self, code: int) -> Item:
        item = self[code] = Item(self, code, item_name(code))
        return item


_shared_items = lru_cache(maxsize=256)(Items)


def items_under(effects: Struct, rules: Any) -> Items:
    return _shared_items(bytes(effects.menu_values), rules.soup_worth, rules.bisque_worth)


def name_of(item: Item) -> str:
    return str(item)


def item_with(source: Any, code: int) -> Item:
    return source._context.item_table[code]


def items_in(source: Any, pile: Struct) -> list[Item]:
    table = source._context.item_table
    return [table[token] for token in pile.tokens[: pile.count]]


def token_of(item: str) -> int:
    """The token that a user's item, or its name, stands for."""
    code = code_of(item)
    if code == 0 or code != part_of(code, TOKEN):
        raise Refusal("a single token is needed, such as 'fish5', 'spice:fish' or 'soup'")
    return code
