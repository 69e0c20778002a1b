"""What each location's goods are worth to oneself, or to a rival by what they were seen to take."""

import numpy as np

from .....sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from .....sim.critter_kitchen.rulebook.effects import fits_anything, menu_value, plate_value
from .....sim.critter_kitchen.rulebook.holdings import may_hold
from .....sim.critter_kitchen.rulebook.locations import (
    SOUP_TRUCK,
    chef_academy,
    count_locations,
    midnight_merchant,
)
from .....sim.critter_kitchen.rulebook.shopping import zous_chef_for_hire
from .....sim.critter_kitchen.state.structs import MOST_LOCATIONS
from .....sim.critter_kitchen.state.tokens import (
    BISQUE,
    FIRST_RUMOR,
    FIRST_SPICE,
    FOODS,
    SOUP,
    ZOUS_CHEF,
    food_of,
    includes,
    is_ingredient,
)
from ..outlook import PANTRY, PLATES, count_pantry, expect_plates, expected_stars
from ..worth import consolation_worth, is_forbidden, item_worth

#: The best items that are told apart at a location.
DEPTH = 5
# Odd rules can make one item worth any number of others, and the networks have never met that.
_MOST_UNITS = 8.0

GOODS = struct_type(worths=(np.float64, DEPTH))  # best first
# Worths are in units, so that they mean the same under other rules.
BOARD = struct_type(
    unit=np.float64,  # the stars that a typical token is worth to this player
    consolation=np.float64,
    goods=(GOODS, MOST_LOCATIONS),
)
# What is not a token, in stars. It is taken to be worth the same to all.
EXTRAS = struct_type(soup=np.float64, bisque=np.float64, zous_chef=np.float64, consolation=np.float64)

_TASTE = struct_type(
    pantry=PANTRY,
    plate_rates=(np.float64, FOODS),  # stars for a point of each type
    menu_rate=np.float64,  # for a point that a course gains
    new_course=np.float64,
)


@jit
def appraise_extras(view: Struct, style: Struct, outlook: Struct, extras: Struct) -> None:
    extras.soup, extras.bisque = (
        item_worth(view, style, outlook, SOUP),
        item_worth(view, style, outlook, BISQUE),
    )
    extras.consolation = consolation_worth(view, style, outlook)
    extras.zous_chef = item_worth(view, style, outlook, ZOUS_CHEF) if zous_chef_for_hire(view.table) else 0.0


@jit
def appraise(view: Struct, style: Struct, outlook: Struct, extras: Struct, seat: int, board: Struct) -> None:
    table, taste, mine = view.table, scratch(_TASTE), seat == view.table.seat
    if not mine:
        _guess_taste(view, style, outlook, seat, taste)
    clear_struct(board)
    stars, points = outlook.typical * outlook.point + 0.01, outlook.typical
    for location in range(count_locations(table)):
        for place in range(table.goods[location].count):
            token = int(table.goods[location].tokens[place])
            if not may_hold(view.rules, table.players[seat], token) or (mine and is_forbidden(style, token)):
                continue
            if mine:
                worth = max(item_worth(view, style, outlook, token), 0.0)
            else:
                worth = _worth_to_rival(table.effects[seat], style, outlook, taste, token)
            add_item(board.goods[location], worth, 1)
            stars += worth
            points += menu_value(table.effects[seat], token) if is_ingredient(token) else outlook.typical
    board.unit = stars / points * outlook.typical

    add_item(board.goods[SOUP_TRUCK], extras.bisque, 1)
    add_item(board.goods[SOUP_TRUCK], extras.soup, DEPTH - 1)
    if not (mine and is_forbidden(style, ZOUS_CHEF)):
        add_item(board.goods[chef_academy(table)], extras.zous_chef, 1)
    _add_unseen_goods(view, style, board)
    per_star = 1 / board.unit
    for location in range(count_locations(table)):
        worths = board.goods[location].worths
        for rank in range(DEPTH):
            worths[rank] = min(worths[rank] * per_star, _MOST_UNITS)
    draw = int(table.effects[seat].consolation_draw)
    board.consolation = min(max(extras.consolation * per_star, draw), _MOST_UNITS)


