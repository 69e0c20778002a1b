"""What a player's pantry promises for the coming plates and the menu."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, jit, struct_type
from ....sim.critter_kitchen.rulebook.cooking import cooking_number, first_challenge
from ....sim.critter_kitchen.rulebook.effects import fits_anything, menu_value, own_effects, plate_value
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.locations import count_locations
from ....sim.critter_kitchen.state.kinds import Due
from ....sim.critter_kitchen.state.structs import MOST_PLATES, TIERS
from ....sim.critter_kitchen.state.tokens import (
    FIRST_SPICE,
    FOODS,
    MOST_PRINTED_VALUE,
    food_of,
    includes,
    ingredient,
    is_ingredient,
)
from ..courses import CONTESTS, add_known_rivals, chance, expect_contests
from ..seen_rumors import SEEN_RUMORS, note_seen_rumors, rumor_stars_for
from ..unseen_rumors import UNSEEN_RUMORS, note_unseen_rumors, unseen_rumor_stars

_HOLDING = struct_type(
    plate_points=np.int32,
    top=np.int32,  # by its value in the menu
    second=np.int32,
    joined=np.int32,  # the value of those that join the course freely
    stars=np.int32,  # the most that a card pays for one of them in the menu
    spices=np.int32,
)
PANTRY = struct_type(foods=(_HOLDING, FOODS), wild_spices=np.int64)
# What to expect at the cooking.
PLATES = struct_type(quality=(np.float64, MOST_PLATES), stars=(np.float64, MOST_PLATES))

OUTLOOK = struct_type(
    pantry=PANTRY,
    typical=np.float64,  # an ingredient's mean value
    point=np.float64,  # stars for a point of quality on a plate
    cookings_left=np.int64,
    rounds_to_menu=np.float64,
    plates_seen=np.int64,
    plates_unseen=np.int64,
    required=(np.int64, MOST_PLATES),
    rounds_to_cooking=np.float64,
    plates=PLATES,
    doubt=np.float64,
    full_menu=np.float64,  # what a missing course adds to the stars for serving all seven
    contests=CONTESTS,
    minds_rumors=np.bool_,
    rumor_stars=np.float64,
    unseen_rumors=UNSEEN_RUMORS,
    seen_rumors=SEEN_RUMORS,
)


@jit
def look_ahead(view: Struct, style: Struct, outlook: Struct) -> None:
    rules, table = view.rules, view.table
    count_pantry(own_effects(view), view.hand.pantry, outlook.pantry)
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
        outlook.rounds_to_cooking = rounds = outlook.plates_unseen + shopping_left
        outlook.doubt = (style.doubt + style.doubt_per_round * rounds) * outlook.typical / 4
        for plate in range(outlook.plates_seen):
            outlook.required[plate] = table.required_foods[first_challenge(rules, table) + plate]
        expect_plates(view, style, outlook, table.seat, outlook.pantry, outlook.plates)

    outlook.full_menu = rules.seven_courses_stars
    finds = outlook.rounds_to_menu / (outlook.rounds_to_menu + style.course_wait)
    missing = 0
    for holding in outlook.pantry.foods:
        missing += int(holding.top == 0)
    for _ in range(missing - 1):
        outlook.full_menu *= finds

    # Until the last cooking is over, what the others hold says little about their menus.
    typical, contests = outlook.typical, outlook.contests
    if outlook.cookings_left > 0:
        expect_contests(view, style.rival_course * typical, style.rival_doubt * typical, contests)
        _revalue_contests(view, contests)
    else:
        to_come = style.rival_gain * typical * min(outlook.rounds_to_menu, 1.0)
        expect_contests(view, to_come, style.late_rival_doubt * typical, contests)
        _revalue_contests(view, contests)
        add_known_rivals(view, contests)

    outlook.seen_rumors.slots, outlook.unseen_rumors.chance = 0, 0.0
    if table.round_number >= rules.cookings * rules.plates_per_cooking:
        note_seen_rumors(view, False, outlook.seen_rumors)
        # Trying the whole deck is slow, so it waits until the menu is all that is left to shop for.
        if style.guesses_rumors and outlook.cookings_left == 0 and table.due == Due.PICK:
            note_unseen_rumors(view, outlook.unseen_rumors)
    outlook.minds_rumors = outlook.seen_rumors.slots != 0 or outlook.unseen_rumors.chance > 0
    if outlook.minds_rumors:
        outlook.rumor_stars = rumor_hopes(view, outlook, view.hand.pantry)


@jit
def rumor_hopes(view: Struct, outlook: Struct, pantry: Struct) -> float:
    """What the rumors, seen or not, would pay for the obvious menu from this pantry."""
    seen = rumor_stars_for(view, outlook.seen_rumors, pantry)
    meal = outlook.seen_rumors.ending.meals[view.table.seat]
    return seen + unseen_rumor_stars(view, outlook.unseen_rumors, meal)


@jit
def _revalue_contests(view: Struct, contests: Struct) -> None:
    """A critic who values a type more highly does so for the rivals' finds too."""
    effects, low = own_effects(view), min(int(view.rules.typical_value + 0.5), MOST_PRINTED_VALUE - 2)
    per_point = 1 / (3 * low + 3)
    for food in range(FOODS):
        token = ingredient(food, low)
        values = menu_value(effects, token) + menu_value(effects, token + 1) + menu_value(effects, token + 2)
        if values != 3 * low + 3:
            contests.courses[food].rival *= values * per_point
            contests.courses[food].doubt *= max(values * per_point, 1.0)


