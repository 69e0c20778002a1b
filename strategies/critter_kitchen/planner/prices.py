"""What it costs to use an item up at a cooking: the stars that it could earn later."""

from ....sim.compiling import Record, copy_record, jit, scratch
from ....sim.critter_kitchen.cooking import cooking_number, needs_fridge
from ....sim.critter_kitchen.kinds import Critic, Restaurateur
from ....sim.critter_kitchen.menu import joins_freely
from ....sim.critter_kitchen.piles import PILE, remove
from ....sim.critter_kitchen.scoring import ingredient_stars
from ....sim.critter_kitchen.tokens import ALLSPICE, FIRST_SPICE, FOODS, food_of, is_ingredient
from ....sim.critter_kitchen.values import acts_as_spice, is_any_food, menu_value, spice_factor
from ....sim.dice import uniform
from ..courses import course_worth
from ..hearsay import rumor_stars_for
from ..shelf import STAR, first_item, stock_shelf
from .weights import NO_SPICES

# No price is higher, in stars, so that any sum of them fits its field.
_DEAREST = 5000.0


@jit
def price_pantry(view: Record, taste: Record, outlook: Record, dice: Record, shelf: Record) -> None:
    stock_shelf(view, view.hand.pantry, False, taste.without != NO_SPICES, shelf)
    if outlook.cookings_left > 1:
        _price_for_later_plates(view, taste, outlook, shelf)
    else:
        _price_for_the_menu(view, taste, outlook, shelf)
    if taste.noise > 0:
        for number in range(shelf.count):
            item = shelf.items[number]
            item.price = _whole(item.price / STAR + taste.noise * uniform(dice) ** 2)


@jit
def _whole(stars: float) -> int:
    """Never free, so that nothing is used up for no gain."""
    return 1 + int(min(max(stars, 0.0), _DEAREST) * STAR)


@jit
def _price_for_later_plates(view: Record, taste: Record, outlook: Record, shelf: Record) -> None:
    rules, critic = view.rules, view.table.critic
    point = outlook.point * taste.kept_point
    spice = taste.kept_spice * outlook.typical * (spice_factor(rules, critic) - 1)
    room, crowded_out = int(rules.fridge[cooking_number(rules, view.table)]), 0.0
    if room < shelf.ingredients:
        crowded_out = shelf.items[room].value * point * taste.fridge_pressure
    for number in range(shelf.count):
        item = shelf.items[number]
        points = max(item.value, spice * int(acts_as_spice(critic, item.token, False)))
        if shelf.wild_spices >> number & 1 or is_any_food(critic, item.token):
            points *= taste.wild_spice
        price = points * point + taste.early_menu * taste.critic * ingredient_stars(critic, item.token) * int(
            number < shelf.ingredients
        )
        if needs_fridge(critic, item.token):
            # What will not fit in the fridge is nearly free, but the lesser items are still used first.
            price = max(price - crowded_out, 0.02 * price) * int(room > 0)
        item.price = _whole(price)
    shelf.soup_price = _whole(min(outlook.point * taste.kept_soup, 20.0))


@jit
def _price_for_the_menu(view: Record, taste: Record, outlook: Record, shelf: Record) -> None:
    rules, critic = view.rules, view.table.critic
    weight, extra = taste.critic / taste.challenges, spice_factor(rules, critic) - 1
    julia = view.table.players[view.table.seat].restaurateur.kind == Restaurateur.JULIA
    for number in range(shelf.count):
        item = shelf.items[number]
        price = taste.kept_spare
        if is_ingredient(item.token):
            value = menu_value(critic, item.token)
            as_extra = value * outlook.contests.courses[food_of(item.token)].track_rate
            if joins_freely(critic, item.token):
                price += as_extra * taste.kept_course
            elif critic.kind == Critic.COW or is_any_food(critic, item.token):
                price += 0.4 * as_extra * taste.kept_course
            elif critic.kind == Critic.FRUIT_BAT and food_of(item.token) == critic.food:
                price += 0.7 * (as_extra + critic.stars) * taste.kept_course
        if acts_as_spice(critic, item.token, True):
            food, top = int(item.token) - FIRST_SPICE, 1.4 * outlook.typical
            if julia or not FIRST_SPICE <= item.token < ALLSPICE:
                food = food_of(shelf.items[0].token) if shelf.ingredients > 0 else 0
            else:
                top = max(float(outlook.pantry.foods[food].top), 0.6 * outlook.typical)
            plain = course_worth(outlook.contests.courses[food], top)
            spiced = course_worth(outlook.contests.courses[food], top * (1 + extra))
            price += (spiced - plain) * taste.kept_menu_spice
        if outlook.hearsay.slots != 0:
            pantry = scratch(PILE)
            copy_record(pantry, view.hand.pantry)
            remove(pantry, item.token)
            price += (
                outlook.rumor_stars - rumor_stars_for(view, outlook.hearsay, pantry)
            ) * taste.kept_hearsay
        item.price = _whole(price * weight)

    for food in range(FOODS):
        items = int(shelf.of_food[food])
        worth = _course_price(view, taste, outlook, shelf, food, items)
        while items != 0:
            item = shelf.items[first_item(items)]
            items &= items - 1
            next_worth = min(_course_price(view, taste, outlook, shelf, food, items), worth)
            item.course_lead, worth = _whole((worth - next_worth) * taste.kept_course * weight), next_worth
    shelf.soup_price = _whole(min(taste.kept_last_soup * rules.soup_stars / rules.soup_worth * weight, 20.0))


@jit
def _course_price(
    view: Record, taste: Record, outlook: Record, shelf: Record, food: int, items: int
) -> float:
    """What the menu's course is worth with the first of these ingredients, which a later pick may replace."""
    contest, critic = outlook.contests.courses[food], view.table.critic
    factor = 1 + taste.kept_pair * (spice_factor(view.rules, critic) - 1) * int(
        outlook.pantry.foods[food].spices > 0
    )
    served = taste.kept_full_menu * view.rules.seven_courses_stars
    later = course_worth(contest, taste.refill_value * outlook.typical * factor) + served
    worth = 0.0
    if items != 0:
        token = shelf.items[first_item(items)].token
        worth = (
            course_worth(contest, menu_value(critic, token) * factor)
            + ingredient_stars(critic, token)
            + served
        )
    return worth + min(taste.refill, 1.0) * max(later - worth, 0.0)
