"""The few things on offer that are worth most, and whether to leave them all."""

import numpy as np

from ....sim.compiling import Struct, jit, struct_type
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.zous_chefs import soup_for_picking
from ....sim.critter_kitchen.state.kinds import ZOUS
from ....sim.critter_kitchen.state.tokens import SOUP
from ....sim.dice import uniform
from .worth import consolation_worth, draw_worth, is_forbidden, item_worth, soup_worth

MOST_LISTED = 4
TIE_BREAK = 1e-6
_FORBIDDEN = -1e9

# Best first. The last place is spare.
SHORTLIST = struct_type(
    count=np.int64, tokens=(np.int64, MOST_LISTED + 1), worths=(np.float64, MOST_LISTED + 1)
)


@jit
def list_picks(view: Struct, style: Struct, outlook: Struct, dice: Struct, listed: Struct) -> None:
    table, me = view.table, view.table.players[view.table.seat]
    listed.count = 0
    for place in range(table.offer.count):
        token = int(table.offer.tokens[place])
        worth = item_worth(view, style, outlook, token)
        worth += (TIE_BREAK + style.noise * outlook.typical * outlook.point) * (uniform(dice) - 0.5)
        soup = soup_for_picking(view.rules, table, token) if me.visit.chef == ZOUS else 0
        if soup > 0:
            worth += soup_worth(view, style, outlook, soup * view.rules.soup_worth)
        if is_forbidden(style, token):
            worth += _FORBIDDEN
        rank = int(listed.count)
        while rank > 0 and listed.worths[rank - 1] < worth:
            listed.tokens[rank], listed.worths[rank] = listed.tokens[rank - 1], listed.worths[rank - 1]
            rank -= 1
        listed.tokens[rank], listed.worths[rank] = token, worth
        listed.count = min(listed.count + 1, MOST_LISTED)


@jit
def had_better_leave(view: Struct, style: Struct, outlook: Struct, listed: Struct) -> bool:
    """Whether a consolation beats all that the chef could carry."""
    visit, best = view.table.players[view.table.seat].visit, listed.worths[0]
    if not view.table.may_leave:
        return False
    if visit.items > 0:
        return bool(best < _FORBIDDEN / 10)
    instead = consolation_worth(view, style, outlook)
    if own_effects(view).consolation_draw:
        instead = max(instead, draw_worth(outlook))
    second = best if listed.tokens[0] == SOUP else listed.worths[1] if listed.count > 1 else 0.0
    return bool(best + max(second, 0.0) * int(visit.room > 1) < instead)


@jit
def best_listed(listed: Struct) -> int:
    """The place in the list of the highest worth."""
    best = 0
    for rank in range(1, listed.count):
        best = rank if listed.worths[rank] > listed.worths[best] else best
    return best
