"""What a pantry promises for the coming plates and the menu. Of a rival's, only the remembered part."""

import numpy as np

from ....sim.compiling import Struct, jit, struct_type
from ....sim.compiling.lanes import (
    LANES,
    Lanes,
    lane_numbers,
    lanes,
    lanes_of_bits,
    look_up,
    maximum,
    minimum,
    total,
    where,
)
from ....sim.critter_kitchen.rulebook.cooking import cooking_number
from ....sim.critter_kitchen.rulebook.effects import menu_value, plate_value
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.locations import count_locations
from ....sim.critter_kitchen.state.kinds import Due
from ....sim.critter_kitchen.state.structs import MOST_PLATES, TIERS
from ....sim.critter_kitchen.state.tokens import FIRST_SPICE, FOODS, MOST_PRINTED_VALUE, food_of, ingredient
from ..courses import CONTESTS, add_fanatics, best_known_courses, chance, expect_contests
from ..seen_rumors import SEEN_RUMORS, note_seen_rumors, rumor_stars_for

# A lane for each food. The last lane's are all 0.
PANTRY = struct_type(
    plate_points=LANES,
    top=LANES,  # by its value in the menu
    second=LANES,
    joined=LANES,  # the value of those that join the course freely
    stars=LANES,  # the most that a card pays for one of them in the menu
    spices=LANES,
    wild_spices=np.float64,
)

OUTLOOK = struct_type(
    seat=np.int64,
    pantry=PANTRY,
    typical=np.float64,  # an ingredient's mean value
    point=np.float64,  # stars for a point of quality on a plate
    cookings_left=np.int64,
    rounds_to_menu=np.float64,
    plates_seen=np.int64,
    plates_unseen=np.int64,
    required=(np.int64, MOST_PLATES),
    # What to expect at the cooking, with a lane for each plate.
    plate_quality=LANES,
    plate_stars=LANES,
    doubt=np.float64,
    full_menu=np.float64,  # what a missing course adds to the stars for serving all seven
    contests=CONTESTS,
    minds_rumors=np.bool_,
    rumor_stars=np.float64,
    seen_rumors=SEEN_RUMORS,
)


@jit
def look_ahead(view: Struct, style: Struct, outlook: Struct) -> None:
    """For the player whose decision is due."""
    rules, table = view.rules, view.table
    _look_ahead(view, style, table.seat, view.hand.pantry, outlook)
    add_fanatics(view, outlook.contests)
    if table.round_number >= rules.cookings * rules.plates_per_cooking:
        note_seen_rumors(view, False, outlook.seen_rumors)
        outlook.minds_rumors = outlook.seen_rumors.slots != 0
    if outlook.minds_rumors:
        outlook.rumor_stars = rumor_stars_for(view, outlook.seen_rumors, view.hand.pantry)


@jit
def look_ahead_in_public(view: Struct, style: Struct, seat: int, outlook: Struct) -> None:
    """For any player, by what everybody can see."""
    _look_ahead(view, style, seat, view.table.players[seat].remembered, outlook)


@jit
def _look_ahead(view: Struct, style: Struct, seat: int, pile: Struct, outlook: Struct) -> None:
    rules, table = view.rules, view.table
    count_pantry(table.effects[seat], pile, outlook.pantry)
    outlook.seat, outlook.typical, outlook.minds_rumors = seat, rules.typical_value, False
    outlook.point = rules.tier_stars[TIERS - 1] / rules.thresholds[TIERS - 1]
    cooking = cooking_number(rules, table)
    outlook.cookings_left = rules.cookings - cooking
    shopping_left = 1 - table.location / count_locations(table) if table.due != Due.PLAN else 0.7
    outlook.rounds_to_menu = rules.rounds - table.round_number + shopping_left

    outlook.plates_seen = outlook.plates_unseen = 0
    outlook.required[0] = outlook.required[1] = outlook.required[2] = 0
    if outlook.cookings_left > 0 and table.due != Due.KEEP:
        first = cooking * rules.plates_per_cooking
        outlook.plates_seen = table.challenges_shown - first
        outlook.plates_unseen = rules.plates_per_cooking - outlook.plates_seen
        for plate in range(MOST_PLATES):
            shown = plate < outlook.plates_seen
            outlook.required[plate] = table.required_foods[first + plate * int(shown)] * int(shown)
        _expect_plates(view, style, outlook.plates_unseen + shopping_left, outlook)

    missing = int(total(lanes(outlook.pantry.top) == 0)) - 1
    finds = outlook.rounds_to_menu / (outlook.rounds_to_menu + style.course_wait)
    outlook.full_menu = rules.seven_courses_stars
    for others in range(1, FOODS):
        outlook.full_menu *= finds if others < missing else 1.0
    _expect_contests(view, style, outlook)


