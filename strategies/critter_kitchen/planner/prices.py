"""What it costs to use an item up at a cooking: the stars that it could earn later."""

from ....sim.compiling import Struct, copy_struct, jit, scratch
from ....sim.compiling.lanes import lane
from ....sim.critter_kitchen.rulebook.cooking import cooking_number
from ....sim.critter_kitchen.rulebook.effects import (
    acts_as_spice,
    fits_anything,
    is_any_food,
    menu_value,
    own_effects,
)
from ....sim.critter_kitchen.state.piles import PILE, remove
from ....sim.critter_kitchen.state.tokens import FIRST_SPICE, FOODS, food_of, includes, is_ingredient
from ....sim.dice import uniform
from ..courses import contest_of, course_worth
from ..inventory import STAR, first_item, take_inventory
from ..seen_rumors import rumor_stars_for
from .weights import NO_SPICES

# No price is higher, in stars, so that any sum of them fits its field.
_DEAREST = 5000.0


@jit
def price_pantry(view: Struct, style: Struct, outlook: Struct, dice: Struct, inventory: Struct) -> None:
    take_inventory(view, view.hand.pantry, False, style.without != NO_SPICES, inventory)
    if outlook.cookings_left > 1:
        _price_for_later_plates(view, style, outlook, inventory)
    else:
        _price_for_the_menu(view, style, outlook, inventory)
    if style.noise > 0:
        for number in range(inventory.count):
            item = inventory.items[number]
            item.price = _whole(item.price / STAR + style.noise * uniform(dice) ** 2)


@jit
def _whole(stars: float) -> int:
    """Never free, so that nothing is used up for no gain."""
    return 1 + int(min(max(stars, 0.0), _DEAREST) * STAR)


@jit
def _price_for_later_plates(view: Struct, style: Struct, outlook: Struct, inventory: Struct) -> None:
    rules, effects = view.rules, own_effects(view)
    point = outlook.point * style.kept_point
    spice = style.kept_spice * outlook.typical * (int(effects.spice_factor) - 1)
    room, crowded_out = int(rules.fridge[cooking_number(rules, view.table)]), 0.0
    if room < inventory.ingredients:
        crowded_out = inventory.items[room].value * point * style.fridge_pressure
    for number in range(inventory.count):
        item = inventory.items[number]
        points = max(item.value, spice * int(acts_as_spice(effects, item.token, False)))
        if inventory.wild_spices >> number & 1 or is_any_food(effects, item.token):
            points *= style.wild_spice
        price = points * point + style.early_menu * style.critic * int(effects.menu_stars[item.token])
        if effects.needs_fridge[item.token]:
            # What will not fit in the fridge is nearly free, but the lesser items are still used first.
            price = max(price - crowded_out, 0.02 * price) * int(room > 0)
        item.price = _whole(price)
    inventory.soup_price = _whole(min(outlook.point * style.kept_soup, 20.0))


@jit
def _price_for_the_menu(view: Struct, style: Struct, outlook: Struct, inventory: Struct) -> None:
    rules, effects = view.rules, own_effects(view)
    weight, extra = style.critic / style.challenges, int(effects.spice_factor) - 1
    for number in range(inventory.count):
        item = inventory.items[number]
        price = style.kept_spare
        if is_ingredient(item.token):
            value = menu_value(effects, item.token)
            as_extra = value * lane(outlook.contests.track_rate, food_of(item.token))
            if effects.joins_course[item.token]:
                price += as_extra * style.kept_course
            elif effects.large_course > 1 or is_any_food(effects, item.token):
                price += 0.4 * as_extra * style.kept_course
            elif includes(effects.pairing_foods, food_of(item.token)):
                price += 0.7 * (as_extra + effects.pairing_stars[food_of(item.token)]) * style.kept_course
        if acts_as_spice(effects, item.token, True):
            food, top = int(item.token) - FIRST_SPICE, 1.4 * outlook.typical
            if fits_anything(effects, item.token):
                food = food_of(inventory.items[0].token) if inventory.ingredients > 0 else 0
            else:
                top = max(lane(outlook.pantry.top, food), 0.6 * outlook.typical)
            plain = course_worth(contest_of(outlook.contests, food), top)
            spiced = course_worth(contest_of(outlook.contests, food), top * (1 + extra))
            price += (spiced - plain) * style.kept_menu_spice
        if outlook.minds_rumors:
            pantry = scratch(PILE)
            copy_struct(pantry, view.hand.pantry)
            remove(pantry, item.token)
            price += (
                outlook.rumor_stars - rumor_stars_for(view, outlook.seen_rumors, pantry)
            ) * style.kept_seen_rumors
        item.price = _whole(price * weight)

    for food in range(FOODS):
        items = int(inventory.of_food[food])
        worth = _course_price(view, style, outlook, inventory, food, items)
        while items != 0:
            item = inventory.items[first_item(items)]
            items &= items - 1
            next_worth = min(_course_price(view, style, outlook, inventory, food, items), worth)
            item.course_lead, worth = _whole((worth - next_worth) * style.kept_course * weight), next_worth
    inventory.soup_price = _whole(
        min(style.kept_last_soup * rules.soup_stars / rules.soup_worth * weight, 20.0)
    )


@jit
def _course_price(
    view: Struct, style: Struct, outlook: Struct, inventory: Struct, food: int, items: int
) -> float:
    """What the menu's course is worth with the first of these ingredients, which a later pick may replace."""
    contest, effects = contest_of(outlook.contests, food), own_effects(view)
    factor = 1 + style.kept_pair * (int(effects.spice_factor) - 1) * int(outlook.pantry.spices[food] > 0)
    served = style.kept_full_menu * view.rules.seven_courses_stars
    later = course_worth(contest, style.refill_value * outlook.typical * factor) + served
    worth = 0.0
    if items != 0:
        token = inventory.items[first_item(items)].token
        worth = (
            course_worth(contest, menu_value(effects, token) * factor)
            + int(effects.menu_stars[token])
            + served
        )
    return worth + min(style.refill, 1.0) * max(later - worth, 0.0)