@jit
def add_item(goods: Struct, worth: float, copies: int) -> None:
    for _ in range(min(copies, DEPTH)):
        left = worth
        for rank in range(DEPTH):
            goods.worths[rank], left = max(goods.worths[rank], left), min(goods.worths[rank], left)


@jit
def _add_unseen_goods(view: Struct, style: Struct, board: Struct) -> None:
    """The merchant's draw, and the leftovers that will reach the Academy."""
    tokens, merchant = int(view.rules.merchant_tokens), board.goods[midnight_merchant(view.table)]
    for rank in range(min(tokens, DEPTH)):
        luck = style.merchant_range * (1 - (2 * rank + 1) / tokens)
        merchant.worths[rank] = board.unit * style.merchant * max(1 + luck, 0.0)
    leftover = board.unit * style.leftovers
    for _ in range(min(int(view.table.seats), 3)):
        add_item(board.goods[chef_academy(view.table)], leftover, 1)
        leftover *= style.leftovers_fall


@jit
def _guess_taste(view: Struct, style: Struct, outlook: Struct, seat: int, taste: Struct) -> None:
    """A straight line through `worth.py`, which would cost several times as much for every rival."""
    count_pantry(view.table.effects[seat], view.table.players[seat].remembered, taste.pantry)
    menu_weight, any_point = 1.0, style.late_point * outlook.point
    gain = style.unseen_plate * outlook.plates_unseen * outlook.point
    if outlook.cookings_left > 0:
        menu_weight = style.late_menu if outlook.cookings_left == 1 else style.early_menu
        any_point = style.any_point * outlook.point
    contest = outlook.contests.courses[0]
    taste.menu_rate = menu_weight * (1 / view.rules.quality_step + 0.4 * contest.stars / contest.doubt)
    taste.new_course = menu_weight * 0.5 * view.rules.seven_courses_stars
    for food in range(FOODS):
        taste.plate_rates[food] = any_point + gain
    if outlook.plates_seen == 0:
        return
    plates = scratch(PLATES)
    expect_plates(view, style, outlook, seat, taste.pantry, plates)
    for plate in range(outlook.plates_seen):
        richer = expected_stars(view, plates.quality[plate] + outlook.typical, outlook.doubt)
        rate = any_point + style.plate * (richer - plates.stars[plate]) / outlook.typical
        for food in range(FOODS):
            needed = includes(outlook.required[plate], food)
            taste.plate_rates[food] = max(taste.plate_rates[food], rate * int(needed))


@jit
def _worth_to_rival(effects: Struct, style: Struct, outlook: Struct, taste: Struct, token: int) -> float:
    extra = int(effects.spice_factor) - 1
    if token >= FIRST_RUMOR:
        return style.rumor if outlook.cookings_left > 0 else style.late_rumor
    if is_ingredient(token):
        holding, value = taste.pantry.foods[food_of(token)], menu_value(effects, token)
        added = max(value - int(holding.top) * (1 - int(effects.joins_course[token])), 0)
        spiced = added * extra * int(holding.spices > 0)
        plates = (plate_value(effects, token) + spiced) * taste.plate_rates[food_of(token)]
        return plates + (added + spiced) * taste.menu_rate + taste.new_course * int(holding.top == 0)
    if fits_anything(effects, token):
        return 1.4 * outlook.typical * extra * (taste.plate_rates[0] + taste.menu_rate)
    holding = taste.pantry.foods[token - FIRST_SPICE]
    hoped = style.spice_hope * outlook.typical * min(outlook.rounds_to_menu / 2, 1.0) / (1 + holding.spices)
    target = max(float(holding.second if holding.spices > 0 else holding.top), hoped)
    rate = taste.plate_rates[token - FIRST_SPICE] + taste.menu_rate * int(holding.spices == 0)
    return target * extra * rate * style.spice
