"""The plates for a cooking: the most stars, less the price of all that they use up.

It lists the ways to serve each plate, then tries the best few of each for plates that share no token.
"""

import numpy as np

from ....sim.compiling import Struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.cooking import first_challenge
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.plates import plate_stars
from ....sim.critter_kitchen.state.structs import MOST_PLATES
from ....sim.critter_kitchen.state.tokens import FOODS, count_foods
from ..inventory import STAR, add_up_course_leads, count_items, first_item, lost_courses
from .contenders import CONTENDERS, first_fitting, list_contenders
from .dishes import DISHES, LARDER, enough_quality, list_dishes, write_dish
from .fitting import GAIN, MOST_IN_FIELD, NO_SUPPLY, PAGE, fitting, gain_of, points_and_bisque, tally_of
from .ways import WAYS, best_fitting, bowls_for, list_ways

# The search ends after about this many pairs of plates. It tries the likeliest first.
_MOST_PAIRS = 600
_TOO_LITTLE = -1 << 20

_PLATE = struct_type(
    required=np.int64,
    reach=np.int64,  # the items that it could use
    trial=np.int64,  # a way
    best=np.int64,
    soup=np.int64,
    bisque=np.int64,
    contenders=CONTENDERS,
    dishes=DISHES,
    ways=WAYS,
)
_COOKING = struct_type(
    supply=np.int64,
    bonus=np.int64,  # for serving every plate
    worth=np.int64,  # of the plates' `best` ways
    wilds=np.int64,  # the wild spices that those use
    plates=(_PLATE, MOST_PLATES),
    larder=LARDER,
)


@jit
def best_plates(view: Struct, inventory: Struct, choice: Struct) -> None:
    rules, cooking = view.rules, scratch(_COOKING)
    _take_stock(view, inventory, cooking)
    plates, used, supply, ceiling = cooking.plates, 0, int(cooking.supply), int(cooking.bonus)
    for number in range(MOST_PLATES):
        plate, ways, turns = plates[number], plates[number].ways, 0
        for other in range(MOST_PLATES):
            foods = int(plates[other].required | own_effects(view).any_type) * int(other != number)
            turns |= foods << FOODS * int(other > number)
        plate.reach = list_dishes(
            own_effects(view), inventory, cooking.larder, plate.required, turns, plate.dishes
        )
        list_ways(view, inventory, plate.dishes, count_foods(plate.required), ways)
        # A first answer to beat: each plate takes the best of what the earlier ones leave.
        plate.best, plate.trial = 0, best_fitting(ways, used, supply)
        used, supply = used | int(ways.items[plate.trial]), supply + int(ways.tallies[plate.trial]) % GAIN
        ceiling += int(ways.best_gain)
    _consider(view, inventory, cooking)

    # Plates together never gain more than they do apart, so their own gains bound the search.
    slack = ceiling - int(cooking.worth + inventory.tolerance)
    if slack > 0:
        for number in range(MOST_PLATES):
            shared = plates[(number + 1) % MOST_PLATES].reach | plates[(number + 2) % MOST_PLATES].reach
            list_contenders(
                plates[number].ways, slack, inventory.tolerance, shared, plates[number].contenders
            )
        _search(view, inventory, cooking)

    for number in range(MOST_PLATES):
        plates[number].trial = plates[number].best
    _pour(view, cooking)
    wilds = int(cooking.wilds)
    for number in range(rules.plates_per_cooking):
        plate, served = plates[number], choice.plates[number]
        dish = plate.dishes.dishes[plate.ways.lacks[plate.best].dish]
        wilds = write_dish(own_effects(view), inventory, dish, plate.required, wilds, served)
        served.soup, served.bisque = plate.soup, plate.bisque


@jit
def _take_stock(view: Struct, inventory: Struct, cooking: Struct) -> None:
    effects, me, larder = own_effects(view), view.table.players[view.table.seat], cooking.larder
    add_up_course_leads(inventory)
    larder.listed = larder.wild_price = cooking.worth = cooking.wilds = 0
    larder.enough = enough_quality(effects)
    for number in range(MOST_PLATES):
        place, in_play = (
            first_challenge(view.rules, view.table) + number,
            number < view.rules.plates_per_cooking,
        )
        cooking.plates[number].required = view.table.required_foods[place] if in_play else 0
    larder.wilds, larder.twins = count_items(inventory.wild_spices), 0
    for number in range(1, inventory.ingredients):
        larder.twins |= int(inventory.items[number].token == inventory.items[number - 1].token) << number
    if larder.wilds > 0:
        larder.wild_price = inventory.items[_cheapest_wild(inventory, 0)].price
    cooking.supply = NO_SUPPLY - tally_of(
        min(soup_value(view.rules, me.soup, me.bisque), MOST_IN_FIELD), me.bisque, larder.wilds, 0
    )
    cooking.bonus = int(effects.full_cooking_stars) * STAR
    larder.too_dear = plate_stars(view.rules, effects, larder.enough, True) * STAR + cooking.bonus


