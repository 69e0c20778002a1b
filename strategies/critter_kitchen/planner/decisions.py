"""The planner's decisions, other than the plan."""

import numpy as np

from ....sim.compiling import Struct, entry, jit, scratch, viewed_as
from ....sim.compiling.addresses import struct_at
from ....sim.critter_kitchen.state.kinds import CONSOLATION_BAG, CONSOLATION_SOUP, Due
from ....sim.critter_kitchen.state.tokens import LEAVE
from ....sim.dice import uniform
from ..inventory import INVENTORY, keep_the_dearest
from ..menus import best_menu
from ..plating import best_plates
from ..random_play import rumor_slot
from .card_worth import ability_stars
from .extras import consolation_worth, draw_worth
from .learned.model import MODEL
from .learned.picks import PICK_SHEET, correct_picks
from .learned.prices import PRICE_SHEET, correct_prices, score_prices
from .outlook import OUTLOOK, look_ahead
from .prices import price_pantry
from .shortlist import SHORTLIST, TIE_BREAK, add_unseen_rumors, best_listed, had_better_leave, list_picks
from .weights import NO_SPICES, STYLE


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
        elif due == Due.CONSOLATION:
            from_bag = draw_worth(outlook) > consolation_worth(view, style, outlook)
            choice.option = CONSOLATION_BAG if from_bag else CONSOLATION_SOUP
        else:
            inventory = scratch(INVENTORY)
            price_pantry(view, style, outlook, dice, inventory)
            if due == Due.COOK:
                correct_cooking(view, style, outlook, inventory)
                best_plates(view, inventory, choice)
            else:
                keep_the_dearest(view, inventory, choice.keep)


@jit
def pick(view: Struct, style: Struct, outlook: Struct, dice: Struct, choice: Struct) -> None:
    listed = scratch(SHORTLIST)
    list_picks(view, style, outlook, dice, listed)
    if had_better_leave(view, style, outlook, listed):
        choice.token = LEAVE
        return
    if style.model != 0 and listed.count > 1:
        add_unseen_rumors(view, style, outlook, listed)
        # For the menu alone the network gains nothing, and would blur what the cards are known to pay.
        if outlook.cookings_left > 0:
            correct_picks(view, outlook, struct_at(style.model, MODEL).picks, scratch(PICK_SHEET), listed)
    choice.token = int(listed.items.tokens[best_listed(listed)])


@jit
def correct_cooking(view: Struct, style: Struct, outlook: Struct, inventory: Struct) -> None:
    if style.model != 0:
        sheet = scratch(PRICE_SHEET)
        score_prices(view, outlook, struct_at(style.model, MODEL).prices, sheet)
        correct_prices(view, outlook, sheet, inventory)


@jit
def choose_restaurateur(view: Struct, style: Struct, dice: Struct, choice: Struct) -> None:
    best = -np.inf
    for option in range(view.rules.restaurateurs_dealt):
        card = view.hand.restaurateurs[option]
        worth = card.stars + ability_stars(view.rules, card) + (TIE_BREAK + 2 * style.noise) * uniform(dice)
        if worth > best:
            best, choice.option = worth, option
