"""Where to send the chefs: by what each can expect to bring home, given who else may come."""

import numpy as np

from ....sim.compiling import Record, jit, record_type, scratch
from ....sim.critter_kitchen.holdings import may_hold
from ....sim.critter_kitchen.kinds import (
    ACADEMY,
    CHEFS,
    MARKET,
    MERCHANT,
    TRUCK,
    ZOUS,
    Restaurateur,
    ZousChef,
)
from ....sim.critter_kitchen.locations import count_locations, place_of
from ....sim.critter_kitchen.rounds import count_chefs
from ....sim.critter_kitchen.shopping import carries, zous_chef_for_hire
from ....sim.critter_kitchen.state import MOST_LOCATIONS
from ....sim.critter_kitchen.tokens import BISQUE, SOUP, ZOUS_CHEF
from ....sim.dice import uniform
from ..assignment import GAINS, send_chefs
from .weights import NO_MERCHANT, NO_TRUCK
from .worth import is_forbidden, item_worth, soup_worth

# The best items that are told apart at a location.
_DEPTH = 8
_FORBIDDEN = -1e9

_STALL = record_type(
    worths=(np.float64, _DEPTH + 1),  # best first; the last stays 0
    visit_chances=(np.float64, CHEFS),  # that one rival's mouse, lizard, boar or zous-chef comes
)
_STALLS = record_type(stalls=(_STALL, MOST_LOCATIONS))
_CHANCES = record_type(gone=(np.float64, 2 * _DEPTH))


@jit
def plan(view: Record, taste: Record, outlook: Record, dice: Record, choice: Record) -> None:
    table = view.table
    town, gains = scratch(_STALLS), scratch(GAINS)
    average = _appraise_goods(view, taste, outlook, town)
    _guess_visits(view, taste, town)
    consolation = soup_worth(view, taste, outlook, view.rules.consolation_soup * view.rules.soup_worth)
    if table.players[table.seat].restaurateur.kind == Restaurateur.ANTHONY:
        consolation = max(consolation, average)
    noise = (taste.plan_noise + 2 * taste.noise) * average
    for chef in range(count_chefs(table, table.seat)):
        for location in range(count_locations(table)):
            place = place_of(table, location)
            gain = _expected_haul(view, taste, town.stalls[location], chef, consolation) + noise * uniform(
                dice
            )
            closed = NO_MERCHANT if place == MERCHANT else NO_TRUCK if place == TRUCK else -1
            gains.by_chef[chef, location] = _FORBIDDEN if taste.without == closed else gain
    send_chefs(table, gains, choice)


@jit
def _appraise_goods(view: Record, taste: Record, outlook: Record, town: Record) -> float:
    """List the best of what each location has or may get. Returns the average worth of a token."""
    rules, table = view.rules, view.table
    total, count = outlook.typical * outlook.point, 1
    for location in range(count_locations(table)):
        stall, goods = town.stalls[location], table.goods[location]
        for depth in range(_DEPTH + 1):
            stall.worths[depth] = 0.0
        for place in range(goods.count):
            token, worth = goods.tokens[place], 0.0
            if may_hold(rules, table.players[table.seat], token) and not is_forbidden(taste, token):
                worth = item_worth(view, taste, outlook, token)
                _stock(stall, worth)
            if place_of(table, location) == MARKET:
                total, count = total + worth, count + 1
    average = total / count

    for location in range(count_locations(table)):
        stall, place = town.stalls[location], place_of(table, location)
        if place == TRUCK:
            _stock(stall, item_worth(view, taste, outlook, BISQUE))
            soup = item_worth(view, taste, outlook, SOUP)
            for depth in range(_DEPTH):
                stall.worths[depth] = max(stall.worths[depth], soup)
        elif place == MERCHANT:
            for rank in range(min(rules.merchant_tokens, _DEPTH)):
                luck = taste.merchant_range * (1 - (2 * rank + 1) / rules.merchant_tokens)
                _stock(stall, average * taste.merchant * (1 + luck))
        elif place == ACADEMY:
            if zous_chef_for_hire(table) and not is_forbidden(taste, ZOUS_CHEF):
                _stock(stall, item_worth(view, taste, outlook, ZOUS_CHEF))
            leftover = average * taste.leftovers
            for _ in range(table.seats):
                _stock(stall, leftover)
                leftover *= taste.leftovers_fall
    return average


@jit
def _stock(stall: Record, worth: float) -> None:
    for depth in range(_DEPTH):
        stall.worths[depth], worth = max(stall.worths[depth], worth), min(stall.worths[depth], worth)


@jit
def _guess_visits(view: Record, taste: Record, town: Record) -> None:
    """A rival's chef is drawn to a location by the worth of what it could carry from there."""
    table = view.table
    for chef in range(CHEFS):
        total = 1e-9
        for location in range(count_locations(table)):
            stall, place = town.stalls[location], place_of(table, location)
            appeal = taste.appeal_base
            for depth in range(min(2 * carries(view.rules, table, chef) - 1, _DEPTH)):
                appeal += stall.worths[depth]
            if place != MARKET:
                appeal *= (
                    taste.merchant_appeal
                    if place == MERCHANT
                    else taste.academy_appeal
                    if place == ACADEMY
                    else taste.truck_appeal
                )
            stall.visit_chances[chef] = appeal * appeal
            total += appeal * appeal
        for location in range(count_locations(table)):
            town.stalls[location].visit_chances[chef] *= taste.crowding / total


@jit
def _expected_haul(view: Record, taste: Record, stall: Record, chef: int, consolation: float) -> float:
    rules, table = view.rules, view.table
    room = carries(rules, table, chef)
    turn_order = 0 if chef == ZOUS and table.zous_at_work.kind == ZousChef.MING else room

    # The chance that each number of items is gone before the chef's first pick.
    chances = scratch(_CHANCES)
    gone = chances.gone
    for items in range(2 * _DEPTH):
        gone[items] = 0.0
    gone[_DEPTH], equals, behind_us = 1.0, 0.0, False
    for rank in range(table.seats):
        rival = table.priority[rank]
        behind_us |= rival == table.seat
        for theirs in range(count_chefs(table, rival) if rival != table.seat else 0):
            their_room, comes = carries(rules, table, theirs), min(stall.visit_chances[theirs], 0.9)
            if their_room == turn_order:
                equals += comes
            if their_room < turn_order or (their_room == turn_order and not behind_us):
                taken = min(their_room, _DEPTH) if their_room < turn_order else 1
                for items in range(2 * _DEPTH - 1, _DEPTH - 1, -1):
                    gone[items] += comes * (gone[items - taken] - gone[items])

    haul, anything_left = 0.0, 0.0
    alone = 1 / (1 + equals)
    for items in range(_DEPTH):
        # Rivals want other things, so the best item may be left; an equal chef takes every other one.
        first = stall.worths[items]
        if first > 0:
            first += taste.other_taste * (stall.worths[0] - first)
        for pick in range(1, min(room, _DEPTH - items)):
            first += (
                alone * stall.worths[items + pick] + (1 - alone) * stall.worths[min(items + 2 * pick, _DEPTH)]
            )
        haul += gone[_DEPTH + items] * max(first, consolation)
        anything_left += gone[_DEPTH + items]
    return haul + (1 - anything_left) * consolation
