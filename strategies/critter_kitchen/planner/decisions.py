"""The planner's decisions."""

import numpy as np

from ....sim.compiling import Struct, entry, jit, scratch, viewed_as
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.zous_chefs import soup_for_picking
from ....sim.critter_kitchen.state.kinds import CONSOLATION_BAG, CONSOLATION_SOUP, ZOUS, Due
from ....sim.critter_kitchen.state.tokens import LEAVE, SOUP
from ....sim.dice import uniform
from ..inventory import INVENTORY, keep_the_dearest
from ..menus import best_menu
from ..plating import best_plates
from ..random_play import rumor_slot
from .card_worth import ability_stars
from .outlook import OUTLOOK, look_ahead
from .prices import price_pantry
from .routes import plan
from .weights import NO_SPICES, STYLE
from .worth import is_forbidden, item_worth, soup_worth

_TIE_BREAK = 1e-6


@entry
def decide_with_foresight(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    style, due = viewed_as(parameters, STYLE), view.table.due
    if due == Due.MENU:
        best_menu(view, style.without != NO_SPICES, choice.menu)
    elif due == Due.RUMOR_SLOT:
        rumor_slot(view, dice, choice)
    elif due == Due.RESTAURATEUR:
        choose_restaurateur(view, style, dice, choice)
    elif due == Due.PICK and view.table.offer.count == 1 and not view.table.may_leave:
        choice.token = view.table.offer.tokens[0]
    else:
        outlook = scratch(OUTLOOK)
        look_ahead(view, style, outlook)
        if due == Due.PICK:
            pick(view, style, outlook, dice, choice)
        elif due == Due.PLAN:
            plan(view, style, outlook, dice, choice)
        elif due == Due.CONSOLATION:
            from_bag = outlook.typical * outlook.point * 0.7 > _consolation_soup(view, style, outlook)
            choice.option = CONSOLATION_BAG if from_bag else CONSOLATION_SOUP
        else:
            inventory = scratch(INVENTORY)
            price_pantry(view, style, outlook, dice, inventory)
            if due == Due.COOK:
                best_plates(view, inventory, choice)
            else:
                keep_the_dearest(view, inventory, choice.keep)


@jit
def pick(view: Struct, style: Struct, outlook: Struct, dice: Struct, choice: Struct) -> None:
    """Take what is worth most, or leave when a consolation beats all that the chef could carry."""
    table, me = view.table, view.table.players[view.table.seat]
    best, second, any_forbidden = -np.inf, 0.0, False
    for place in range(table.offer.count):
        token = int(table.offer.tokens[place])
        worth = item_worth(view, style, outlook, token)
        worth += (_TIE_BREAK + style.noise * outlook.typical * outlook.point) * (uniform(dice) - 0.5)
        soup = soup_for_picking(view.rules, table, token) if me.visit.chef == ZOUS else 0
        if soup > 0:
            worth += soup_worth(view, style, outlook, soup * view.rules.soup_worth)
        if is_forbidden(style, token):
            worth, any_forbidden = worth - 1e9, True
        second = max(second, min(best, worth))
        if worth > best:
            best, choice.token = worth, token
    if table.may_leave and me.visit.items == 0:
        instead = _consolation_soup(view, style, outlook)
        if own_effects(view).consolation_draw:
            instead = max(instead, outlook.typical * outlook.point * 0.7)
        more = max(second, best * int(choice.token == SOUP)) * int(me.visit.room > 1)
        if best + more < instead:
            choice.token = LEAVE
    elif table.may_leave and any_forbidden and best < -1e8:
        choice.token = LEAVE


@jit
def _consolation_soup(view: Struct, style: Struct, outlook: Struct) -> float:
    return soup_worth(view, style, outlook, view.rules.consolation_soup * view.rules.soup_worth)


@jit
def choose_restaurateur(view: Struct, style: Struct, dice: Struct, choice: Struct) -> None:
    best = -np.inf
    for option in range(view.rules.restaurateurs_dealt):
        card = view.hand.restaurateurs[option]
        worth = card.stars + ability_stars(view.rules, card) + (_TIE_BREAK + 2 * style.noise) * uniform(dice)
        if worth > best:
            best, choice.option = worth, option
