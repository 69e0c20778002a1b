"""Locations are numbered in shopping order: the truck, the markets, the merchant, the academy."""

from ...compiling import Struct, jit
from ..state.kinds import ACADEMY, MARKET, MERCHANT, PLACE_NAMES, TRUCK

SOUP_TRUCK = 0
NOWHERE = -1


@jit
def midnight_merchant(table: Struct) -> int:
    return int(table.seats) + 1


@jit
def chef_academy(table: Struct) -> int:
    return int(table.seats) + 2


@jit
def count_locations(table: Struct) -> int:
    return chef_academy(table) + 1


@jit
def place_of(table: Struct, location: int) -> int:
    """Which kind of location this is."""
    if location == SOUP_TRUCK:
        return TRUCK
    if location == midnight_merchant(table):
        return MERCHANT
    return ACADEMY if location == chef_academy(table) else MARKET


def location_names(seats: int) -> list[str]:
    markets = [f"market-{number + 1}" for number in range(seats)]
    return [PLACE_NAMES[TRUCK], *markets, PLACE_NAMES[MERCHANT], PLACE_NAMES[ACADEMY]]
