"""The best plates for a cooking: the most stars, less the price of all that they use up.

It lists the ways to make each plate, then searches the lists, best first, for plates that share no token.
The answer is exact unless a pantry is so large that a list or the search runs out of room.
"""

import numpy as np

from ...sim.compiling import Record, clear_record, jit, record_type, scratch
from ...sim.critter_kitchen.cooking import first_challenge
from ...sim.critter_kitchen.kinds import Critic, Restaurateur
from ...sim.critter_kitchen.plates import add_serving, clear_plate, full_cooking_stars, plate_stars
from ...sim.critter_kitchen.state import MOST_PLATES, MOST_SERVINGS, TIERS
from ...sim.critter_kitchen.tokens import FOODS, NOTHING, count_foods, food_of
from ...sim.critter_kitchen.values import is_any_food, spice_factor
from .shelf import NO_ITEM, STAR, first_item, lost_courses

_MOST_DISHES = 4096
_MOST_WAYS = 4096
_MOST_STEPS = 2_000_000
_GRADES = 32

# Ingredients and spices for one plate, without soup: the dish `parent` with one more serving.
_DISH = record_type(
    items=np.int64,  # a bit for each shelf item that it uses
    price=np.int32,
    quality=np.int32,
    parent=np.int16,
    newest=np.int8,
    spice=np.int8,
    foods=np.uint8,
    plain_foods=np.uint8,  # those with an unspiced ingredient
    servings=np.uint8,
    missing=np.int8,  # required types that nothing stands in for; the Badger can take it below 0
)
# A dish with its soup. The first way to make any plate is not to serve it.
_WAY = record_type(
    items=np.int64, gain=np.int32, stars=np.int32, soup=np.int16, bisque=np.int16, dish=np.int32
)
_WAYS = record_type(
    dish_count=np.int64,
    count=np.int64,
    best_gain=np.int64,
    dishes=(_DISH, _MOST_DISHES),
    ways=(_WAY, _MOST_WAYS),
    order=(np.int16, _MOST_WAYS),  # the ways still worth trying, in grades of falling gain
    grade_width=np.int64,
)
_COOKING = record_type(plates=(_WAYS, MOST_PLATES), best=(np.int64, MOST_PLATES), best_worth=np.int64)
_GRADE_STARTS = record_type(starts=(np.int32, _GRADES + 1))


@jit
def best_plates(view: Record, shelf: Record, choice: Record) -> None:
    rules, table = view.rules, view.table
    cooking = scratch(_COOKING)
    for number in range(MOST_PLATES):
        required = 0
        if number < rules.plates_per_cooking:
            required = int(table.required_foods[first_challenge(rules, table) + number])
        _list_dishes(view, shelf, required, cooking.plates[number])
        _list_ways(view, shelf, required, cooking.plates[number])
    _combine(view, shelf, cooking)
    for number in range(rules.plates_per_cooking):
        plate = cooking.plates[number]
        required = int(table.required_foods[first_challenge(rules, table) + number])
        _write_plate(view, shelf, required, plate, plate.ways[cooking.best[number]], choice.plates[number])


@jit
def _top_quality(view: Record) -> int:
    """The quality past which a plate gains nothing."""
    restaurateur = view.table.players[view.table.seat].restaurateur
    return max(int(view.rules.thresholds[TIERS - 1]), int(restaurateur.quality))


@jit
def _list_dishes(view: Record, shelf: Record, required: int, plate: Record) -> None:
    """Each ingredient in turn, the most valuable first, joins every dish so far that has a use for it."""
    rules, critic = view.rules, view.table.critic
    restaurateur = view.table.players[view.table.seat].restaurateur
    heron, factor, enough = (
        restaurateur.kind == Restaurateur.HERON,
        spice_factor(rules, critic),
        _top_quality(view),
    )
    most_stars = plate_stars(rules, critic, restaurateur, enough, True) + full_cooking_stars(restaurateur)
    dishes = plate.dishes
    clear_record(dishes[0])
    dishes[0].missing = count_foods(required)
    count = 1
    for newest in range(shelf.ingredients):
        item = shelf.items[newest]
        food, any_food = 1 << food_of(item.token), is_any_food(critic, item.token)
        if required & food == 0 and not (any_food and required != 0):
            continue
        for base in range(count):
            dish = dishes[base]
            is_new_food = dish.foods & food == 0
            fills_gap = is_new_food or any_food
            if dish.quality >= enough and not (fills_gap and dish.missing > 0):
                continue
            price = int(dish.price) + int(item.price)
            if dish.items & item.betters == item.betters:
                price += int(item.course_lead)
            if dish.items >> newest & 1 or price >= most_stars * STAR or dish.servings == MOST_SERVINGS:
                continue

            # The Heron's spice covers the rest of a type. Any other belongs on the best that it fits.
            covered = heron and not is_new_food and dish.plain_foods & food == 0
            spices = int(item.spices & ~dish.items)
            if covered or dish.plain_foods & food != 0:
                spices = 0
            elif dish.plain_foods != 0 and not heron:
                spices &= ~int(shelf.wild_spices)
            spice = NO_ITEM
            while count < _MOST_DISHES:
                spiced = covered or spice != NO_ITEM
                new = dishes[count]
                new.items, new.price = dish.items | 1 << newest, price
                if spice != NO_ITEM:
                    new.items |= 1 << spice
                    new.price += shelf.items[spice].price
                new.quality = dish.quality + item.plate_value * (factor if spiced else 1)
                new.parent, new.newest, new.spice = base, newest, spice
                new.foods, new.plain_foods = dish.foods | food, dish.plain_foods | (0 if spiced else food)
                new.servings, new.missing = dish.servings + 1, dish.missing - int(fills_gap)
                count += 1
                if spices == 0:
                    break
                spice = first_item(spices)
                spices &= spices - 1
    plate.dish_count = count


