"""The `greedy` strategy."""

import numpy as np

from ...sim.compiling import Struct, entry, jit, scratch, struct_type
from ...sim.critter_kitchen.rulebook.cooking import cooking_number, first_challenge
from ...sim.critter_kitchen.rulebook.effects import menu_value, own_effects, plate_value, spice_fits
from ...sim.critter_kitchen.rulebook.holdings import may_hold
from ...sim.critter_kitchen.rulebook.locations import count_locations, place_of
from ...sim.critter_kitchen.rulebook.rounds import count_chefs
from ...sim.critter_kitchen.rulebook.shopping import carries, zous_chef_for_hire
from ...sim.critter_kitchen.state.kinds import ACADEMY, CONSOLATION_BAG, MERCHANT, TRUCK, Due
from ...sim.critter_kitchen.state.tokens import (
    BISQUE,
    FOODS,
    SOUP,
    ZOUS_CHEF,
    food_of,
    includes,
    is_ingredient,
    is_spice,
)
from ...sim.dice import uniform
from .assignment import GAINS, send_chefs
from .built_in import BuiltIn
from .inventory import INVENTORY, STAR, first_item, keep_the_dearest, take_inventory
from .menus import best_menu
from .plating import best_plates
from .random_play import rumor_slot

_TIE_BREAK = 0.001
# The price of a point of quality: too low to give up a star for.
_THRIFT = STAR // 100
_MOST_CARRIED = 20
_BEST = struct_type(worths=(np.float64, _MOST_CARRIED))


@jit
def points_now(view: Struct, token: int) -> float:
    """The quality that an item adds to a plate on show, or else to the menu."""
    rules, table, pantry = view.rules, view.table, view.hand.pantry
    effects, wanted = own_effects(view), 0
    for place in range(first_challenge(rules, table), table.challenges_shown):
        wanted |= int(table.required_foods[place])
    if is_ingredient(token):
        if includes(wanted, food_of(token)):
            return float(plate_value(effects, token))
        top = 0
        for place in range(pantry.count):
            if food_of(pantry.tokens[place]) == food_of(token):
                top = max(top, menu_value(effects, pantry.tokens[place]))
        return float(max(menu_value(effects, token) - top, 0))
    if is_spice(token):
        top = 0
        for place in range(pantry.count):
            held = pantry.tokens[place]
            if is_ingredient(held) and spice_fits(effects, token, held):
                top = max(top, menu_value(effects, held))
        return float(top * (int(effects.spice_factor) - 1))
    if token == SOUP or token == BISQUE:
        return float(rules.soup_worth if token == SOUP else rules.bisque_worth) * int(wanted != 0)
    return rules.typical_value if token == ZOUS_CHEF else 0.0


@jit
def pick(view: Struct, dice: Struct, choice: Struct) -> None:
    offer, best = view.table.offer, -1.0
    for place in range(offer.count):
        points = points_now(view, offer.tokens[place]) + _TIE_BREAK * uniform(dice)
        if points > best:
            best, choice.token = points, offer.tokens[place]


@jit
def plan(view: Struct, dice: Struct, choice: Struct) -> None:
    """Each chef goes where it could carry off the most, as if nobody else would come."""
    rules, table = view.rules, view.table
    gains, best = scratch(GAINS), scratch(_BEST)
    for location in range(count_locations(table)):
        place, goods = place_of(table, location), table.goods[location]
        for rank in range(_MOST_CARRIED):
            best.worths[rank] = 0.0
            if place == TRUCK:
                best.worths[rank] = points_now(view, BISQUE if rank == 0 else SOUP)
            elif place == MERCHANT and rank < rules.merchant_tokens:
                best.worths[rank] = rules.typical_value
        if place == ACADEMY and zous_chef_for_hire(table):
            _rank(best, points_now(view, ZOUS_CHEF))
        for index in range(goods.count):
            if may_hold(rules, table.players[table.seat], goods.tokens[index]):
                _rank(best, points_now(view, goods.tokens[index]))
        for chef in range(count_chefs(table, table.seat)):
            gains.by_chef[chef, location] = _TIE_BREAK * uniform(dice)
            for rank in range(carries(rules, table, chef)):
                gains.by_chef[chef, location] += best.worths[rank]
    send_chefs(table, gains, choice)


@jit
def _rank(best: Struct, worth: float) -> None:
    for rank in range(_MOST_CARRIED):
        best.worths[rank], worth = max(best.worths[rank], worth), min(best.worths[rank], worth)


@jit
def price_pantry(view: Struct, inventory: Struct) -> None:
    """It wastes nothing, and at the last cooking counts what each type's best adds to the track."""
    rules = view.rules
    take_inventory(view, view.hand.pantry, False, True, inventory)
    inventory.soup_price, inventory.tolerance = _THRIFT, _THRIFT // 2
    for number in range(inventory.count):
        item = inventory.items[number]
        points = int(item.value) if number < inventory.ingredients else int(points_now(view, item.token))
        item.price = _THRIFT * (1 + points)
    for food in range(FOODS if cooking_number(rules, view.table) == rules.cookings - 1 else 0):
        items = int(inventory.of_food[food])
        while items != 0:
            item = inventory.items[first_item(items)]
            items &= items - 1
            next_value = inventory.items[first_item(items)].value if items != 0 else 0
            item.course_lead = (item.value - next_value) * STAR // rules.quality_step


@entry
def decide_greedily(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    due = view.table.due
    if due == Due.PICK:
        pick(view, dice, choice)
    elif due == Due.PLAN:
        plan(view, dice, choice)
    elif due == Due.MENU:
        best_menu(view, True, choice.menu)
    elif due == Due.RUMOR_SLOT:
        rumor_slot(view, dice, choice)
    elif due == Due.CONSOLATION:
        choice.option = CONSOLATION_BAG
    elif due == Due.RESTAURATEUR:
        most = -1.0
        for option in range(view.rules.restaurateurs_dealt):
            stars = view.hand.restaurateurs[option].stars + _TIE_BREAK * uniform(dice)
            if stars > most:
                most, choice.option = stars, option
    else:
        inventory = scratch(INVENTORY)
        price_pantry(view, inventory)
        if due == Due.COOK:
            best_plates(view, inventory, choice)
        else:
            keep_the_dearest(view, inventory, choice.keep)


class Greedy(BuiltIn):
    """Goes for what is worth most to it now, and gives no thought to the other players."""

    name = "greedy"
    _decide = decide_greedily
