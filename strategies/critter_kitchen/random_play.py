"""The `random` strategy."""

from ...sim.compiling import Struct, copy_struct, entry, jit, scratch
from ...sim.critter_kitchen.rulebook.cooking import first_challenge, fridge_room
from ...sim.critter_kitchen.rulebook.effects import (
    acts_as_spice,
    is_any_food,
    may_pair,
    own_effects,
    spice_fits,
)
from ...sim.critter_kitchen.rulebook.holdings import is_unseen
from ...sim.critter_kitchen.rulebook.locations import count_locations
from ...sim.critter_kitchen.rulebook.menu import menu_tokens
from ...sim.critter_kitchen.rulebook.plates import add_serving, clear_plate, foods_on, plate_fault, use_tokens
from ...sim.critter_kitchen.rulebook.rounds import count_chefs
from ...sim.critter_kitchen.state.kinds import Due, Fault
from ...sim.critter_kitchen.state.piles import PILE, append
from ...sim.critter_kitchen.state.structs import MOST_SERVINGS
from ...sim.critter_kitchen.state.tokens import (
    FOODS,
    LEAVE,
    NOTHING,
    RUMOR_SLOTS,
    count_foods,
    food_of,
    includes,
    is_ingredient,
)
from ...sim.dice import roll
from .built_in import BuiltIn


@jit
def plan(view: Struct, dice: Struct, choice: Struct) -> None:
    visited = 0
    for chef in range(count_chefs(view.table, view.table.seat)):
        location = roll(dice, count_locations(view.table))
        while visited >> location & 1:
            location = roll(dice, count_locations(view.table))
        choice.plan[chef] = location
        visited |= 1 << location


@jit
def pick(view: Struct, dice: Struct, choice: Struct) -> None:
    offer = view.table.offer
    option = roll(dice, offer.count + int(view.table.may_leave))
    choice.token = int(offer.tokens[option]) if option < offer.count else LEAVE


@jit
def rumor_slot(view: Struct, dice: Struct, choice: Struct) -> None:
    choice.option = roll(dice, RUMOR_SLOTS)
    while not is_unseen(view.rules, view.table.players[view.table.seat], choice.option):
        choice.option = roll(dice, RUMOR_SLOTS)


@jit
def cook(view: Struct, dice: Struct, choice: Struct) -> None:
    """Most ingredients that fit go on a plate. One that comes out illegal is not served."""
    rules, table = view.rules, view.table
    me = table.players[table.seat]
    left = scratch(PILE)
    copy_struct(left, view.hand.pantry)
    soup, bisque = int(me.soup), int(me.bisque)
    for number in range(rules.plates_per_cooking):
        plate, required = choice.plates[number], table.required_foods[first_challenge(rules, table) + number]
        _fill(view, dice, left, required, plate, False)
        plate.bisque = roll(dice, bisque + 1)
        missing = count_foods(required & ~foods_on(plate)) - plate.bisque
        plate.soup = min(max(roll(dice, soup + 1), missing), soup)
        if plate_fault(rules, own_effects(view), required, plate) != Fault.NONE:
            clear_plate(plate)
        use_tokens(left, plate)
        soup, bisque = soup - int(plate.soup), bisque - int(plate.bisque)


@jit
def keep(view: Struct, dice: Struct, choice: Struct) -> None:
    """Fill the fridge with a random selection."""
    rules, table, pantry = view.rules, view.table, view.hand.pantry
    choice.keep.count = 0
    room = fridge_room(rules, table, table.seat, choice.keep)
    waiting = room - fridge_room(rules, table, table.seat, pantry)
    for place in range(pantry.count):
        token = pantry.tokens[place]
        kept = True
        if own_effects(view).needs_fridge[token]:
            kept = roll(dice, waiting) < room
            room, waiting = room - int(kept), waiting - 1
        if kept:
            append(choice.keep, token)


@jit
def menu(view: Struct, dice: Struct, choice: Struct) -> None:
    left = scratch(PILE)
    menu_tokens(view.table.players[view.table.seat], view.hand.pantry, left)
    _fill(view, dice, left, (1 << FOODS) - 1, choice.menu, True)


@jit
def _fill(view: Struct, dice: Struct, tokens: Struct, foods: int, plate: Struct, in_menu: bool) -> None:
    """Offer each ingredient a place, from a random start; three in four take it."""
    effects = own_effects(view)
    unused = scratch(PILE)
    copy_struct(unused, tokens)
    clear_plate(plate)
    served, large_course, large_course_size = 0, -1, 1
    ingredients = int(tokens.count)
    while ingredients > 0 and not is_ingredient(tokens.tokens[ingredients - 1]):
        ingredients -= 1
    first_garnish = 0 if effects.spice_foods | effects.pairing_foods else ingredients
    start = roll(dice, ingredients)
    for step in range(start, start + ingredients):
        place = step if step < ingredients else step - ingredients
        token = int(unused.tokens[place])
        food = roll(dice, FOODS) if is_any_food(effects, token) else food_of(token)
        if (
            not includes(foods, food)
            & (roll(dice, 4) > 0)
            & (token != NOTHING)
            & (plate.count < MOST_SERVINGS)
        ):
            continue
        if in_menu and not effects.joins_course[token]:
            if includes(served, food):
                if large_course_size == effects.large_course or (large_course >= 0 and large_course != food):
                    continue
                large_course, large_course_size = food, large_course_size + 1
            served |= 1 << food
        unused.tokens[place] = NOTHING
        add_serving(plate, token, food, NOTHING)
        _garnish(view, dice, unused, first_garnish, plate, in_menu)


@jit
def _garnish(view: Struct, dice: Struct, unused: Struct, first: int, plate: Struct, in_menu: bool) -> None:
    """Give the newest serving a spice or a pairing, at even odds for each that fits."""
    effects = own_effects(view)
    serving = plate.servings[plate.count - 1]
    if effects.shared_spices and not in_menu and plate.count > 1:
        before = plate.servings[plate.count - 2]
        if before.spice != NOTHING and food_of(before.token) == food_of(serving.token):
            serving.spice, serving.shares_spice = before.spice, True
    may_be_paired = in_menu and effects.pairing_foods != 0
    for place in range(first, unused.count):
        token = int(unused.tokens[place])
        as_spice = (serving.spice == NOTHING) & acts_as_spice(effects, token, in_menu)
        if as_spice & spice_fits(effects, token, serving.token):
            if roll(dice, 2) == 0:
                serving.spice, unused.tokens[place] = token, NOTHING
        elif may_be_paired and not as_spice and serving.pairing == NOTHING:
            if may_pair(effects, serving.token, token) and roll(dice, 2) == 0:
                serving.pairing, unused.tokens[place] = token, NOTHING


@entry
def decide_at_random(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    due = view.table.due
    if due == Due.PICK:
        pick(view, dice, choice)
    elif due == Due.PLAN:
        plan(view, dice, choice)
    elif due == Due.COOK:
        cook(view, dice, choice)
    elif due == Due.KEEP:
        keep(view, dice, choice)
    elif due == Due.MENU:
        menu(view, dice, choice)
    elif due == Due.RUMOR_SLOT:
        rumor_slot(view, dice, choice)
    else:
        choice.option = roll(dice, view.rules.restaurateurs_dealt if due == Due.RESTAURATEUR else 2)


class Random(BuiltIn):
    """Makes any legal choice, by the dice."""

    name = "random"
    _decide = decide_at_random
