"""Corrects the hand-written worth of the things on offer, by what self-play showed of such picks."""

from .....sim.compiling import Struct, jit
from .....sim.compiling.lanes import (
    Lanes,
    clipped,
    lane,
    lane_numbers,
    lanes,
    look_up,
    maximum,
    minimum,
    where,
)
from .....sim.critter_kitchen.rulebook.effects import menu_value, own_effects
from .....sim.critter_kitchen.rulebook.locations import chef_academy
from .....sim.critter_kitchen.state.kinds import CHEFS, Stage
from .....sim.critter_kitchen.state.structs import TIERS
from .....sim.critter_kitchen.state.tokens import BISQUE, FIRST_RUMOR, SOUP, ZOUS_CHEF, food_of
from ..card_worth import zous_chef_gains
from ..worth import are_among
from .network import columns, numbers, score_rows, scores_of, sheet_type
from .pantries import HOLDING, PANTRY, describe_holding, describe_pantry, in_typicals

_TURN = numbers("more_room", "rivals_waiting", "chefs_to_come", "goes_to_academy", pantry=PANTRY)
# Values are in typical ingredients. Those about a type hold for its spice too.
_ITEMS = columns(
    "ingredient",
    "spice",
    "wild_spice",
    "rumor",
    "soup",
    "bisque",
    "zous_chef",
    "zous_room",
    "zous_goods",
    "menu_value",
    "plate_value",
    "new_top",
    "menu_extras",  # it pays stars, or joins its course freely
    "versatile",
    "poorest_plate",  # of those that need the type, and how far it is expected to be from the top tier
    "richest_plate",
    "later_top",  # the best of the type where the player's other chefs are waiting
    holding=HOLDING,
)
PICK_SHEET = sheet_type(_TURN, _ITEMS, 16)


@jit
def correct_picks(view: Struct, outlook: Struct, network: Struct, sheet: Struct, listed: Struct) -> None:
    _describe_turn(view, outlook, sheet.context)
    _describe_items(view, outlook, listed.items, sheet.rows)
    score_rows(network, sheet, listed.count)
    listed.items.worths = scores_of(sheet, 0) * correction_scale(view, outlook)
    for number in range(listed.count):
        listed.worths[number] += lane(listed.items.worths, number)


@jit
def correction_scale(view: Struct, outlook: Struct) -> float:
    """The stars that a typical ingredient brings, so that corrections keep in step with other rules."""
    return float(
        outlook.typical * (outlook.point if outlook.cookings_left > 0 else 1 / view.rules.quality_step)
    )


@jit
def _describe_turn(view: Struct, outlook: Struct, turn: Struct) -> None:
    table, me = view.table, view.table.players[view.table.seat]
    describe_pantry(view, outlook, turn.pantry)
    waiting = to_come = to_academy = 0
    for seat in range(table.seats):
        stage = table.players[seat].visit.stage
        waiting += int(seat != table.seat) * (int(stage == Stage.WAITING) + int(stage == Stage.PICKING))
    for chef in range(CHEFS):
        later = int(me.plan[chef] > table.location)
        to_come, to_academy = to_come + later, to_academy + later * int(me.plan[chef] == chef_academy(table))
    turn.more_room, turn.rivals_waiting = min(max(int(me.visit.room) - 1, 0), 2), min(waiting, 2)
    turn.chefs_to_come, turn.goes_to_academy = to_come - 1, to_academy


@jit
def _describe_items(view: Struct, outlook: Struct, items: Struct, rows: Struct) -> None:
    effects, tokens, foods = own_effects(view), lanes(items.tokens), lanes(items.foods)
    ingredient, values = lanes(items.ingredient), lanes(items.menu_values)
    rows.ingredient, rows.wild_spice = ingredient, lanes(items.wild_spice)
    rows.spice = spice = lanes(items.spice) - lanes(items.wild_spice)
    rows.rumor, rows.soup, rows.bisque = (
        (tokens >= FIRST_RUMOR) * (tokens < SOUP),
        tokens == SOUP,
        tokens == BISQUE,
    )
    rows.zous_chef = rows.zous_room = rows.zous_goods = zous_chef = tokens == ZOUS_CHEF
    if view.table.offer.tokens[view.table.offer.count - 1] == ZOUS_CHEF:
        stars, goods = zous_chef_gains(view.rules, view.table.zous_on_offer)
        rows.zous_room = zous_chef * (min(int(view.table.zous_on_offer.carries), 4) - 2)
        rows.zous_goods = zous_chef * min(goods + stars, 2.0)
    rows.menu_value = in_typicals(outlook, values)
    rows.plate_value = in_typicals(outlook, lanes(items.plate_values))
    rows.new_top = in_typicals(outlook, maximum(values - look_up(lanes(outlook.pantry.top), foods), 0.0))
    rows.menu_extras = minimum(lanes(items.menu_stars), 1.0) + lanes(items.joins_course)
    rows.versatile = ingredient * are_among(
        effects.any_type | effects.spice_foods | effects.pairing_foods, foods
    )

    has_type = ingredient + spice
    describe_holding(outlook, foods, has_type, rows.holding)
    rows.later_top = has_type * in_typicals(outlook, look_up(_best_to_come(view), foods))
    poorest, richest, per_point = lanes(2.0), lanes(-2.0), 2 / view.rules.thresholds[TIERS - 1]
    for plate in range(outlook.plates_seen):
        needed, lead = (
            are_among(outlook.required[plate], foods),
            lane(outlook.plate_quality, plate) * per_point - 2,
        )
        poorest = where(needed, minimum(poorest, lead), poorest)
        richest = where(needed, maximum(richest, lead), richest)
    needed = lanes(rows.holding.plates) > 0
    rows.poorest_plate, rows.richest_plate = needed * poorest, needed * clipped(richest, -2.0, 2.0)


@jit
def _best_to_come(view: Struct) -> Lanes:
    table, best = view.table, lanes(0.0)
    for chef in range(CHEFS):
        location = int(table.players[table.seat].plan[chef])
        goods = table.goods[max(location, 0)]
        for place in range(int(goods.count) * int(location > table.location)):
            token = int(goods.tokens[place])
            best = maximum(
                best, where(lane_numbers() == food_of(token), menu_value(own_effects(view), token), 0.0)
            )
    return best
