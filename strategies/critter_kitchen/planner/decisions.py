"""The planner's decisions."""

import numpy as np

from ....sim.compiling import Record, entry, jit, scratch, viewed_as
from ....sim.critter_kitchen.kinds import (
    CONSOLATION_BAG,
    CONSOLATION_SOUP,
    Due,
    Restaurateur,
    ZousChef,
)
from ....sim.critter_kitchen.tokens import LEAVE, SOUP
from ....sim.critter_kitchen.zous_chefs import is_lowest_ingredient, is_working
from ....sim.dice import uniform
from ..fridge import keep_the_dearest
from ..menus import best_menu
from ..plating import best_plates
from ..random_play import rumor_slot
from ..shelf import SHELF
from .outlook import OUTLOOK, look_ahead
from .prices import price_pantry
from .routes import plan
from .weights import NO_SPICES, TASTE
from .worth import is_forbidden, item_worth, soup_worth

_TIE_BREAK = 1e-6


@entry
def decide_with_foresight(view: Record, parameters: Record, dice: Record, choice: Record) -> None:
    taste, due = viewed_as(parameters, TASTE), view.table.due
    if due == Due.MENU:
        best_menu(view, taste.without != NO_SPICES, taste.effort, choice.menu)
    elif due == Due.RUMOR_SLOT:
        rumor_slot(view, dice, choice)
    elif due == Due.RESTAURATEUR:
        choose_restaurateur(view, taste, dice, choice)
    elif due == Due.PICK and view.table.offer.count == 1 and not view.table.may_leave:
        choice.token = view.table.offer.tokens[0]
    else:
        outlook = scratch(OUTLOOK)
        look_ahead(view, taste, outlook)
        if due == Due.PICK:
            pick(view, taste, outlook, dice, choice)
        elif due == Due.PLAN:
            plan(view, taste, outlook, dice, choice)
        elif due == Due.CONSOLATION:
            from_bag = outlook.typical * outlook.point * 0.7 > _consolation_soup(view, taste, outlook)
            choice.option = CONSOLATION_BAG if from_bag else CONSOLATION_SOUP
        else:
            shelf = scratch(SHELF)
            price_pantry(view, taste, outlook, dice, shelf)
            if due == Due.COOK:
                best_plates(view, shelf, taste.effort, choice)
            else:
                keep_the_dearest(view, shelf, choice.keep)


@jit
def pick(view: Record, taste: Record, outlook: Record, dice: Record, choice: Record) -> None:
    """Take what is worth most, or leave when a consolation beats all that the chef could carry."""
    table, me = view.table, view.table.players[view.table.seat]
    best, second, any_forbidden = -np.inf, 0.0, False
    for place in range(table.offer.count):
        token = int(table.offer.tokens[place])
        worth = item_worth(view, taste, outlook, token)
        worth += (_TIE_BREAK + taste.noise * outlook.typical * outlook.point) * (uniform(dice) - 0.5)
        if is_working(table, table.seat, ZousChef.NEWTON) and is_lowest_ingredient(table, token):
            worth += soup_worth(view, taste, outlook, table.zous_at_work.amount * view.rules.soup_worth)
        if is_forbidden(taste, token):
            worth, any_forbidden = worth - 1e9, True
        second = max(second, min(best, worth))
        if worth > best:
            best, choice.token = worth, token
    if table.may_leave and me.visit.items == 0:
        instead = _consolation_soup(view, taste, outlook)
        if me.restaurateur.kind == Restaurateur.ANTHONY:
            instead = max(instead, outlook.typical * outlook.point * 0.7)
        more = max(second, best * int(choice.token == SOUP)) * int(me.visit.room > 1)
        if best + more < instead:
            choice.token = LEAVE
    elif table.may_leave and any_forbidden and best < -1e8:
        choice.token = LEAVE


@jit
def _consolation_soup(view: Record, taste: Record, outlook: Record) -> float:
    return soup_worth(view, taste, outlook, view.rules.consolation_soup * view.rules.soup_worth)


@jit
def choose_restaurateur(view: Record, taste: Record, dice: Record, choice: Record) -> None:
    best = -np.inf
    for option in range(view.rules.restaurateurs_dealt):
        card = view.hand.restaurateurs[option]
        worth = card.stars + ability_stars(card) + (_TIE_BREAK + 2 * taste.noise) * uniform(dice)
        if worth > best:
            best, choice.option = worth, option


@jit
def ability_stars(card: Record) -> float:
    """What a restaurateur's ability earns the planner in a game, as measured by dealing them at random."""
    kind = card.kind
    if kind == Restaurateur.BOBCAT or kind == Restaurateur.GOAT:
        return 0.95 * card.bonus
    if kind == Restaurateur.FALCON:
        return 2.2 * card.bonus
    if kind == Restaurateur.GRAHAM:
        return 0.8 * card.bonus
    if kind == Restaurateur.MARCUS:
        return 2.8 * card.bonus
    if kind == Restaurateur.MARTHA:
        return 1.25 * card.bonus
    return 1.1 if kind == Restaurateur.ANTHONY or kind == Restaurateur.HERON else 0.75
