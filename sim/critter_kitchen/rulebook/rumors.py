"""What each rumor pays for a meal."""

from ...compiling import Struct, call_address, jit, scratch
from ..state.kinds import Rumor
from ..state.structs import RUMOR_CALL
from ..state.tokens import FOODS, food_of, includes, is_ingredient
from .effects import menu_value

#: The tally of a meal that takes no part in a rumor's contest, or of a rumor that has none.
NO_CONTEST = -1


@jit
def rumor_outcome(rumor: Struct, effects: Struct, meal: Struct) -> tuple[int, int]:
    """The stars that a meal earns by itself, and its tally in the contest for the rumor's bonus."""
    kind, stars = rumor.kind, int(rumor.stars)
    named = meal.courses[rumor.food]
    all_courses = meal.courses_served == FOODS

    if kind == Rumor.SPICE_LOVER:
        return 0, _spiced_ingredients(meal)
    if kind == Rumor.SUPER_CHATTY:
        return stars * int(meal.rumor_tokens), NO_CONTEST
    if kind == Rumor.TO_GO:
        leftovers = int(meal.leftovers.count)
        return stars * (leftovers // int(rumor.amount)), leftovers
    if kind == Rumor.VARIED_SERVINGS:
        values = _different_values(effects, meal.served)
        return stars * values, values
    if kind == Rumor.VARIED_LEFTOVERS:
        values = _different_values(effects, meal.leftovers)
        return stars * values, values
    if kind == Rumor.WINE_CELLAR:
        return stars * _ingredients_of(meal.leftovers, rumor.food), NO_CONTEST
    if kind == Rumor.SIMPLE_PALATE:
        return 0, _most_of_one_value(effects, meal.served)
    if kind == Rumor.UNSOPHISTICATED:
        courses = _plain_courses(meal)
        return stars * courses, courses

    if meal.courses_served == 0:
        return 0, NO_CONTEST
    first, last = _first_and_last_course(meal)
    if kind == Rumor.ODD_TASTES:
        return (stars if _tops_are_odd(meal) else 0), NO_CONTEST
    if kind == Rumor.PICKY:
        return (stars * _lowest_value(effects, meal) if all_courses else 0), NO_CONTEST
    if kind == Rumor.EXTREMELY_PAMPERED:
        return (stars if all_courses and _lowest_printed_top(meal) >= rumor.value else 0), NO_CONTEST
    if kind == Rumor.HIBERNATOR:
        return (stars if meal.courses[last].quality == _best_quality(meal) else 0), NO_CONTEST
    if kind == Rumor.MERCURIAL:
        return stars * (_highest_top(meal) - _lowest_value(effects, meal)), NO_CONTEST
    if kind == Rumor.NOCTURNAL:
        return (stars if _tops_never_fall(meal) else 0), NO_CONTEST
    if kind == Rumor.TENDER:
        tops = meal.courses[first].top + meal.courses[last].top
        return (stars if first != last and tops == rumor.value else 0), NO_CONTEST

    if named.ingredients == 0:
        return 0, NO_CONTEST
    if kind == Rumor.SHORTSIGHTED:
        return stars * max(int(named.top - rumor.amount), 0), NO_CONTEST
    if kind == Rumor.BIG_CHEESE:
        return (stars if named.top >= meal.courses_served else 0), NO_CONTEST
    if kind == Rumor.BIG_DIPPER:
        return (stars if meal.soup >= named.top else 0), NO_CONTEST
    if kind == Rumor.PSYCHEDELIC_FLAVOR:
        return (stars if named.quality == _best_quality(meal) else 0), NO_CONTEST
    if kind == Rumor.SOMMELIER:
        return stars * _courses_with_top(meal, rumor.foods, named.top), NO_CONTEST
    if kind == Rumor.SUBTLE_FLAVORS:
        return 0, _ingredients_worth(effects, meal.served, named.top, meal.served.count)
    return 0, NO_CONTEST


@jit
def python_rumor_stars(
    rules: Struct, rumor: Struct, effects: Struct, ending: Struct, seat: int
) -> tuple[int, bool]:
    """What a rumor written in Python pays a seat, and whether its function gave an answer."""
    call = scratch(RUMOR_CALL)
    call.seat, call.stars = seat, 0
    answered = call_address(rules.python_rumors, (rumor, effects, ending, call))
    return int(call.stars), answered


@jit
def track_factor(rumor: Struct, food: int) -> int:
    """How many times over a Fanatic adds this course to the quality track, beyond the usual once."""
    return int(rumor.factor) - 1 if rumor.kind == Rumor.FANATIC and rumor.food == food else 0


@jit
def _first_and_last_course(meal: Struct) -> tuple[int, int]:
    first, last = 0, FOODS - 1
    while meal.courses[first].ingredients == 0:
        first += 1
    while meal.courses[last].ingredients == 0:
        last -= 1
    return first, last


@jit
def _spiced_ingredients(meal: Struct) -> int:
    count = 0
    for course in meal.courses:
        count += int(course.spiced)
    return count


@jit
def _plain_courses(meal: Struct) -> int:
    count = 0
    for course in meal.courses:
        count += int(course.ingredients == 1 and course.spiced == 0)
    return count


@jit
def _courses_with_top(meal: Struct, foods: int, top: int) -> int:
    count = 0
    for food in range(FOODS):
        count += int(includes(foods, food) and meal.courses[food].top == top)
    return count


@jit
def _best_quality(meal: Struct) -> int:
    best = 0
    for course in meal.courses:
        best = max(best, int(course.quality))
    return best


@jit
def _highest_top(meal: Struct) -> int:
    highest = 0
    for course in meal.courses:
        highest = max(highest, int(course.top))
    return highest


@jit
def _lowest_printed_top(meal: Struct) -> int:
    lowest = int(meal.courses[0].top_printed)
    for course in meal.courses:
        lowest = min(lowest, int(course.top_printed))
    return lowest


@jit
def _lowest_value(effects: Struct, meal: Struct) -> int:
    lowest = menu_value(effects, meal.served.tokens[0])
    for place in range(meal.served.count):
        lowest = min(lowest, menu_value(effects, meal.served.tokens[place]))
    return lowest


@jit
def _tops_are_odd(meal: Struct) -> bool:
    for course in meal.courses:
        if course.ingredients > 0 and course.top % 2 == 0:
            return False
    return True


@jit
def _tops_never_fall(meal: Struct) -> bool:
    top = 0
    for course in meal.courses:
        if course.ingredients > 0:
            if course.top < top:
                return False
            top = int(course.top)
    return True


@jit
def _ingredients_of(pile: Struct, food: int) -> int:
    count = 0
    for place in range(pile.count):
        count += int(food_of(pile.tokens[place]) == food)
    return count


@jit
def _ingredients_worth(effects: Struct, pile: Struct, value: int, among_first: int) -> int:
    count = 0
    for place in range(among_first):
        token = pile.tokens[place]
        count += int(is_ingredient(token) and menu_value(effects, token) == value)
    return count


@jit
def _different_values(effects: Struct, pile: Struct) -> int:
    count = 0
    for place in range(pile.count):
        token = pile.tokens[place]
        if is_ingredient(token):
            count += int(_ingredients_worth(effects, pile, menu_value(effects, token), place) == 0)
    return count


@jit
def _most_of_one_value(effects: Struct, pile: Struct) -> int:
    most = 0
    for place in range(pile.count):
        most = max(
            most, _ingredients_worth(effects, pile, menu_value(effects, pile.tokens[place]), place + 1)
        )
    return most
