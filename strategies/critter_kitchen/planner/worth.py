"""What one more item is worth to a player, in stars."""

from ....sim.compiling import Record, copy_record, jit, scratch
from ....sim.critter_kitchen.holdings import soup_value
from ....sim.critter_kitchen.kinds import Critic, Restaurateur, Rumor, ZousChef
from ....sim.critter_kitchen.menu import joins_freely
from ....sim.critter_kitchen.piles import PILE, put
from ....sim.critter_kitchen.scoring import ingredient_stars
from ....sim.critter_kitchen.tokens import (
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
)
from ....sim.critter_kitchen.values import is_any_food, menu_value, plate_value, spice_factor
from ..courses import chance, course_worth
from ..hearsay import rumor_stars_for
from .outlook import expected_stars
from .weights import NO_RUMORS, NO_SPICES, NO_ZOUS_CHEFS


@jit
def is_forbidden(taste: Record, token: int) -> bool:
    if taste.without == NO_SPICES:
        return is_spice(token)
    if taste.without == NO_RUMORS:
        return is_rumor(token)
    return taste.without == NO_ZOUS_CHEFS and token == ZOUS_CHEF


@jit
def item_worth(view: Record, taste: Record, outlook: Record, token: int) -> float:
    if token == SOUP:
        return soup_worth(view, taste, outlook, view.rules.soup_worth)
    if token == BISQUE:
        return soup_worth(view, taste, outlook, view.rules.bisque_worth) * taste.bisque
    if token == ZOUS_CHEF:
        return _zous_chef_worth(view, taste, outlook)
    if token >= FIRST_RUMOR:
        return _rumor_worth(view, taste, outlook)

    if is_ingredient(token):
        worth = _ingredient_worth(view, taste, outlook, token)
    elif token == ALLSPICE or view.table.players[view.table.seat].restaurateur.kind == Restaurateur.JULIA:
        worth = _wild_spice_worth(view, taste, outlook)
    else:
        worth = _spice_worth(view, taste, outlook, token - FIRST_SPICE) * taste.spice
    if outlook.hearsay.slots != 0:
        pantry = scratch(PILE)
        copy_record(pantry, view.hand.pantry)
        put(pantry, token)
        # An item that would spoil a rumor can be left out of the menu.
        added = max(rumor_stars_for(view, outlook.hearsay, pantry) - outlook.rumor_stars, -0.5 * worth)
        worth += added * taste.hearsay * _menu_weight(taste, outlook)
    return worth


@jit
def face_worth(view: Record, taste: Record, outlook: Record, token: int) -> float:
    """What a token is worth to a player about whom nothing is known."""
    if is_ingredient(token):
        wanted = includes(outlook.required[0] | outlook.required[1] | outlook.required[2], food_of(token))
        points = menu_value(view.table.critic, token) * (1 + taste.face_wanted * int(wanted))
    elif is_spice(token):
        points = _spice_points(
            view, outlook.typical * (taste.face_allspice if token == ALLSPICE else taste.face_spice)
        )
    else:
        points = outlook.typical * taste.face_rumor
    return points * outlook.point


@jit
def soup_worth(view: Record, taste: Record, outlook: Record, points: int) -> float:
    if outlook.cookings_left > 0:
        return points * outlook.point * taste.soup * taste.challenges
    table, lead = view.table, soup_lead(view)
    doubt = 1 + 2 * outlook.rounds_to_menu * view.rules.soup_worth
    gained = chance(lead + points + 0.5, doubt) - chance(lead + 0.5, doubt)
    return view.rules.soup_stars * gained * taste.last_soup + 0.01 * points / table.seats


@jit
def soup_lead(view: Record) -> int:
    table, mine, theirs = view.table, 0, 0
    for seat in range(table.seats):
        soup = soup_value(view.rules, table.players[seat].soup, table.players[seat].bisque)
        mine, theirs = (soup, theirs) if seat == table.seat else (mine, max(theirs, soup))
    return mine - theirs


@jit
def _menu_weight(taste: Record, outlook: Record) -> float:
    if outlook.cookings_left == 0:
        return 1.0
    return (taste.late_menu if outlook.cookings_left == 1 else taste.early_menu) * taste.critic


@jit
def _plate_worth(view: Record, taste: Record, outlook: Record, food: int, points: float) -> float:
    if outlook.cookings_left == 0:
        return points * outlook.point * taste.late_point
    gain = 0.0
    for plate in range(outlook.plates_seen):
        if includes(outlook.required[plate], food):
            stars = (
                expected_stars(view, outlook.quality[plate] + points, outlook.doubt) - outlook.stars[plate]
            )
            gain = max(
                gain, stars * taste.plate + taste.missing_type * int(outlook.pantry.foods[food].top == 0)
            )
    gain = max(gain, points * outlook.point * taste.unseen_plate * outlook.plates_unseen)
    return (gain + points * outlook.point * taste.any_point) * taste.challenges


@jit
def _course_gain(view: Record, outlook: Record, food: int, points: float) -> float:
    """What this many more points of quality add to a course."""
    holding = outlook.pantry.foods[food]
    quality = max(holding.top, holding.joined) + _spice_points(view, holding.top) * int(holding.spices > 0)
    contest = outlook.contests.courses[food]
    return course_worth(contest, quality + points) - course_worth(contest, float(quality))


