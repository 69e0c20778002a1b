"""What the goods are worth to a player, with a lane for each location."""

import numpy as np

from .....sim.compiling import Struct, jit, scratch, struct_type
from .....sim.compiling.lanes import (
    LANES,
    WIDTH,
    Lanes,
    lane_numbers,
    lanes,
    maximum,
    minimum,
    total,
    where,
)
from .....sim.critter_kitchen.rulebook.holdings import may_hold
from .....sim.critter_kitchen.rulebook.locations import (
    SOUP_TRUCK,
    chef_academy,
    count_locations,
    midnight_merchant,
)
from .....sim.critter_kitchen.rulebook.shopping import zous_chef_for_hire
from .....sim.critter_kitchen.state.tokens import BISQUE, FIRST_RUMOR, NOTHING, SOUP, WILD_RUMOR, ZOUS_CHEF
from ..extras import consolation_worth, extra_worth, rumor_worth
from ..restrictions import is_forbidden
from ..weights import NO_RESTRICTION
from ..worth import ITEMS, appraise_items, own_item_worth

#: The best items that are told apart at a location.
DEPTH = 5
# Odd rules can make one item worth any number of others, and the network has never met that.
_MOST_UNITS = 8.0

# Best first. The last row is for any number of further items, which only the truck has.
GOODS = struct_type(worths=(LANES, DEPTH + 1))
# Worths are in units, so that they mean the same under other rules.
BOARD = struct_type(
    unit=np.float64,  # the stars that a typical token is worth to this player
    consolation=np.float64,
    goods=GOODS,
)


@jit
def appraise(view: Struct, style: Struct, outlook: Struct, with_hand: bool, board: Struct) -> None:
    table, items, deepest = view.table, scratch(ITEMS), 0
    for rank in range(DEPTH + 1):
        board.goods.worths[rank] = lanes(0.0)
    for location in range(count_locations(table)):
        deepest = max(deepest, int(table.goods[location].count))
    stars = points = lanes(0.0)
    for place in range(deepest):
        tokens = _tokens_at(table, place)
        appraise_items(view, style, outlook, tokens, items)
        worths = maximum(_open_worths(view, style, outlook, with_hand, items), 0.0)
        add_items(board.goods, worths)
        stars += worths
        points += (worths > 0) * where(lanes(items.ingredient), lanes(items.menu_values), outlook.typical)
    typical = outlook.typical
    board.unit = (total(stars) + typical * outlook.point + 0.01) / (total(points) + typical) * typical

    _add_other_goods(view, style, outlook, board)
    per_star = 1 / board.unit
    for rank in range(DEPTH + 1):
        board.goods.worths[rank] = minimum(lanes(board.goods.worths[rank]) * per_star, _MOST_UNITS)
    draw = float(int(table.effects[outlook.seat].consolation_draw))
    board.consolation = min(max(consolation_worth(view, style, outlook) * per_star, draw), _MOST_UNITS)


@jit
def _tokens_at(table: Struct, place: int) -> Lanes:
    tokens = lanes(NOTHING)
    for location in range(count_locations(table)):
        goods = table.goods[location]
        token = int(goods.tokens[place]) * int(place < goods.count)
        tokens = where(lane_numbers() == location, token, tokens)
    return tokens


@jit
def _open_worths(view: Struct, style: Struct, outlook: Struct, with_hand: bool, items: Struct) -> Lanes:
    """With rumor tokens too, and with 0 for whatever the player may not take."""
    tokens, player = lanes(items.tokens), view.table.players[outlook.seat]
    if with_hand and (outlook.minds_rumors or style.without != NO_RESTRICTION):
        for number in range(WIDTH):
            token = int(items.tokens[number])
            if token != NOTHING:
                worth = own_item_worth(view, style, outlook, items, number)
                items.worths[number] = 0.0 if is_forbidden(style, token) else worth
    worths = lanes(items.worths)
    if total(tokens >= FIRST_RUMOR) > 0 and not is_forbidden(style, WILD_RUMOR):
        worth = (
            extra_worth(view, style, outlook, WILD_RUMOR) if with_hand else rumor_worth(view, style, outlook)
        )
        for token in range(FIRST_RUMOR, WILD_RUMOR + 1):
            worths = where(tokens == token, worth * int(may_hold(view.rules, player, token)), worths)
    return worths


@jit
def add_items(goods: Struct, worths: Lanes) -> None:
    """One more at each location."""
    for rank in range(DEPTH):
        held = lanes(goods.worths[rank])
        goods.worths[rank], worths = maximum(held, worths), minimum(held, worths)


@jit
def _add_other_goods(view: Struct, style: Struct, outlook: Struct, board: Struct) -> None:
    """The bowls, the zous-chef, the merchant's draw, and the leftovers that will reach the Academy."""
    table, goods, drawn = view.table, board.goods, int(view.rules.merchant_tokens)
    truck, academy = lane_numbers() == SOUP_TRUCK, lane_numbers() == chef_academy(table)
    hires = zous_chef_for_hire(table) and not is_forbidden(style, ZOUS_CHEF)
    zous_chef = extra_worth(view, style, outlook, ZOUS_CHEF) if hires else 0.0
    add_items(goods, truck * extra_worth(view, style, outlook, BISQUE) + academy * zous_chef)
    leftover = board.unit * style.leftovers
    for _ in range(min(int(table.seats), 3)):
        add_items(goods, academy * leftover)
        leftover *= style.leftovers_fall
    soup = truck * extra_worth(view, style, outlook, SOUP)
    merchant = (lane_numbers() == midnight_merchant(table)) * (board.unit * style.merchant)
    step = style.merchant_range / max(drawn, 1)
    for rank in range(DEPTH + 1):
        luck = max(1 + style.merchant_range - (2 * rank + 1) * step, 0.0) * int(rank < min(drawn, DEPTH))
        goods.worths[rank] = maximum(lanes(goods.worths[rank]), soup + merchant * luck)