@jit
def _search(view: Struct, inventory: Struct, cooking: Struct) -> None:
    # The last plate is the quickest to choose, so that should be the one with the most contenders.
    first, second, third = cooking.plates[0], cooking.plates[1], cooking.plates[2]
    if first.contenders.count > third.contenders.count:
        first, third = third, first
    if second.contenders.count > third.contenders.count:
        second, third = third, second
    firsts, seconds, thirds = first.contenders, second.contenders, third.contenders
    pairs = 0
    for one in range(firsts.count):
        if pairs > _MOST_PAIRS:
            return
        first.trial, used = firsts.ways[one], int(firsts.items[one])
        supply = int(cooking.supply + firsts.tallies[one] + (cooking.bonus - inventory.tolerance) * GAIN)
        best = first_fitting(
            thirds, thirds.count, used, supply + (second.ways.best_gain - cooking.worth) * GAIN
        )
        for start in range(0, seconds.count if best < thirds.count else 0, PAGE):
            hoped = supply + (gain_of(thirds.tallies[best]) - int(cooking.worth)) * GAIN
            untried = fitting(seconds.items, seconds.tallies, start, used, hoped)
            pairs += count_items(untried)
            while untried != 0:
                two, untried = start + first_item(untried), untried & untried - 1
                second.trial = seconds.ways[two]
                _search_last(
                    view, inventory, cooking, third, used | seconds.items[two], supply + seconds.tallies[two]
                )


@jit
def _search_last(
    view: Struct, inventory: Struct, cooking: Struct, last: Struct, used: int, supply: int
) -> None:
    lasts = last.contenders
    for start in range(0, lasts.count, PAGE):
        untried = fitting(lasts.items, lasts.tallies, start, used, supply - cooking.worth * GAIN)
        while untried != 0 and gain_of(supply + lasts.tallies[start + first_item(untried)]) >= cooking.worth:
            last.trial, untried = lasts.ways[start + first_item(untried)], untried & untried - 1
            _consider(view, inventory, cooking)


@jit
def _consider(view: Struct, inventory: Struct, cooking: Struct) -> None:
    """Price the trial as a whole: plates may empty a course between them, or need several wild spices."""
    worth = items = wilds = served = spices = 0
    for number in range(MOST_PLATES):
        plate = cooking.plates[number]
        dish = plate.dishes.dishes[plate.ways.lacks[plate.trial].dish]
        worth += gain_of(plate.ways.tallies[plate.trial]) + int(dish.lost_courses)
        items, wilds, served = (
            items | int(dish.items),
            wilds + int(dish.wilds),
            served + int(plate.trial != 0),
        )
    for _ in range(wilds):
        spice = _cheapest_wild(inventory, items | spices)
        worth += int(cooking.larder.wild_price - inventory.items[spice].price)
        spices |= 1 << spice
    worth += int(cooking.bonus) * int(served == view.rules.plates_per_cooking)
    worth -= lost_courses(inventory, items | spices)
    if worth <= cooking.worth:
        return
    wasted = _pour(view, cooking)
    worth -= wasted * int(inventory.soup_price)
    if wasted != _TOO_LITTLE and worth > cooking.worth:
        cooking.worth, cooking.wilds = worth, spices
        for number in range(MOST_PLATES):
            cooking.plates[number].best = cooking.plates[number].trial


@jit
def _pour(view: Struct, cooking: Struct) -> int:
    """Share the bowls among the trial's plates. Returns the points that it takes beyond their tallies."""
    rules, me = view.rules, view.table.players[view.table.seat]
    soup, bisque, apart = 0, 0, 0
    for number in range(MOST_PLATES):
        plate = cooking.plates[number]
        points, plate.bisque = points_and_bisque(plate.ways.tallies[plate.trial])
        plate.soup = _soup_beside(rules, plate, plate.bisque)
        soup, bisque, apart = soup + int(plate.soup), bisque + int(plate.bisque), apart + points
    while soup > me.soup and bisque < me.bisque:
        neediest, most = cooking.plates[0], -1
        for number in range(MOST_PLATES):
            plate = cooking.plates[number]
            saved = int(plate.soup) - _soup_beside(rules, plate, plate.bisque + 1)
            if saved > most:
                neediest, most = plate, saved
        neediest.soup, neediest.bisque = neediest.soup - most, neediest.bisque + 1
        soup, bisque = soup - most, bisque + 1
    return soup_value(rules, soup, bisque) - apart if soup <= me.soup else _TOO_LITTLE


@jit
def _soup_beside(rules: Struct, plate: Struct, bisque: int) -> int:
    lack = plate.ways.lacks[plate.trial]
    return max(
        bowls_for(lack.points - bisque * rules.bisque_worth, rules.soup_worth), int(lack.types) - bisque
    )


@jit
def _cheapest_wild(inventory: Struct, used: int) -> int:
    untried, cheapest, lowest = int(inventory.wild_spices) & ~used, 0, 1 << 40
    while untried != 0:
        item = inventory.items[first_item(untried)]
        price = int(item.price) + int(item.course_lead) * int(item.better_items & ~used == 0)
        if price <= lowest:
            cheapest, lowest = first_item(untried), price
        untried &= untried - 1
    return cheapest
