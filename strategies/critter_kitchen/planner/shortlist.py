"""What the things on offer are worth, and whether to leave them all."""

import numpy as np

from ....sim.compiling import Struct, jit, scratch, struct_type
from ....sim.compiling.lanes import WIDTH, lane_numbers, lanes, look_up, where
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.zous_chefs import soup_for_picking
from ....sim.critter_kitchen.state.kinds import ZOUS
from ....sim.critter_kitchen.state.tokens import FIRST_RUMOR, NOTHING, SOUP
from ....sim.dice import uniform
from ..unseen_rumors import UNSEEN_RUMORS, note_unseen_rumors, unseen_rumor_stars
from .extras import consolation_worth, draw_worth, soup_worth
from .restrictions import is_forbidden
from .worth import ITEMS, appraise_items, own_item_worth

TIE_BREAK = 1e-6
_FORBIDDEN = -1e9
# Trying the whole deck of rumors is slow, so it is kept for picks within this many stars of the best.
_CLOSE = 0.6

SHORTLIST = struct_type(count=np.int64, items=ITEMS, worths=(np.float64, WIDTH))


@jit
def list_picks(view: Struct, style: Struct, outlook: Struct, dice: Struct, listed: Struct) -> None:
    """Of a long offer, each further thing takes the place of the worst so far."""
    offer = view.table.offer
    listed.count = min(int(offer.count), WIDTH)
    tokens = where(lane_numbers() < listed.count, look_up(offer.tokens, lane_numbers()), NOTHING)
    for place in range(listed.count - 1, offer.count):
        if place >= WIDTH:
            tokens = where(
                lane_numbers() == _worst_listed(listed), offer.tokens[place], lanes(listed.items.tokens)
            )
        appraise_items(view, style, outlook, tokens, listed.items)
        for number in range(listed.count):
            listed.worths[number] = _pick_worth(view, style, outlook, dice, listed.items, number)


@jit
def _pick_worth(
    view: Struct, style: Struct, outlook: Struct, dice: Struct, items: Struct, number: int
) -> float:
    table, token = view.table, int(items.tokens[number])
    worth = own_item_worth(view, style, outlook, items, number)
    worth += (TIE_BREAK + style.noise * outlook.typical * outlook.point) * (uniform(dice) - 0.5)
    soup = soup_for_picking(view.rules, table, token) if table.players[table.seat].visit.chef == ZOUS else 0
    if soup > 0:
        worth += soup_worth(view, style, outlook, soup * view.rules.soup_worth)
    return worth + _FORBIDDEN * int(is_forbidden(style, token))


@jit
def add_unseen_rumors(view: Struct, style: Struct, outlook: Struct, listed: Struct) -> None:
    """For the last picks, when the menu is all that is left to shop for."""
    if outlook.cookings_left > 0:
        return
    least, close = listed.worths[best_listed(listed)] - _CLOSE, 0
    for number in range(listed.count):
        close += int(listed.worths[number] > least)
    unseen = scratch(UNSEEN_RUMORS)
    note_unseen_rumors(view, unseen)
    if close < 2 or unseen.chance == 0:
        return
    as_it_is = unseen_rumor_stars(view, unseen, NOTHING)
    for number in range(listed.count):
        token, worth = int(listed.items.tokens[number]), listed.worths[number]
        if worth > least and token < FIRST_RUMOR:
            added = max(unseen_rumor_stars(view, unseen, token) - as_it_is, -0.5 * worth)
            listed.worths[number] += added * style.seen_rumors


@jit
def had_better_leave(view: Struct, style: Struct, outlook: Struct, listed: Struct) -> bool:
    """Whether a consolation beats all that the chef could carry."""
    if not view.table.may_leave:
        return False
    visit, first, second = view.table.players[view.table.seat].visit, best_listed(listed), 0.0
    best = listed.worths[first]
    if visit.items > 0:
        return bool(best < _FORBIDDEN / 10)
    instead = consolation_worth(view, style, outlook)
    if own_effects(view).consolation_draw:
        instead = max(instead, draw_worth(outlook))
    for number in range(listed.count if visit.room > 1 and best < instead else 0):
        if number != first or listed.items.tokens[number] == SOUP:
            second = max(second, listed.worths[number])
    return bool(best + second < instead)


@jit
def best_listed(listed: Struct) -> int:
    """The place in the list of the highest worth."""
    best, most = 0, listed.worths[0]
    for number in range(1, listed.count):
        best, most = number if listed.worths[number] > most else best, max(most, listed.worths[number])
    return best


@jit
def _worst_listed(listed: Struct) -> int:
    worst = 0
    for number in range(1, listed.count):
        worst = number if listed.worths[number] < listed.worths[worst] else worst
    return worst
