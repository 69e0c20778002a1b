"""The critic's menu: whether it may be served, and the meal that it makes."""

from ...compiling import Struct, clear_struct, copy_struct, jit, scratch
from ..state.kinds import Fault
from ..state.piles import PILE, append, put
from ..state.structs import MOST_SERVINGS
from ..state.tokens import FOODS, NOTHING, RUMOR_SLOTS, food_of, is_rumor, printed_value
from .effects import may_pair, menu_value
from .holdings import count_rumor_tokens, soup_value
from .plates import serving_fault, use_tokens


@jit
def menu_tokens(player: Struct, pantry: Struct, tokens: Struct) -> None:
    """Gather all that a player could put in a menu: the pantry, and rumor tokens in case they spice."""
    copy_struct(tokens, pantry)
    for slot in range(RUMOR_SLOTS):
        if player.rumor_tokens[slot] != NOTHING:
            put(tokens, player.rumor_tokens[slot])


@jit
def menu_fault(effects: Struct, player: Struct, pantry: Struct, menu: Struct) -> Fault:
    if not 0 <= menu.count <= MOST_SERVINGS:
        return Fault.TOO_MANY_SERVINGS
    if menu.soup != 0 or menu.bisque != 0:
        return Fault.SOUP_IN_MENU
    for place in range(menu.count):
        serving = menu.servings[place]
        fault = serving_fault(effects, serving, True)
        if fault != Fault.NONE:
            return fault
        if serving.shares_spice:
            return Fault.SHARED_SPICE
        if serving.pairing != NOTHING and not may_pair(effects, serving.token, serving.pairing):
            return Fault.WRONG_PAIRING
    if _is_crowded(effects, menu):
        return Fault.CROWDED_COURSE
    tokens = scratch(PILE)
    menu_tokens(player, pantry, tokens)
    return Fault.NONE if use_tokens(tokens, menu) else Fault.NOT_HELD


@jit
def _is_crowded(effects: Struct, menu: Struct) -> bool:
    large_courses = 0
    for food in range(FOODS):
        ingredients = 0
        for place in range(menu.count):
            serving = menu.servings[place]
            ingredients += int(serving.food == food and not effects.joins_course[serving.token])
        if ingredients > effects.large_course:
            return True
        large_courses += int(ingredients > 1)
    return large_courses > 1


@jit
def lay_out_meal(
    rules: Struct, effects: Struct, player: Struct, pantry: Struct, menu: Struct, meal: Struct
) -> None:
    """Work out from a legal menu all that the final scoring asks about."""
    for food in range(FOODS):
        clear_struct(meal.courses[food])
    meal.courses_served = meal.card_stars = meal.served.count = 0
    meal.soup = soup_value(rules, player.soup, player.bisque)
    meal.rumor_tokens = count_rumor_tokens(player)
    for place in range(menu.count):
        serving = menu.servings[place]
        course = meal.courses[serving.food]
        meal.courses_served += int(course.ingredients == 0)
        course.spiced += int(serving.spice != NOTHING)
        _serve(effects, meal, course, serving.token, 1 if serving.spice == NOTHING else effects.spice_factor)
        if serving.pairing != NOTHING:
            meal.card_stars += effects.pairing_stars[food_of(serving.pairing)]
            _serve(effects, meal, course, serving.pairing, 1)
    leftovers = meal.leftovers
    menu_tokens(player, pantry, leftovers)
    use_tokens(leftovers, menu)
    while leftovers.count > 0 and is_rumor(leftovers.tokens[leftovers.count - 1]):
        leftovers.count -= 1


@jit
def _serve(effects: Struct, meal: Struct, course: Struct, token: int, factor: int) -> None:
    add_to_course(effects, course, token, factor)
    meal.card_stars += effects.menu_stars[token]
    append(meal.served, token)


@jit
def add_to_course(effects: Struct, course: Struct, token: int, factor: int) -> None:
    value = menu_value(effects, token)
    course.quality += value * factor
    course.top = max(int(course.top), value)
    course.top_printed = max(int(course.top_printed), printed_value(token))
    course.ingredients += 1
