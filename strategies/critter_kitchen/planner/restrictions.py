"""What restricted play forbids."""

from ....sim.compiling import Struct, jit
from ....sim.critter_kitchen.rulebook.locations import SOUP_TRUCK, midnight_merchant
from ....sim.critter_kitchen.state.tokens import ZOUS_CHEF, is_rumor, is_spice
from .weights import NO_MERCHANT, NO_RUMORS, NO_SPICES, NO_TRUCK, NO_ZOUS_CHEFS


@jit
def is_forbidden(style: Struct, token: int) -> bool:
    if style.without == NO_SPICES:
        return is_spice(token)
    if style.without == NO_RUMORS:
        return is_rumor(token)
    return style.without == NO_ZOUS_CHEFS and token == ZOUS_CHEF


@jit
def is_closed(table: Struct, style: Struct, location: int) -> bool:
    if style.without == NO_MERCHANT:
        return location == midnight_merchant(table)
    return style.without == NO_TRUCK and location == SOUP_TRUCK
