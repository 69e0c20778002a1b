"""What a player's pantry promises for the coming plates and the menu."""

import numpy as np

from ....sim.compiling import Record, clear_record, jit, record_type
from ....sim.critter_kitchen.cooking import cooking_number, first_challenge
from ....sim.critter_kitchen.holdings import soup_value
from ....sim.critter_kitchen.kinds import Due, Restaurateur
from ....sim.critter_kitchen.locations import count_locations
from ....sim.critter_kitchen.menu import joins_freely
from ....sim.critter_kitchen.state import MOST_PLATES, TIERS
from ....sim.critter_kitchen.tokens import (
    ALLSPICE,
    FIRST_SPICE,
    FOODS,
    food_of,
    includes,
    is_ingredient,
)
from ....sim.critter_kitchen.values import menu_value, plate_value, spice_factor
from ..courses import CONTESTS, add_known_rivals, chance, expect_contests
from ..hearsay import HEARSAY, gather_hearsay, rumor_stars_for

_HOLDING = record_type(
    plate_points=np.int32,
    top=np.int32,  # by its value in the menu
    second=np.int32,
    joined=np.int32,  # the value of those that join the course freely
    spices=np.int32,
)
_PANTRY = record_type(foods=(_HOLDING, FOODS), wild_spices=np.int64)

OUTLOOK = record_type(
    pantry=_PANTRY,
    typical=np.float64,  # an ingredient's mean value
    point=np.float64,  # stars for a point of quality on a plate
    cookings_left=np.int64,
    rounds_to_menu=np.float64,
    plates_seen=np.int64,
    plates_unseen=np.int64,
    required=(np.int64, MOST_PLATES),
    quality=(np.float64, MOST_PLATES),  # expected at the cooking
    stars=(np.float64, MOST_PLATES),
    doubt=np.float64,
    full_menu=np.float64,  # what a missing course adds to the stars for serving all seven
    contests=CONTESTS,
    rumor_stars=np.float64,
    hearsay=HEARSAY,
)


@jit
def look_ahead(view: Record, taste: Record, outlook: Record) -> None:
    rules, table = view.rules, view.table
    _count_pantry(view, outlook.pantry)
    outlook.typical = rules.typical_value
    outlook.point = rules.tier_stars[TIERS - 1] / rules.thresholds[TIERS - 1]
    outlook.cookings_left = rules.cookings - cooking_number(rules, table)
    shopping_left = 1 - table.location / count_locations(table) if table.due != Due.PLAN else 0.7
    outlook.rounds_to_menu = rules.rounds - table.round_number + shopping_left

    outlook.plates_seen = outlook.plates_unseen = 0
    outlook.required[0] = outlook.required[1] = outlook.required[2] = 0
    if outlook.cookings_left > 0 and table.due != Due.COOK and table.due != Due.KEEP:
        outlook.plates_seen = table.challenges_shown - first_challenge(rules, table)
        outlook.plates_unseen = rules.plates_per_cooking - outlook.plates_seen
        _expect_plates(view, taste, outlook, outlook.plates_unseen + shopping_left)

    outlook.full_menu = rules.seven_courses_stars
    finds = outlook.rounds_to_menu / (outlook.rounds_to_menu + taste.course_wait)
    missing = 0
    for holding in outlook.pantry.foods:
        missing += int(holding.top == 0)
    for _ in range(missing - 1):
        outlook.full_menu *= finds

    # Until the last cooking is over, what the others hold says little about their menus.
    typical, contests = outlook.typical, outlook.contests
    if outlook.cookings_left > 0:
        expect_contests(view, taste.rival_course * typical, taste.rival_doubt * typical, contests)
    else:
        to_come = taste.rival_gain * typical * min(outlook.rounds_to_menu, 1.0)
        expect_contests(view, to_come, taste.late_rival_doubt * typical, contests)
        add_known_rivals(view, contests)

    outlook.hearsay.slots = 0
    if table.round_number >= rules.cookings * rules.plates_per_cooking:
        gather_hearsay(view, False, outlook.hearsay)
        if outlook.hearsay.slots != 0:
            outlook.rumor_stars = rumor_stars_for(view, outlook.hearsay, view.hand.pantry)


@jit
def _count_pantry(view: Record, counts: Record) -> None:
    critic, restaurateur = view.table.critic, view.table.players[view.table.seat].restaurateur
    clear_record(counts)
    for place in range(view.hand.pantry.count):
        token = int(view.hand.pantry.tokens[place])
        if is_ingredient(token):
            holding, value = counts.foods[food_of(token)], menu_value(critic, token)
            holding.plate_points += plate_value(critic, restaurateur, token)
            holding.second = max(int(holding.second), min(int(holding.top), value))
            holding.top = max(int(holding.top), value)
            holding.joined += value * int(joins_freely(critic, token))
        elif token == ALLSPICE or restaurateur.kind == Restaurateur.JULIA:
            counts.wild_spices += 1
        else:
            counts.foods[token - FIRST_SPICE].spices += 1


@jit
def _expect_plates(view: Record, taste: Record, outlook: Record, rounds_left: float) -> None:
    """Each type's points are shared among the plates that need it, and more are still to come."""
    rules, table, me = view.rules, view.table, view.table.players[view.table.seat]
    extra = spice_factor(rules, table.critic) - 1
    reserve = taste.reserve if outlook.cookings_left == 1 else 0.0
    flexible = soup_value(rules, me.soup, me.bisque) + outlook.pantry.wild_spices * outlook.typical * extra
    outlook.doubt = (taste.doubt + taste.doubt_per_round * rounds_left) * outlook.typical / 4
    for plate in range(outlook.plates_seen):
        outlook.required[plate] = table.required_foods[first_challenge(rules, table) + plate]
    for plate in range(MOST_PLATES):
        outlook.quality[plate] = (
            flexible / rules.plates_per_cooking + taste.income * outlook.typical * rounds_left
        )
    for food in range(FOODS):
        holding, uses = outlook.pantry.foods[food], 0
        points = holding.plate_points + holding.top * (extra * int(holding.spices > 0) - reserve)
        for plate in range(MOST_PLATES):
            uses += int(includes(outlook.required[plate], food))
        for plate in range(MOST_PLATES):
            outlook.quality[plate] += int(includes(outlook.required[plate], food)) * points / max(uses, 1)
    for plate in range(outlook.plates_seen):
        outlook.stars[plate] = expected_stars(view, outlook.quality[plate], outlook.doubt)


@jit
def expected_stars(view: Record, quality: float, doubt: float) -> float:
    """A plate's stars, each threshold blurred by the doubt about its quality."""
    rules, restaurateur = view.rules, view.table.players[view.table.seat].restaurateur
    stars, below = 0.0, 0
    for tier in range(TIERS):
        stars += (rules.tier_stars[tier] - below) * chance(quality - rules.thresholds[tier], doubt)
        below = int(rules.tier_stars[tier])
    if restaurateur.kind == Restaurateur.GRAHAM:
        stars += restaurateur.bonus * chance(quality - restaurateur.quality, doubt)
    return stars
