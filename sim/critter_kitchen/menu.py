"""The critic's menu: whether it may be served, and the meal that it makes."""

from ..compiling import Record, clear_record, copy_record, jit, scratch
from .holdings import count_rumor_tokens, soup_value
from .kinds import Critic, Fault
from .piles import PILE, append, put
from .plates import use_tokens
from .state import MOST_SERVINGS
from .tokens import FOODS, NOTHING, RUMOR_SLOTS, food_of, is_ingredient, is_rumor, printed_value
from .values import menu_value, serving_fault, spice_factor


@jit
def menu_tokens(player: Record, pantry: Record, tokens: Record) -> None:
    """Gather all that a player could put in a menu: the pantry, and rumor tokens for the Jerboa."""
    copy_record(tokens, pantry)
    for slot in range(RUMOR_SLOTS):
        if player.rumor_tokens[slot] != NOTHING:
            put(tokens, player.rumor_tokens[slot])


@jit
def menu_fault(critic: Record, player: Record, pantry: Record, menu: Record) -> Fault:
    if not 0 <= menu.count <= MOST_SERVINGS:
        return Fault.TOO_MANY_SERVINGS
    if menu.soup != 0 or menu.bisque != 0:
        return Fault.SOUP_IN_MENU
    for place in range(menu.count):
        serving = menu.servings[place]
        fault = serving_fault(critic, player.restaurateur, serving, True)
        if fault != Fault.NONE:
            return fault
        if serving.shares_spice:
            return Fault.SHARED_SPICE
        if serving.pairing != NOTHING and not may_pair(critic, serving.token, serving.pairing):
            return Fault.WRONG_PAIRING
    if _is_crowded(critic, menu):
        return Fault.CROWDED_COURSE
    tokens = scratch(PILE)
    menu_tokens(player, pantry, tokens)
    return Fault.NONE if use_tokens(tokens, menu) else Fault.NOT_HELD


@jit
def may_pair(critic: Record, token: int, wine: int) -> bool:
    """The Fruit Bat lets a course add one wine equal to its top."""
    if critic.kind != Critic.FRUIT_BAT or not is_ingredient(wine):
        return False
    return food_of(wine) == critic.food and printed_value(wine) == printed_value(token)


@jit
def joins_freely(critic: Record, token: int) -> bool:
    """Whether any number of these may join their course: cheese for the Mouse, 2s for the Raccoon."""
    if critic.kind == Critic.MOUSE:
        return food_of(token) == critic.food
    return critic.kind == Critic.RACCOON and printed_value(token) == critic.value


@jit
def large_course_room(critic: Record) -> int:
    """How many ingredients one course of the menu may hold. The others hold one."""
    return int(critic.amount) if critic.kind == Critic.COW else 1


@jit
def _is_crowded(critic: Record, menu: Record) -> bool:
    large_courses = 0
    for food in range(FOODS):
        ingredients = 0
        for place in range(menu.count):
            serving = menu.servings[place]
            ingredients += int(serving.food == food and not joins_freely(critic, serving.token))
        if ingredients > large_course_room(critic):
            return True
        large_courses += int(ingredients > 1)
    return large_courses > 1


@jit
def lay_out_meal(
    rules: Record, critic: Record, player: Record, pantry: Record, menu: Record, meal: Record
) -> None:
    """Work out from a legal menu all that the final scoring asks about."""
    for food in range(FOODS):
        clear_record(meal.courses[food])
    meal.courses_served = meal.pairings = meal.served.count = 0
    meal.soup = soup_value(rules, player.soup, player.bisque)
    meal.rumor_tokens = count_rumor_tokens(player)
    for place in range(menu.count):
        serving = menu.servings[place]
        course = meal.courses[serving.food]
        meal.courses_served += int(course.ingredients == 0)
        course.spiced += int(serving.spice != NOTHING)
        _serve(
            critic,
            meal,
            course,
            serving.token,
            1 if serving.spice == NOTHING else spice_factor(rules, critic),
        )
        if serving.pairing != NOTHING:
            meal.pairings += 1
            _serve(critic, meal, course, serving.pairing, 1)
    leftovers = meal.leftovers
    menu_tokens(player, pantry, leftovers)
    use_tokens(leftovers, menu)
    while leftovers.count > 0 and is_rumor(leftovers.tokens[leftovers.count - 1]):
        leftovers.count -= 1


@jit
def _serve(critic: Record, meal: Record, course: Record, token: int, factor: int) -> None:
    value = menu_value(critic, token)
    course.quality += value * factor
    course.top = max(int(course.top), value)
    course.top_printed = max(int(course.top_printed), printed_value(token))
    course.ingredients += 1
    append(meal.served, token)
