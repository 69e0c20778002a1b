"""What one more item is worth to a player, in stars."""

from ....sim.compiling import Struct, copy_struct, jit, scratch
from ....sim.critter_kitchen.rulebook.effects import (
    fits_anything,
    is_any_food,
    menu_value,
    own_effects,
    plate_value,
)
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.locations import SOUP_TRUCK, midnight_merchant
from ....sim.critter_kitchen.state.kinds import Rumor
from ....sim.critter_kitchen.state.piles import PILE, put
from ....sim.critter_kitchen.state.tokens import (
    ALLSPICE,
    BISQUE,
    FIRST_RUMOR,
    FIRST_SPICE,
    FOODS,
    SOUP,
    ZOUS_CHEF,
    food_of,
    includes,
    is_ingredient,
    is_rumor,
    is_spice,
    printed_value,
)
from ..courses import chance, course_worth
from .card_worth import zous_chef_gains
from .outlook import expected_stars, rumor_hopes
from .weights import NO_MERCHANT, NO_RUMORS, NO_SPICES, NO_TRUCK, NO_ZOUS_CHEFS


@jit
def is_forbidden(style: Struct, token: int) -> bool:
    if style.without == NO_SPICES:
        return is_spice(token)
    if style.without == NO_RUMORS:
        return is_rumor(token)
    return style.without == NO_ZOUS_CHEFS and token == ZOUS_CHEF


@jit
def is_closed(table: Struct, style: Struct, location: int) -> bool:
    if style.without == NO_MERCHANT:
        return location == midnight_merchant(table)
    return style.without == NO_TRUCK and location == SOUP_TRUCK


@jit
def item_worth(view: Struct, style: Struct, outlook: Struct, token: int) -> float:
    if token == SOUP:
        return soup_worth(view, style, outlook, view.rules.soup_worth)
    if token == BISQUE:
        return soup_worth(view, style, outlook, view.rules.bisque_worth) * style.bisque
    if token == ZOUS_CHEF:
        return _zous_chef_worth(view, style, outlook)
    if token >= FIRST_RUMOR:
        return _rumor_worth(view, style, outlook)

    if is_ingredient(token):
        worth = _ingredient_worth(view, style, outlook, token)
    elif fits_anything(own_effects(view), token):
        worth = _wild_spice_worth(view, style, outlook)
    else:
        worth = _spice_worth(view, style, outlook, token - FIRST_SPICE) * style.spice
    if outlook.minds_rumors:
        pantry = scratch(PILE)
        copy_struct(pantry, view.hand.pantry)
        put(pantry, token)
        # An item that would spoil a rumor can be left out of the menu.
        added = max(rumor_hopes(view, outlook, pantry) - outlook.rumor_stars, -0.5 * worth)
        worth += added * style.seen_rumors * _menu_weight(style, outlook)
    return worth


@jit
def face_worth(view: Struct, style: Struct, outlook: Struct, token: int) -> float:
    """What a token is worth to a player about whom nothing is known."""
    if is_ingredient(token):
        wanted = includes(outlook.required[0] | outlook.required[1] | outlook.required[2], food_of(token))
        points = menu_value(own_effects(view), token) * (1 + style.face_wanted * int(wanted))
    elif is_spice(token):
        points = _spice_points(
            view, outlook.typical * (style.face_allspice if token == ALLSPICE else style.face_spice)
        )
    else:
        points = outlook.typical * style.face_rumor
    return points * outlook.point


@jit
def soup_worth(view: Struct, style: Struct, outlook: Struct, points: int) -> float:
    if outlook.cookings_left > 0:
        return points * outlook.point * style.soup * style.challenges
    table, lead = view.table, soup_lead(view)
    doubt = 1 + 2 * outlook.rounds_to_menu * view.rules.soup_worth
    gained = chance(lead + points + 0.5, doubt) - chance(lead + 0.5, doubt)
    return view.rules.soup_stars * gained * style.last_soup + 0.01 * points / table.seats


@jit
def consolation_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    return soup_worth(view, style, outlook, view.rules.consolation_soup * view.rules.soup_worth)


@jit
def draw_worth(outlook: Struct) -> float:
    """A token from the bag, which may well be of no use."""
    return float(outlook.typical * outlook.point * 0.7)


@jit
def soup_lead(view: Struct) -> int:
    table, mine, theirs = view.table, 0, 0
    for seat in range(table.seats):
        soup = soup_value(view.rules, table.players[seat].soup, table.players[seat].bisque)
        mine, theirs = (soup, theirs) if seat == table.seat else (mine, max(theirs, soup))
    return mine - theirs


@jit
def _menu_weight(style: Struct, outlook: Struct) -> float:
    if outlook.cookings_left == 0:
        return 1.0
    return (style.late_menu if outlook.cookings_left == 1 else style.early_menu) * style.critic