@jit
def _list_ways(view: Record, shelf: Record, required: int, plate: Record) -> None:
    """Each dish, with the least soup that takes it to each threshold."""
    rules, critic, me = view.rules, view.table.critic, view.table.players[view.table.seat]
    least_gain = -full_cooking_stars(me.restaurateur) * STAR
    soup_worth, bisque_worth = int(rules.soup_worth), int(rules.bisque_worth)
    all_soup, types = int(me.soup) * soup_worth + int(me.bisque) * bisque_worth, count_foods(required)
    clear_record(plate.ways[0])
    count, best_gain = 1, 0
    for tier in range(TIERS + int(me.restaurateur.quality > 0)):
        target = max(
            int(rules.thresholds[tier] if tier < TIERS else me.restaurateur.quality), rules.thresholds[0]
        )
        stars_with_soup = plate_stars(rules, critic, me.restaurateur, target, False)
        stars_if_plain = plate_stars(rules, critic, me.restaurateur, target, True)
        for number in range(1, plate.dish_count):
            dish = plate.dishes[number]
            short, missing = target - int(dish.quality), max(int(dish.missing), 0)
            if short > all_soup or stars_if_plain * STAR - dish.price <= least_gain:
                continue
            base = plate.dishes[dish.parent]
            for bisque in range(me.bisque + 1):
                soup = short - bisque * bisque_worth
                if soup_worth != 1:
                    soup = (soup + soup_worth - 1) // soup_worth
                soup = max(soup, missing - bisque, 0)
                bowls, poured = soup + bisque, soup * soup_worth + bisque * bisque_worth
                plain = bowls == 0 and dish.servings == types
                stars = (stars_if_plain if plain else stars_with_soup) * STAR - poured * int(shelf.soup_price)
                gain = stars - int(dish.price)
                could_do_without = (
                    base.servings > 0 and base.quality + poured >= target and base.missing <= bowls
                )
                if soup <= me.soup and gain > least_gain and not could_do_without and count < _MOST_WAYS:
                    way = plate.ways[count]
                    way.items, way.gain, way.stars = dish.items, gain, stars
                    way.soup, way.bisque, way.dish = soup, bisque, number
                    count, best_gain = count + 1, max(best_gain, gain)
                if soup == 0:
                    break
    plate.count, plate.best_gain = count, best_gain


@jit
def _combine(view: Record, shelf: Record, cooking: Record) -> None:
    """Plates together never gain more than they do apart, so their own gains bound the search."""
    me = view.table.players[view.table.seat]
    first, second, third = cooking.plates[0], cooking.plates[1], cooking.plates[2]
    bonus = full_cooking_stars(me.restaurateur) * STAR
    _combine_in_turn(view, shelf, cooking)
    ceiling = int(first.best_gain + second.best_gain + third.best_gain) + bonus
    for plate in cooking.plates:
        _grade_ways(plate, ceiling - int(cooking.best_worth))

    steps = 0
    for rank_1 in range(first.count):
        way_1 = first.ways[first.order[rank_1]]
        room_1 = ceiling - int(first.best_gain - way_1.gain)
        if room_1 + first.grade_width <= cooking.best_worth or steps > _MOST_STEPS:
            break
        for rank_2 in range(second.count if room_1 > cooking.best_worth else 0):
            way_2 = second.ways[second.order[rank_2]]
            room_2 = room_1 - int(second.best_gain - way_2.gain)
            if room_2 + second.grade_width <= cooking.best_worth:
                break
            soup, bisque = me.soup - way_1.soup - way_2.soup, me.bisque - way_1.bisque - way_2.bisque
            steps += 1
            if (way_1.items & way_2.items != 0) | (soup < 0) | (bisque < 0):
                continue
            items = way_1.items | way_2.items
            for rank_3 in range(third.count):
                way_3 = third.ways[third.order[rank_3]]
                room_3 = room_2 - int(third.best_gain - way_3.gain)
                if room_3 + third.grade_width <= cooking.best_worth:
                    break
                steps += 1
                if (way_3.items & items == 0) & (way_3.soup <= soup) & (way_3.bisque <= bisque):
                    if room_3 > cooking.best_worth:
                        _consider(
                            view,
                            shelf,
                            cooking,
                            first.order[rank_1],
                            second.order[rank_2],
                            third.order[rank_3],
                        )


