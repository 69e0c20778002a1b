"""Where to send the chefs. Like the others, it rolls for it, but leans to what suits its own pantry."""

import math

from ....sim.compiling import Record, clear_record, jit, scratch
from ....sim.critter_kitchen.holdings import may_hold
from ....sim.critter_kitchen.kinds import MERCHANT, NOBODY, TRUCK, ZOUS, Restaurateur, ZousChef
from ....sim.critter_kitchen.locations import (
    SOUP_TRUCK,
    chef_academy,
    count_locations,
    midnight_merchant,
    place_of,
)
from ....sim.critter_kitchen.priority import priority_of
from ....sim.critter_kitchen.rounds import count_chefs
from ....sim.critter_kitchen.shopping import zous_chef_for_hire
from ....sim.critter_kitchen.tokens import BISQUE, SOUP, ZOUS_CHEF
from ....sim.dice import uniform
from ..assignment import GAINS, send_chefs
from .crowds import CROWD, DEPTH, SIZES, TOWN, add_item, expect_crowd, expect_hauls, weigh_loads
from .weights import NO_MERCHANT, NO_TRUCK
from .worth import face_worth, is_forbidden, item_worth, soup_worth

_FORBIDDEN = -1e9


@jit
def plan(view: Record, taste: Record, outlook: Record, dice: Record, choice: Record) -> None:
    table = view.table
    mine, anybodys, crowd, gains = scratch(TOWN), scratch(TOWN), scratch(CROWD), scratch(GAINS)
    average = _appraise_goods(view, taste, outlook, mine, anybodys)
    _count_rivals(view, taste, crowd)
    weigh_loads(anybodys, crowd, taste.any_other_taste)
    expect_crowd(anybodys, crowd, taste.eagerness)

    for size in crowd.sizes:
        size.in_front = 0.5 + min(taste.priority, 1.0) * (
            priority_of(table, table.seat) / (table.seats - 1) - 0.5
        )
    weigh_loads(mine, crowd, taste.other_taste)
    expect_hauls(mine, crowd)
    noise = (taste.plan_noise + taste.opening_noise * int(table.round_number == 1)) * average
    for chef in range(count_chefs(table, table.seat)):
        size = _size_of_zous_chef(view) if chef == ZOUS else chef
        for location in range(count_locations(table)):
            # By itself, this sends the chef to each location as often as anybody's.
            luck = math.log(crowd.sizes[size].visit_chances[location] / -math.log(uniform(dice)))
            gain = (
                mine.stalls[location].hauls[size] + noise * luck + 2 * taste.noise * average * uniform(dice)
            )
            place = place_of(table, location)
            closed = NO_MERCHANT if place == MERCHANT else NO_TRUCK if place == TRUCK else -1
            gains.by_chef[chef, location] = _FORBIDDEN if taste.without == closed else gain
    send_chefs(table, gains, choice)


@jit
def _count_rivals(view: Record, taste: Record, crowd: Record) -> None:
    table = view.table
    for number in range(SIZES):
        size = crowd.sizes[number]
        size.room, size.rivals, size.in_front = (
            view.rules.carries[number],
            (table.seats - 1) * taste.crowding,
            0.5,
        )
    if table.zous_employer != NOBODY and table.zous_employer != table.seat:
        crowd.sizes[_size_of_zous_chef(view)].rivals += taste.crowding


@jit
def _size_of_zous_chef(view: Record) -> int:
    card, size = view.table.zous_at_work, 0
    while size < SIZES - 1 and view.rules.carries[size] < card.carries and card.kind != ZousChef.MING:
        size += 1
    return size


@jit
def _appraise_goods(view: Record, taste: Record, outlook: Record, mine: Record, anybodys: Record) -> float:
    """List each location's goods by their worth to this player, and to anybody. Returns a token's mean."""
    rules, table, me = view.rules, view.table, view.table.players[view.table.seat]
    clear_record(mine)
    clear_record(anybodys)
    my_total = face_total = outlook.typical * outlook.point + 0.01
    count = 1
    for location in range(count_locations(table)):
        goods = table.goods[location]
        for place in range(goods.count):
            token, worth = goods.tokens[place], 0.0
            face = face_worth(view, taste, outlook, token)
            add_item(anybodys.stalls[location], face)
            if may_hold(rules, me, token) and not is_forbidden(taste, token):
                worth = max(item_worth(view, taste, outlook, token), 0.0)
                add_item(mine.stalls[location], worth)
            if location != SOUP_TRUCK:
                my_total, face_total, count = my_total + worth, face_total + face, count + 1

    # What is not a token is worth the same to all, against an average token.
    soup, bisque = item_worth(view, taste, outlook, SOUP), item_worth(view, taste, outlook, BISQUE)
    consolation = soup_worth(view, taste, outlook, rules.consolation_soup * rules.soup_worth)
    for town, scale in ((mine, 1.0), (anybodys, face_total / my_total)):
        town.locations, town.consolation = count_locations(table), consolation * scale
        add_item(town.stalls[SOUP_TRUCK], bisque * scale)
        for _ in range(DEPTH - 1):
            add_item(town.stalls[SOUP_TRUCK], soup * scale)
        _add_unseen_goods(view, taste, town, my_total / count * scale)
    if zous_chef_for_hire(table):
        worth = item_worth(view, taste, outlook, ZOUS_CHEF)
        add_item(anybodys.stalls[chef_academy(table)], worth * face_total / my_total)
        if not is_forbidden(taste, ZOUS_CHEF):
            add_item(mine.stalls[chef_academy(table)], worth)
    if me.restaurateur.kind == Restaurateur.ANTHONY:
        mine.consolation = max(consolation, my_total / count)
    return my_total / count


@jit
def _add_unseen_goods(view: Record, taste: Record, town: Record, average: float) -> None:
    tokens = int(view.rules.merchant_tokens)
    for rank in range(min(tokens, DEPTH)):
        luck = taste.merchant_range * (1 - (2 * rank + 1) / tokens)
        add_item(town.stalls[midnight_merchant(view.table)], average * taste.merchant * max(1 + luck, 0.0))
    leftover = average * taste.leftovers
    for _ in range(view.table.seats):
        add_item(town.stalls[chef_academy(view.table)], leftover)
        leftover *= taste.leftovers_fall
