"""Where to send the chefs: by what each can expect to bring home, given who else may come."""

import numpy as np

from ....sim.compiling import Record, clear_record, jit, record_type, scratch
from ....sim.critter_kitchen.holdings import may_hold
from ....sim.critter_kitchen.kinds import (
    ACADEMY,
    CHEFS,
    MARKET,
    MERCHANT,
    NOBODY,
    TRUCK,
    ZOUS,
    Restaurateur,
    ZousChef,
)
from ....sim.critter_kitchen.locations import count_locations, place_of
from ....sim.critter_kitchen.priority import priority_of
from ....sim.critter_kitchen.rounds import count_chefs
from ....sim.critter_kitchen.shopping import carries, zous_chef_for_hire
from ....sim.critter_kitchen.state import MOST_LOCATIONS
from ....sim.critter_kitchen.tokens import BISQUE, SOUP, ZOUS_CHEF
from ....sim.dice import uniform
from ..assignment import GAINS, send_chefs
from .weights import NO_MERCHANT, NO_TRUCK
from .worth import is_forbidden, item_worth, soup_worth

# The best items that are told apart at a location.
_DEPTH = 7
_FORBIDDEN = -1e9

_STALL = record_type(
    depth=np.int64,
    worths=(np.float64, 3 * _DEPTH),  # best first, and 0 past the depth
    visit_chances=(np.float64, CHEFS),  # that one rival's mouse, lizard, boar or zous-chef comes
)
_STALLS = record_type(stalls=(_STALL, MOST_LOCATIONS))
_RIVALS = record_type(
    equal=(np.int64, CHEFS),
    before=(np.int64, CHEFS),
    taken=(np.int64, CHEFS),  # by each that picks before
    priority_at_stake=np.float64,
)
_CHANCES = record_type(gone=(np.float64, 2 * _DEPTH))


@jit
def plan(view: Record, taste: Record, outlook: Record, dice: Record, choice: Record) -> None:
    table = view.table
    town, gains, rivals = scratch(_STALLS), scratch(GAINS), scratch(_RIVALS)
    average = _appraise_goods(view, taste, outlook, town)
    _guess_visits(view, taste, town)
    consolation = soup_worth(view, taste, outlook, view.rules.consolation_soup * view.rules.soup_worth)
    if table.players[table.seat].restaurateur.kind == Restaurateur.ANTHONY:
        consolation = max(consolation, average)
    noise = (
        taste.plan_noise + taste.opening_noise * int(table.round_number == 1) + 2 * taste.noise
    ) * average
    rivals.priority_at_stake = taste.priority * (table.seats - 1 - priority_of(table, table.seat))
    for chef in range(count_chefs(table, table.seat)):
        _list_rivals(view, chef, rivals)
        room = carries(view.rules, table, chef)
        for location in range(count_locations(table)):
            place = place_of(table, location)
            gain = _expected_haul(taste, town.stalls[location], room, rivals, consolation) + noise * uniform(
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
        clear_record(stall)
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
            stall.depth = _DEPTH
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
    stall.depth = min(stall.depth + 1, _DEPTH)
    for depth in range(stall.depth):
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
def _list_rivals(view: Record, chef: int, rivals: Record) -> None:
    """Count the other players' chefs of each sort by how they would stand to this one."""
    table = view.table
    ming = chef == ZOUS and table.zous_at_work.kind == ZousChef.MING
    turn_order, my_place = 0 if ming else carries(view.rules, table, chef), priority_of(table, table.seat)
    for theirs in range(CHEFS):
        everybody, in_front = int(table.seats) - 1, my_place
        if theirs == ZOUS:
            everybody = int(table.zous_employer != NOBODY and table.zous_employer != table.seat)
            in_front = int(everybody > 0 and priority_of(table, table.zous_employer) < my_place)
        room = carries(view.rules, table, theirs)
        rivals.equal[theirs] = everybody * int(room == turn_order)
        rivals.before[theirs] = everybody if room < turn_order else in_front * int(room == turn_order)
        rivals.taken[theirs] = min(room, _DEPTH) if room < turn_order else 1


@jit
def _expected_haul(taste: Record, stall: Record, room: int, rivals: Record, consolation: float) -> float:
    # `gone[_DEPTH + n]` is the chance that n items are gone before the chef's first pick.
    gone, worths, depth = scratch(_CHANCES).gone, stall.worths, int(stall.depth)
    for items in range(2 * _DEPTH):
        gone[items] = 0.0
    gone[_DEPTH], equals = 1.0, 0.0
    for theirs in range(CHEFS):
        comes, taken = min(stall.visit_chances[theirs], 0.9), int(rivals.taken[theirs])
        equals += comes * rivals.equal[theirs]
        for _ in range(rivals.before[theirs]):
            for items in range(_DEPTH + depth - 1, _DEPTH - 1, -1):
                gone[items] += comes * (gone[items - taken] - gone[items])

    haul, alone = consolation, 1 / (1 + equals)
    for items in range(depth):
        # Rivals want other things, so the best item may be left; an equal chef takes every other one.
        load = worths[items] + taste.other_taste * (worths[0] - worths[items])
        for pick in range(1, min(room, _DEPTH)):
            load += alone * worths[items + pick] + (1 - alone) * worths[items + 2 * pick]
        haul += gone[_DEPTH + items] * max(load - consolation, 0.0)
    return haul - gone[_DEPTH] * (1 - alone) * rivals.priority_at_stake