@jit
def _expect_contests(view: Struct, style: Struct, outlook: Struct) -> None:
    """Until the last cooking is over, what the others hold says little about their menus."""
    # A critic who values a type more highly does so for the rivals' finds too.
    values, typical = view.table.effects[outlook.seat].menu_values, outlook.typical
    low = min(int(typical + 0.5), MOST_PRINTED_VALUE - 2)
    tokens = lane_numbers() * ingredient(1, 0) + low
    times = (look_up(values, tokens) + look_up(values, tokens + 1) + look_up(values, tokens + 2)) / (
        3 * low + 3
    )
    if outlook.cookings_left > 0:
        rival, doubt = times * (style.rival_course * typical), style.rival_doubt
    else:
        to_come = style.rival_gain * typical * min(outlook.rounds_to_menu, 1.0)
        rival, doubt = times * to_come + best_known_courses(view.table, outlook.seat), style.late_rival_doubt
    expect_contests(view, outlook.seat, rival, maximum(times, 1.0) * (doubt * typical), outlook.contests)


@jit
def count_pantry(effects: Struct, pile: Struct, counts: Struct) -> None:
    plate_points = top = second = joined = stars = spices = lanes(0.0)
    for place in range(pile.count):
        token = int(pile.tokens[place])
        # A spice falls in the last lane, where it has no value.
        of_food = lane_numbers() == food_of(token)
        value = where(of_food, menu_value(effects, token), 0.0)
        plate_points += where(of_food, plate_value(effects, token), 0.0)
        second, top = maximum(second, minimum(top, value)), maximum(top, value)
        stars = maximum(stars, where(of_food, effects.menu_stars[token], 0.0))
        joined += value * effects.joins_course[token]
        spices += lane_numbers() == token - FIRST_SPICE
    counts.plate_points, counts.top, counts.second = plate_points, top, second
    counts.joined, counts.stars = joined, stars
    fit_one_type = lane_numbers() < FOODS * int(not effects.wild_spices)
    counts.spices, counts.wild_spices = (
        where(fit_one_type, spices, 0.0),
        total(where(fit_one_type, 0.0, spices)),
    )


@jit
def count_uses(outlook: Struct) -> Lanes:
    """For each food, the plates on show that need it."""
    required = outlook.required
    return lanes_of_bits(required[0]) + lanes_of_bits(required[1]) + lanes_of_bits(required[2])


@jit
def _expect_plates(view: Struct, style: Struct, rounds: float, outlook: Struct) -> None:
    """Each type's points are shared among the plates that need it, and more are still to come."""
    rules, pantry, typical = view.rules, outlook.pantry, outlook.typical
    player, effects = view.table.players[outlook.seat], view.table.effects[outlook.seat]
    extra = int(effects.spice_factor) - 1
    reserve = style.reserve if outlook.cookings_left == 1 else 0.0
    points = lanes(pantry.plate_points) + lanes(pantry.top) * ((lanes(pantry.spices) > 0) * extra - reserve)
    shares = points / maximum(count_uses(outlook), 1.0)
    flexible = soup_value(rules, player.soup, player.bisque) + pantry.wild_spices * typical * extra
    quality = lanes(flexible / rules.plates_per_cooking + style.income * typical * rounds)
    for plate in range(MOST_PLATES):
        held = total(where(lanes_of_bits(outlook.required[plate]), shares, 0.0))
        quality += where(lane_numbers() == plate, held, 0.0)
    outlook.doubt = (style.doubt + style.doubt_per_round * rounds) * typical / 4
    outlook.plate_quality, outlook.plate_stars = quality, expected_stars(effects, quality, outlook.doubt)


@jit
def expected_stars(effects: Struct, quality: Lanes, doubt: float) -> Lanes:
    """A plate's stars, each threshold blurred by the doubt about its quality."""
    stars = lanes(0.0)
    for step in range(effects.steps):
        stars += effects.step_stars[step] * chance(quality - effects.step_quality[step], doubt)
    return stars
