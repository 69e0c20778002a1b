"""The locations, chefs, challenges and players in a view. All of it runs both as Python and compiled."""

from typing import Any

from ...compiling import Struct
from ..rulebook.holdings import count_rumor_tokens
from ..rulebook.locations import NOWHERE, place_of
from ..rulebook.rounds import count_chefs
from ..rulebook.shopping import carries, zous_chef_for_hire
from ..rulebook.turn_order import priority_of
from ..state.kinds import ACADEMY, MERCHANT, NO_CARD, TRUCK, ZOUS, Due
from ..state.tokens import BISQUE, FOODS, SOUP, ZOUS_CHEF, includes
from . import names
from .items import Item, item_with, items_in
from .parts import Named, Part, listing, name_at


class Location(Named):
    """A place to shop. It equals its name: `location == "market-1"`."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return name_at(self, names.LOCATION + self._number)

    @property
    def kind(self) -> str:
        """`soup-truck`, `market`, `midnight-merchant` or `chef-academy`."""
        return name_at(self, names.PLACE + place_of(self._view.table, self._number))

    @listing
    def items(self) -> list[Item]:
        """What lies there now, with one soup for the truck's endless pot."""
        table = self._view.table
        items, place = items_in(self, table.goods[self._number]), place_of(table, self._number)
        if place == TRUCK:
            items.append(item_with(self, SOUP))
            if table.bisque_on_truck:
                items.append(item_with(self, BISQUE))
        elif place == ACADEMY and zous_chef_for_hire(table):
            items.append(item_with(self, ZOUS_CHEF))
        return items

    @property
    def face_down(self) -> int:
        """How many tokens it will draw when its turn comes: the Midnight Merchant's."""
        table = self._view.table
        waiting = table.location < self._number and place_of(table, self._number) == MERCHANT
        return self._view.rules.merchant_tokens if waiting else 0


class Chef(Named):
    """`mouse`, `lizard`, `boar`, or a zous-chef under its own name."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return chef_name(self, self._number)

    @property
    def carries(self) -> int:
        return carries(self._view.rules, self._view.table, self._number)


class Challenge(Named):
    """A challenge card. It equals its name."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return name_at(self, names.CHALLENGE + self._view.table.challenge_numbers[self._number])

    @listing
    def foods(self) -> list[str]:
        """The types that its plate needs, in course order."""
        required = self._view.table.required_foods[self._number]
        return [name_at(self, names.FOOD + food) for food in range(FOODS) if includes(required, food)]


class Player(Part):
    """What everybody knows of one player."""

    __slots__ = ("_view", "_context", "_number")

    def __init__(self, source: Any, number: int) -> None:
        self._view, self._context, self._number = source._view, source._context, number

    @property
    def seat(self) -> int:
        return self._number

    @property
    def priority(self) -> int:
        """The place in the priority order, from 1 at the front."""
        return priority_of(self._view.table, self._number) + 1

    @property
    def stars(self) -> int:
        """Won so far, by plates and zous-chefs."""
        stars = self._view.table.players[self._number].stars
        return stars.challenges + stars.zous_chefs

    @property
    def soup(self) -> int:
        """Bowls of plain soup."""
        return self._view.table.players[self._number].soup

    @property
    def bisque(self) -> int:
        return self._view.table.players[self._number].bisque

    @property
    def holding(self) -> int:
        """How many ingredients and spices."""
        return self._view.table.players[self._number].holding

    @listing
    def known(self) -> list[Item]:
        """Those of them that everybody can be sure of."""
        return items_in(self, self._view.table.players[self._number].remembered)

    @property
    def rumor_tokens(self) -> list[Item]:
        player = self._view.table.players[self._number]
        return [item_with(self, token) for token in player.rumor_tokens if token]

    @property
    def restaurateur(self) -> str:
        return card_name(self, names.RESTAURATEUR, self._view.table.players[self._number].restaurateur)

    @listing
    def chefs(self) -> list[Chef]:
        count = count_chefs(self._view.table, self._number)
        return [Chef(self, chef, chef_name(self, chef)) for chef in range(count)]

    @listing
    def plan(self) -> list[Location]:
        """Where those chefs went this round. Empty until the plans are revealed."""
        table = self._view.table
        secret = table.due == Due.PLAN or table.due == Due.RESTAURATEUR
        plan = table.players[self._number].plan
        return [location_at(self, location) for location in plan if location != NOWHERE and not secret]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Player) and self._number == other._number

    def __hash__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        player = self._view.table.players[self._number]
        return (
            f"seat {self.seat}{f' ({self.restaurateur})' * bool(self.restaurateur)}: stars {self.stars}, "
            f"priority {self.priority}, soup {self.soup}, bisque {self.bisque}, "
            f"rumor tokens {count_rumor_tokens(player)}, holding {self.holding}"
        )


def location_at(source: Any, number: int) -> Location:
    return Location(source, number, name_at(source, names.LOCATION + number))


def card_name(source: Any, deck: int, card: Struct) -> str:
    """Empty for no card."""
    return name_at(source, names.NO_NAME if card.kind == NO_CARD else deck + card.number)


def chef_name(source: Any, chef: int) -> str:
    if chef == ZOUS:
        return card_name(source, names.ZOUS_CHEF, source._view.table.zous_at_work)
    return name_at(source, names.CHEF + chef)
