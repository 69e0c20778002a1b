"""Corrects the hand-written worth of the best things on offer, by what self-play showed of such picks."""

import numpy as np

from .....sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from .....sim.critter_kitchen.rulebook.cooking import cooking_number
from .....sim.critter_kitchen.rulebook.effects import fits_anything, menu_value, own_effects, plate_value
from .....sim.critter_kitchen.rulebook.holdings import count_rumor_tokens, soup_value
from .....sim.critter_kitchen.rulebook.locations import chef_academy
from .....sim.critter_kitchen.state.kinds import CHEFS, Stage
from .....sim.critter_kitchen.state.structs import TIERS
from .....sim.critter_kitchen.state.tokens import (
    BISQUE,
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
from ..card_worth import zous_chef_gains
from ..shortlist import MOST_LISTED
from ..worth import soup_lead
from .features import STAGE, describe_stage
from .network import numbers, score_rows, sheet_type

_TURN = numbers(
    "more_room",
    "rivals_waiting",
    "chefs_to_come",
    "goes_to_academy",
    "over_fridge",
    "rumors_seen",
    "soup",
    "soup_lead",
    "missing_courses",
    "wild_spices",
    stage=STAGE,
)
# Values are in typical ingredients. Those about a type hold for its spice too.
_ITEM = numbers(
    "ingredient",
    "spice",
    "wild_spice",
    "rumor",
    "soup",
    "bisque",
    "zous_chef",
    "zous_room",
    "zous_goods",
    "zous_stars",
    "menu_value",
    "plate_value",
    "new_top",
    "menu_stars",
    "joins_course",
    "versatile",
    "none_held",
    "top",
    "spare_points",
    "spices",
    "plates",  # on show that need the type
    "poorest_plate",  # of those, and how far it is expected to be from the top tier
    "richest_plate",
    "rival_top",
    "rival_spice",
    "companions",  # other things of the type on offer
)
PICK_SHEET = sheet_type(_TURN, _ITEM, 16, MOST_LISTED)

_KNOWN = struct_type(tops=(np.int32, FOODS), spices=np.int64)


@jit
def correct_picks(view: Struct, outlook: Struct, network: Struct, sheet: Struct, listed: Struct) -> None:
    known = scratch(_KNOWN)
    _recall_rivals(view, known)
    clear_struct(sheet)
    _describe_turn(view, outlook, sheet.context)
    for rank in range(listed.count):
        _describe_item(view, outlook, known, listed.tokens[rank], sheet.rows[rank])
    score_rows(network, sheet, listed.count)
    for rank in range(listed.count):
        listed.worths[rank] += correction_scale(view, outlook) * sheet.scores[rank].outputs[0]


@jit
def correction_scale(view: Struct, outlook: Struct) -> float:
    """The stars that a typical ingredient brings, so that corrections keep in step with other rules."""
    return float(
        outlook.typical * (outlook.point if outlook.cookings_left > 0 else 1 / view.rules.quality_step)
    )


@jit
def _recall_rivals(view: Struct, known: Struct) -> None:
    clear_struct(known)
    for seat in range(view.table.seats):
        pile = view.table.players[seat].remembered
        for place in range(pile.count if seat != view.table.seat else 0):
            token = int(pile.tokens[place])
            if token < FIRST_SPICE:
                known.tops[food_of(token)] = max(int(known.tops[food_of(token)]), token)
            else:
                known.spices |= 1 << token - FIRST_SPICE


@jit
def _describe_turn(view: Struct, outlook: Struct, turn: Struct) -> None:
    rules, table, me = view.rules, view.table, view.table.players[view.table.seat]
    describe_stage(view, outlook, turn.stage)
    waiting = to_come = missing = 0
    for seat in range(table.seats):
        stage = table.players[seat].visit.stage
        waiting += int(seat != table.seat) * (int(stage == Stage.WAITING) + int(stage == Stage.PICKING))
    for chef in range(CHEFS):
        to_come += int(me.plan[chef] > table.location)
        turn.goes_to_academy += int(me.plan[chef] == chef_academy(table)) * int(
            me.plan[chef] > table.location
        )
    for food in range(FOODS):
        missing += int(outlook.pantry.foods[food].top == 0)
    turn.more_room, turn.rivals_waiting = min(max(int(me.visit.room) - 1, 0), 2), min(waiting, 2)
    turn.chefs_to_come, turn.missing_courses = to_come - 1, missing / 2 - 1
    if outlook.cookings_left > 0:
        over = int(view.hand.pantry.count) - int(rules.fridge[cooking_number(rules, table)])
        turn.over_fridge = min(max(over / 5, -2.0), 2.0)
    turn.rumors_seen, turn.wild_spices = count_rumor_tokens(me), min(int(outlook.pantry.wild_spices), 2)
    turn.soup = min(soup_value(rules, me.soup, me.bisque) / outlook.typical, 3.0) - 1
    turn.soup_lead = min(max(soup_lead(view) / outlook.typical, -2.0), 2.0)


@jit
def _describe_item(view: Struct, outlook: Struct, known: Struct, token: int, item: Struct) -> None:
    effects = own_effects(view)
    if is_ingredient(token):
        food, value = food_of(token), menu_value(effects, token)
        item.ingredient, item.menu_value = 1, _in_typicals(outlook, value)
        item.plate_value = _in_typicals(outlook, plate_value(effects, token))
        item.new_top = _in_typicals(outlook, max(value - int(outlook.pantry.foods[food].top), 0))
        item.menu_stars, item.joins_course = effects.menu_stars[token] > 0, effects.joins_course[token]
        item.versatile = includes(effects.any_type | effects.spice_foods | effects.pairing_foods, food)
        _describe_type(view, outlook, known, food, item)
    elif is_spice(token) and not fits_anything(effects, token):
        item.spice = 1
        _describe_type(view, outlook, known, token - FIRST_SPICE, item)
    elif token == ZOUS_CHEF:
        stars, goods = zous_chef_gains(view.rules, view.table.zous_on_offer)
        item.zous_chef, item.zous_room = 1, min(int(view.table.zous_on_offer.carries), 4) - 2
        item.zous_stars, item.zous_goods = min(stars, 1.0), min(goods, 2.0)
    else:
        item.wild_spice, item.rumor = is_spice(token), is_rumor(token)
        item.soup, item.bisque = token == SOUP, token == BISQUE


@jit
def _describe_type(view: Struct, outlook: Struct, known: Struct, food: int, item: Struct) -> None:
    holding, offer = outlook.pantry.foods[food], view.table.offer
    item.none_held, item.spices = holding.top == 0, min(int(holding.spices), 2)
    item.top = _in_typicals(outlook, holding.top)
    item.spare_points = _in_typicals(outlook, max(int(holding.plate_points) - int(holding.top), 0))
    item.rival_top = _in_typicals(outlook, menu_value(own_effects(view), known.tops[food]))
    item.rival_spice = includes(known.spices, food)
    plates, poorest, richest, alike = 0, np.inf, 0.0, 0
    for plate in range(outlook.plates_seen):
        if includes(outlook.required[plate], food):
            quality = outlook.plates.quality[plate]
            plates, poorest, richest = plates + 1, min(poorest, quality), max(richest, quality)
    if plates > 0:
        per_point = 2 / view.rules.thresholds[TIERS - 1]
        item.plates = plates
        item.poorest_plate, item.richest_plate = (
            min(poorest * per_point - 2, 2.0),
            min(richest * per_point - 2, 2.0),
        )
    for place in range(offer.count):
        alike += int(food_of(offer.tokens[place]) == food) + int(offer.tokens[place] == FIRST_SPICE + food)
    item.companions = min(alike - 1, 2)


@jit
def _in_typicals(outlook: Struct, points: int) -> float:
    return float(min(points / outlook.typical, 3.5))