@jit
def _plate_worth(view: Struct, style: Struct, outlook: Struct, food: int, points: float) -> float:
    if outlook.cookings_left == 0:
        return points * outlook.point * style.late_point
    gain = 0.0
    for plate in range(outlook.plates_seen):
        if includes(outlook.required[plate], food):
            richer = expected_stars(view, outlook.plates.quality[plate] + points, outlook.doubt)
            stars = richer - outlook.plates.stars[plate]
            gain = max(
                gain, stars * style.plate + style.missing_type * int(outlook.pantry.foods[food].top == 0)
            )
    gain = max(gain, points * outlook.point * style.unseen_plate * outlook.plates_unseen)
    return (gain + points * outlook.point * style.any_point) * style.challenges


@jit
def _course_gain(view: Struct, outlook: Struct, food: int, points: float) -> float:
    """What this many more points of quality add to a course."""
    holding = outlook.pantry.foods[food]
    quality = max(holding.top, holding.joined) + _spice_points(view, holding.top) * int(holding.spices > 0)
    contest = outlook.contests.courses[food]
    return course_worth(contest, quality + points) - course_worth(contest, float(quality))


@jit
def _spice_points(view: Struct, value: float) -> float:
    return value * (int(own_effects(view).spice_factor) - 1.0)


@jit
def _ingredient_worth(view: Struct, style: Struct, outlook: Struct, token: int) -> float:
    effects, worth = own_effects(view), 0.0
    foods = range(FOODS) if is_any_food(effects, token) else range(food_of(token), food_of(token) + 1)
    for food in foods:
        worth = max(worth, _worth_as(view, style, outlook, token, food))
    if includes(effects.spice_foods, food_of(token)):
        worth = max(worth, _wild_spice_worth(view, style, outlook))
    if includes(effects.pairing_foods, food_of(token)):
        stars, value = effects.pairing_stars[food_of(token)], menu_value(effects, token)
        for food in range(FOODS):
            if outlook.pantry.foods[food].top == value:
                paired = stars + _course_gain(view, outlook, food, float(value))
                worth = max(worth, paired * _menu_weight(style, outlook))
    return worth


@jit
def _worth_as(view: Struct, style: Struct, outlook: Struct, token: int, food: int) -> float:
    effects = own_effects(view)
    holding, value = outlook.pantry.foods[food], menu_value(effects, token)
    new_top = max(value - int(holding.top), 0)
    spiced = _spice_points(view, float(new_top)) * int(holding.spices > 0)

    added = float(new_top)
    if effects.joins_course[token]:
        added = float(value)
    elif effects.large_course > 1:
        added = max(added, 0.7 * value * int(holding.second > 0), 0.4 * value)
    menu = _course_gain(view, outlook, food, added + spiced)
    if holding.top == 0:
        menu += outlook.full_menu
    replaced = 0 if effects.joins_course[token] else int(holding.stars)
    menu += max(int(effects.menu_stars[token]) - replaced, 0)
    # After the last cooking no plate is left to gain from what the cards add to a value.
    points = (plate_value(effects, token) if outlook.cookings_left > 0 else printed_value(token)) + spiced
    if outlook.cookings_left == 1:
        points -= style.reserve * (new_top + spiced)
    return _plate_worth(view, style, outlook, food, points) + menu * _menu_weight(style, outlook)


@jit
def _spice_worth(view: Struct, style: Struct, outlook: Struct, food: int) -> float:
    holding = outlook.pantry.foods[food]
    hoped = style.spice_hope * outlook.typical * min(outlook.rounds_to_menu / 2, 1.0) / (1 + holding.spices)
    target = max(float(holding.second if holding.spices > 0 else holding.top), hoped)
    menu = _course_gain(view, outlook, food, _spice_points(view, target)) * int(holding.spices == 0)
    if own_effects(view).shared_spices and holding.spices == 0:
        target = max(target, float(holding.plate_points))
    points = _spice_points(view, target)
    if outlook.cookings_left == 1 and holding.spices == 0:
        points *= 1 - style.reserve
    return _plate_worth(view, style, outlook, food, points) + menu * _menu_weight(style, outlook)


@jit
def _wild_spice_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    """It goes on the best ingredient that has no spice of its own."""
    best_food, best_top = 0, -1
    for food in range(FOODS):
        holding = outlook.pantry.foods[food]
        if holding.spices == 0 and holding.top > best_top:
            best_food, best_top = food, int(holding.top)
    return _spice_worth(view, style, outlook, best_food) * style.wild_spice


@jit
def _rumor_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    worth = (style.rumor if outlook.cookings_left > 0 else style.late_rumor) * style.rumors
    for rumor in view.hand.rumors:
        if rumor.kind == Rumor.SUPER_CHATTY:
            worth += rumor.stars
    if own_effects(view).rumor_spices:
        worth += _spice_points(view, 1.3 * outlook.typical) / view.rules.quality_step + 0.2
    return worth


@jit
def _zous_chef_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    card = view.table.zous_on_offer
    worth = style.zous_chef + style.zous_room * min(int(card.carries), 4)
    stars, goods = zous_chef_gains(view.rules, card)
    return worth + stars + style.zous_goods * goods * outlook.typical * outlook.point