@jit
def _spice_points(view: Record, value: float) -> float:
    return value * (spice_factor(view.rules, view.table.critic) - 1.0)


@jit
def _ingredient_worth(view: Record, taste: Record, outlook: Record, token: int) -> float:
    critic, worth = view.table.critic, 0.0
    foods = range(FOODS) if is_any_food(critic, token) else range(food_of(token), food_of(token) + 1)
    for food in foods:
        worth = max(worth, _worth_as(view, taste, outlook, token, food))
    if food_of(token) == critic.food and critic.kind == Critic.SAINT_BERNARD:
        worth = max(worth, _wild_spice_worth(view, taste, outlook))
    if food_of(token) == critic.food and critic.kind == Critic.FRUIT_BAT:
        for food in range(FOODS):
            if outlook.pantry.foods[food].top == menu_value(critic, token):
                paired = critic.stars + _course_gain(view, outlook, food, float(menu_value(critic, token)))
                worth = max(worth, paired * _menu_weight(taste, outlook))
    return worth


@jit
def _worth_as(view: Record, taste: Record, outlook: Record, token: int, food: int) -> float:
    critic, restaurateur = view.table.critic, view.table.players[view.table.seat].restaurateur
    holding, value = outlook.pantry.foods[food], menu_value(critic, token)
    new_top = max(value - int(holding.top), 0)
    spiced = _spice_points(view, float(new_top)) * int(holding.spices > 0)

    added = float(new_top)
    if joins_freely(critic, token):
        added = float(value)
    elif critic.kind == Critic.COW and critic.amount > 1:
        added = max(added, 0.7 * value * int(holding.second > 0), 0.4 * value)
    menu = _course_gain(view, outlook, food, added + spiced)
    if holding.top == 0:
        menu += outlook.full_menu
    if holding.top < critic.value:
        menu += ingredient_stars(critic, token)
    points = plate_value(critic, restaurateur, token) + spiced
    if outlook.cookings_left == 1:
        points -= taste.reserve * (new_top + spiced)
    return _plate_worth(view, taste, outlook, food, points) + menu * _menu_weight(taste, outlook)


@jit
def _spice_worth(view: Record, taste: Record, outlook: Record, food: int) -> float:
    holding, restaurateur = outlook.pantry.foods[food], view.table.players[view.table.seat].restaurateur
    hoped = taste.spice_hope * outlook.typical * min(outlook.rounds_to_menu / 2, 1.0) / (1 + holding.spices)
    target = max(float(holding.second if holding.spices > 0 else holding.top), hoped)
    menu = _course_gain(view, outlook, food, _spice_points(view, target)) * int(holding.spices == 0)
    if restaurateur.kind == Restaurateur.HERON and holding.spices == 0:
        target = max(target, float(holding.plate_points))
    points = _spice_points(view, target)
    if outlook.cookings_left == 1 and holding.spices == 0:
        points *= 1 - taste.reserve
    return _plate_worth(view, taste, outlook, food, points) + menu * _menu_weight(taste, outlook)


@jit
def _wild_spice_worth(view: Record, taste: Record, outlook: Record) -> float:
    """It goes on the best ingredient that has no spice of its own."""
    best_food, best_top = 0, -1
    for food in range(FOODS):
        holding = outlook.pantry.foods[food]
        if holding.spices == 0 and holding.top > best_top:
            best_food, best_top = food, int(holding.top)
    return _spice_worth(view, taste, outlook, best_food) * taste.wild_spice


@jit
def _rumor_worth(view: Record, taste: Record, outlook: Record) -> float:
    worth = (taste.rumor if outlook.cookings_left > 0 else taste.late_rumor) * taste.rumors
    for rumor in view.hand.rumors:
        if rumor.kind == Rumor.SUPER_CHATTY:
            worth += rumor.stars
    if view.table.critic.kind == Critic.JERBOA:
        worth += _spice_points(view, 1.3 * outlook.typical) / view.rules.quality_step + 0.2
    return worth


@jit
def _zous_chef_worth(view: Record, taste: Record, outlook: Record) -> float:
    card = view.table.zous_on_offer
    worth = taste.zous_chef + taste.zous_room * min(int(card.carries), 4)
    return worth + 0.5 * card.stars + taste.zous_goods * extra_goods(card) * outlook.typical * outlook.point


@jit
def extra_goods(card: Record) -> float:
    """Roughly how many more typical ingredients a zous-chef's ability is worth."""
    if card.kind == ZousChef.GINGER or card.kind == ZousChef.MANDY:
        return float(card.amount)
    if card.kind == ZousChef.SNOOZE or card.kind == ZousChef.GEOFFREY:
        return 0.8 * card.amount
    if card.kind == ZousChef.OTTO or card.kind == ZousChef.PENNY:
        return 0.35 * card.amount
    if card.kind == ZousChef.NEWTON or card.kind == ZousChef.CHRISSY:
        return 0.12 * card.amount
    return 0.35 if card.kind == ZousChef.LILY or card.kind == ZousChef.MING else 0.0