@jit
def _combine_in_turn(view: Record, shelf: Record, cooking: Record) -> None:
    """A first answer to beat: each plate takes the best of what the earlier ones leave."""
    me = view.table.players[view.table.seat]
    items, soup, bisque = 0, int(me.soup), int(me.bisque)
    for number in range(MOST_PLATES):
        plate, best, best_gain = cooking.plates[number], 0, 0
        for candidate in range(plate.count):
            way = plate.ways[candidate]
            if (
                (way.gain > best_gain)
                & (way.items & items == 0)
                & (way.soup <= soup)
                & (way.bisque <= bisque)
            ):
                best, best_gain = candidate, int(way.gain)
        way = plate.ways[best]
        items, soup, bisque = items | int(way.items), soup - int(way.soup), bisque - int(way.bisque)
        cooking.best[number] = best
    first, second, third = cooking.best[0], cooking.best[1], cooking.best[2]
    cooking.best[0] = cooking.best[1] = cooking.best[2] = cooking.best_worth = 0
    _consider(view, shelf, cooking, first, second, third)


@jit
def _consider(view: Record, shelf: Record, cooking: Record, first: int, second: int, third: int) -> None:
    ways = cooking.plates[0].ways[first], cooking.plates[1].ways[second], cooking.plates[2].ways[third]
    worth = items = served = 0
    for way in ways:
        worth, items, served = worth + int(way.stars), items | int(way.items), served + int(way.dish != 0)
    if served == view.rules.plates_per_cooking:
        worth += full_cooking_stars(view.table.players[view.table.seat].restaurateur) * STAR
    worth -= lost_courses(shelf, items)
    while items != 0:
        worth -= int(shelf.items[first_item(items)].price)
        items &= items - 1
    if worth > cooking.best_worth:
        cooking.best_worth, cooking.best[0], cooking.best[1], cooking.best[2] = worth, first, second, third


@jit
def _grade_ways(plate: Record, slack: int) -> None:
    """Drop the ways that fall `slack` short of the plate's best, and sort the rest roughly."""
    shift = 0
    while slack >> shift >= _GRADES:
        shift += 1
    grades = scratch(_GRADE_STARTS)
    clear_record(grades)
    for number in range(plate.count):
        shortfall = int(plate.best_gain - plate.ways[number].gain)
        if shortfall < slack:
            grades.starts[(shortfall >> shift) + 1] += 1
    for grade in range(_GRADES):
        grades.starts[grade + 1] += grades.starts[grade]
    for number in range(plate.count):
        shortfall = int(plate.best_gain - plate.ways[number].gain)
        if shortfall < slack:
            plate.order[grades.starts[shortfall >> shift]] = number
            grades.starts[shortfall >> shift] += 1
    plate.count, plate.grade_width = grades.starts[_GRADES], 1 << shift


@jit
def _write_plate(
    view: Record, shelf: Record, required: int, ways: Record, way: Record, plate: Record
) -> None:
    clear_plate(plate)
    plate.soup, plate.bisque = way.soup, way.bisque
    critic, restaurateur = view.table.critic, view.table.players[view.table.seat].restaurateur
    whole = ways.dishes[way.dish]
    uncovered = required & ~int(whole.foods)
    if critic.kind == Critic.BADGER:
        uncovered |= required & 1 << int(critic.food)
    for food in range(FOODS):
        start, spice, dish = int(plate.count), NOTHING, whole
        while dish.servings > 0:
            token, served_as = shelf.items[dish.newest].token, food
            if food_of(token) == food:
                if is_any_food(critic, token):
                    served_as = first_item(uncovered if uncovered != 0 else required)
                    uncovered &= uncovered - 1
                spice = NOTHING if dish.spice == NO_ITEM else int(shelf.items[dish.spice].token)
                add_serving(plate, token, served_as, spice)
            dish = ways.dishes[dish.parent]
        if restaurateur.kind == Restaurateur.HERON and spice != NOTHING:
            for place in range(start, plate.count):
                plate.servings[place].spice, plate.servings[place].shares_spice = spice, place > start