@jit
def count_pantry(effects: Struct, pile: Struct, counts: Struct) -> None:
    clear_struct(counts)
    for place in range(pile.count):
        token = int(pile.tokens[place])
        if is_ingredient(token):
            holding, value = counts.foods[food_of(token)], menu_value(effects, token)
            holding.plate_points += plate_value(effects, token)
            holding.second = max(int(holding.second), min(int(holding.top), value))
            holding.top = max(int(holding.top), value)
            holding.stars = max(int(holding.stars), int(effects.menu_stars[token]))
            holding.joined += value * int(effects.joins_course[token])
        elif fits_anything(effects, token):
            counts.wild_spices += 1
        else:
            counts.foods[token - FIRST_SPICE].spices += 1


@jit
def expect_plates(
    view: Struct, style: Struct, outlook: Struct, seat: int, pantry: Struct, plates: Struct
) -> None:
    """Each type's points are shared among the plates that need it, and more are still to come."""
    rules, player = view.rules, view.table.players[seat]
    extra = int(view.table.effects[seat].spice_factor) - 1
    reserve = style.reserve if outlook.cookings_left == 1 else 0.0
    flexible = soup_value(rules, player.soup, player.bisque) + pantry.wild_spices * outlook.typical * extra
    to_come = style.income * outlook.typical * outlook.rounds_to_cooking
    for plate in range(MOST_PLATES):
        plates.quality[plate] = flexible / rules.plates_per_cooking + to_come
    for food in range(FOODS):
        holding, uses = pantry.foods[food], 0
        points = holding.plate_points + holding.top * (extra * int(holding.spices > 0) - reserve)
        for plate in range(MOST_PLATES):
            uses += int(includes(outlook.required[plate], food))
        share = points / max(uses, 1)
        for plate in range(MOST_PLATES):
            plates.quality[plate] += int(includes(outlook.required[plate], food)) * share
    for plate in range(outlook.plates_seen):
        plates.stars[plate] = expected_stars(view, plates.quality[plate], outlook.doubt)


@jit
def expected_stars(view: Struct, quality: float, doubt: float) -> float:
    """A plate's stars, each threshold blurred by the doubt about its quality."""
    effects, stars = own_effects(view), 0.0
    for step in range(effects.steps):
        stars += effects.step_stars[step] * chance(quality - effects.step_quality[step], doubt)
    return stars
