"""The hand-written plan. Like the others, it rolls for it, but leans to what suits its own pantry."""

import math

from ....sim.compiling import Struct, clear_struct, entry, jit, scratch, viewed_as
from ....sim.compiling.lanes import WIDTH, lane_numbers, look_up, minimum
from ....sim.critter_kitchen.rulebook.effects import menu_value, own_effects
from ....sim.critter_kitchen.rulebook.holdings import may_hold
from ....sim.critter_kitchen.rulebook.locations import (
    SOUP_TRUCK,
    chef_academy,
    count_locations,
    midnight_merchant,
)
from ....sim.critter_kitchen.rulebook.rounds import count_chefs
from ....sim.critter_kitchen.rulebook.shopping import zous_chef_for_hire
from ....sim.critter_kitchen.rulebook.turn_order import priority_of
from ....sim.critter_kitchen.state.kinds import NOBODY, ZOUS
from ....sim.critter_kitchen.state.tokens import (
    ALLSPICE,
    BISQUE,
    SOUP,
    ZOUS_CHEF,
    food_of,
    includes,
    is_ingredient,
    is_spice,
)
from ....sim.dice import uniform
from ..assignment import GAINS, send_chefs
from .crowds import (
    BOARD,
    CROWD,
    DEPTH,
    SIZES,
    add_item,
    expect_crowd,
    expect_hauls,
    size_of_zous_chef,
    weigh_loads,
)
from .extras import consolation_worth, extra_worth
from .outlook import OUTLOOK, look_ahead
from .restrictions import is_closed, is_forbidden
from .weights import STYLE
from .worth import ITEMS, appraise_items, own_item_worth

_FORBIDDEN = -1e9


@entry
def plan_by_hand(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    table, style, outlook = view.table, viewed_as(parameters, STYLE), scratch(OUTLOOK)
    look_ahead(view, style, outlook)
    mine, anybodys, crowd, gains = scratch(BOARD), scratch(BOARD), scratch(CROWD), scratch(GAINS)
    average = _appraise_goods(view, style, outlook, mine, anybodys)
    _count_rivals(view, style, crowd)
    weigh_loads(anybodys, crowd, style.any_other_taste)
    expect_crowd(anybodys, crowd, style.eagerness)

    for size in crowd.sizes:
        size.in_front = 0.5 + min(style.priority, 1.0) * (
            priority_of(table, table.seat) / (table.seats - 1) - 0.5
        )
    weigh_loads(mine, crowd, style.other_taste)
    expect_hauls(mine, crowd)
    noise = (style.plan_noise + style.opening_noise * int(table.round_number == 1)) * average
    for chef in range(count_chefs(table, table.seat)):
        size = size_of_zous_chef(view) if chef == ZOUS else chef
        for location in range(count_locations(table)):
            # By itself, this sends the chef to each location as often as anybody's.
            luck = math.log(crowd.sizes[size].visit_chances[location] / -math.log(uniform(dice)))
            gain = mine.goods[location].hauls[size] + noise * luck + 2 * style.noise * average * uniform(dice)
            gains.by_chef[chef, location] = _FORBIDDEN if is_closed(table, style, location) else gain
    send_chefs(table, gains, choice)


@jit
def _count_rivals(view: Struct, style: Struct, crowd: Struct) -> None:
    table = view.table
    for number in range(SIZES):
        size = crowd.sizes[number]
        size.room, size.in_front = view.rules.carries[number], 0.5
        size.rivals = (table.seats - 1) * style.crowding
    if table.zous_employer != NOBODY and table.zous_employer != table.seat:
        crowd.sizes[size_of_zous_chef(view)].rivals += style.crowding


@jit
def _appraise_goods(view: Struct, style: Struct, outlook: Struct, mine: Struct, anybodys: Struct) -> float:
    """List each location's goods by their worth to this player, and to anybody. Returns a token's mean."""
    rules, table, me = view.rules, view.table, view.table.players[view.table.seat]
    clear_struct(mine)
    clear_struct(anybodys)
    my_total = face_total = outlook.typical * outlook.point + 0.01
    count, items = 1, scratch(ITEMS)
    for location in range(count_locations(table)):
        goods = table.goods[location]
        for place in range(goods.count):
            if place % WIDTH == 0:
                tokens = look_up(goods.tokens, minimum(lane_numbers() + place, goods.count - 1))
                appraise_items(view, style, outlook, tokens, items)
            token, worth = goods.tokens[place], 0.0
            face = _face_worth(view, style, outlook, token)
            add_item(anybodys.goods[location], face)
            if may_hold(rules, me, token) and not is_forbidden(style, token):
                worth = max(own_item_worth(view, style, outlook, items, place % WIDTH), 0.0)
                add_item(mine.goods[location], worth)
            if location != SOUP_TRUCK:
                my_total, face_total, count = my_total + worth, face_total + face, count + 1

    # What is not a token is worth the same to all, against an average token.
    soup, bisque = extra_worth(view, style, outlook, SOUP), extra_worth(view, style, outlook, BISQUE)
    consolation = consolation_worth(view, style, outlook)
    for board, scale in ((mine, 1.0), (anybodys, face_total / my_total)):
        board.locations, board.consolation = count_locations(table), consolation * scale
        add_item(board.goods[SOUP_TRUCK], bisque * scale)
        for _ in range(DEPTH - 1):
            add_item(board.goods[SOUP_TRUCK], soup * scale)
        _add_unseen_goods(view, style, board, my_total / count * scale)
    if zous_chef_for_hire(table):
        worth = extra_worth(view, style, outlook, ZOUS_CHEF)
        add_item(anybodys.goods[chef_academy(table)], worth * face_total / my_total)
        if not is_forbidden(style, ZOUS_CHEF):
            add_item(mine.goods[chef_academy(table)], worth)
    if own_effects(view).consolation_draw:
        mine.consolation = max(consolation, my_total / count)
    return my_total / count


@jit
def _face_worth(view: Struct, style: Struct, outlook: Struct, token: int) -> float:
    """What a token is worth to a player about whom nothing is known."""
    if is_ingredient(token):
        wanted = includes(outlook.required[0] | outlook.required[1] | outlook.required[2], food_of(token))
        points = menu_value(own_effects(view), token) * (1 + style.face_wanted * int(wanted))
    elif is_spice(token):
        points = outlook.typical * (style.face_allspice if token == ALLSPICE else style.face_spice)
        points *= int(own_effects(view).spice_factor) - 1
    else:
        points = outlook.typical * style.face_rumor
    return points * outlook.point


@jit
def _add_unseen_goods(view: Struct, style: Struct, board: Struct, average: float) -> None:
    tokens = int(view.rules.merchant_tokens)
    for rank in range(min(tokens, DEPTH)):
        luck = style.merchant_range * (1 - (2 * rank + 1) / tokens)
        add_item(board.goods[midnight_merchant(view.table)], average * style.merchant * max(1 + luck, 0.0))
    leftover = average * style.leftovers
    for _ in range(view.table.seats):
        add_item(board.goods[chef_academy(view.table)], leftover)
        leftover *= style.leftovers_fall
