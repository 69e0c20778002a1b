"""What one more ingredient or spice is worth to a player, in stars. Each lane is another item."""

from typing import NamedTuple

from ....sim.compiling import Struct, copy_struct, jit, scratch, struct_type
from ....sim.compiling.lanes import (
    LANES,
    WIDTH,
    Lanes,
    lane,
    lane_numbers,
    lanes,
    lanes_of_bits,
    largest,
    look_up,
    maximum,
    where,
    whole,
)
from ....sim.critter_kitchen.state.piles import PILE, put
from ....sim.critter_kitchen.state.tokens import ALLSPICE, FIRST_RUMOR, FIRST_SPICE, FOODS, ingredient
from ..courses import contests_of, course_worth
from ..seen_rumors import rumor_stars_for
from .extras import extra_worth
from .outlook import expected_stars

ITEMS = struct_type(
    tokens=LANES,
    ingredient=LANES,  # 1 for an ingredient, and 0 for anything else
    spice=LANES,
    wild_spice=LANES,  # a spice that fits anything
    foods=LANES,  # an ingredient's type, or the one that a spice would go on
    menu_values=LANES,
    plate_values=LANES,
    menu_stars=LANES,
    joins_course=LANES,
    worths=LANES,  # 0 for what is neither
)


class Holding(NamedTuple):
    """What the pantry holds of each item's type."""

    foods: Lanes
    top: Lanes
    second: Lanes
    spices: Lanes


@jit
def appraise_items(view: Struct, style: Struct, outlook: Struct, tokens: Lanes, items: Struct) -> None:
    effects = view.table.effects[outlook.seat]
    _describe_items(effects, outlook, tokens, items)
    foods = lanes(items.foods)
    worths = _worths_as(effects, style, outlook, items, foods)
    if effects.any_type | effects.spice_foods | effects.pairing_foods:
        worths = maximum(worths, lanes(items.ingredient) * _other_uses(effects, style, outlook, items))
    items.worths = worths


@jit
def own_item_worth(view: Struct, style: Struct, outlook: Struct, items: Struct, number: int) -> float:
    """Any one of the items, to the player whose decision is due, with what it adds to the rumors seen."""
    token, worth = int(items.tokens[number]), lane(items.worths, number)
    if token >= FIRST_RUMOR:
        return extra_worth(view, style, outlook, token)
    if outlook.minds_rumors:
        pantry = scratch(PILE)
        copy_struct(pantry, view.hand.pantry)
        put(pantry, token)
        # An item that would spoil a rumor can be left out of the menu.
        added = max(rumor_stars_for(view, outlook.seen_rumors, pantry) - outlook.rumor_stars, -0.5 * worth)
        worth += added * style.seen_rumors * _menu_weight(style, outlook)
    return worth


@jit
def _describe_items(effects: Struct, outlook: Struct, tokens: Lanes, items: Struct) -> None:
    ingredients = where(tokens > 0, tokens < FIRST_SPICE, 0.0)
    spices = where(tokens >= FIRST_SPICE, tokens <= ALLSPICE, 0.0)
    wild = spices if effects.wild_spices else tokens == ALLSPICE
    foods = where(spices, tokens - FIRST_SPICE, whole(tokens * (1 / ingredient(1, 0))))
    items.tokens, items.ingredient, items.spice, items.wild_spice = tokens, ingredients, spices, wild
    items.foods = where(wild, _best_unspiced(outlook.pantry), foods)
    items.menu_values, items.plate_values = (
        look_up(effects.menu_values, tokens),
        look_up(effects.plate_values, tokens),
    )
    items.menu_stars, items.joins_course = (
        look_up(effects.menu_stars, tokens),
        look_up(effects.joins_course, tokens),
    )


@jit
def _best_unspiced(pantry: Struct) -> int:
    """The type of the best ingredient that has no spice of its own."""
    ranks = where(lanes(pantry.spices) == 0, lanes(pantry.top) + 1, 0.0) * (lane_numbers() < FOODS)
    return WIDTH - 1 - int(largest(ranks * WIDTH + (WIDTH - 1 - lane_numbers()))) % WIDTH


@jit
def _worths_as(effects: Struct, style: Struct, outlook: Struct, items: Struct, foods: Lanes) -> Lanes:
    pantry, spices = outlook.pantry, lanes(items.spice)
    top, second = look_up(lanes(pantry.top), foods), look_up(lanes(pantry.second), foods)
    holding = Holding(foods, top, second, look_up(lanes(pantry.spices), foods))
    on_plates, on_course, stars = _ingredient_gains(effects, style, outlook, items, holding)
    spice_on_plates, spice_on_course = _spice_gains(effects, style, outlook, holding)
    plates = _plate_worth(effects, style, outlook, holding, where(spices, spice_on_plates, on_plates))
    menu = _course_gain(effects, outlook, holding, where(spices, spice_on_course, on_course))
    worths = plates + (menu + where(spices, 0.0, stars)) * _menu_weight(style, outlook)
    spice_weight = where(lanes(items.wild_spice), style.wild_spice, style.spice)
    return worths * where(spices, spice_weight, lanes(items.ingredient))


@jit
def _ingredient_gains(
    effects: Struct, style: Struct, outlook: Struct, items: Struct, holding: Holding
) -> tuple[Lanes, Lanes, Lanes]:
    """The points for a plate, the points for its course, and other stars in the menu."""
    value, joins = lanes(items.menu_values), lanes(items.joins_course)
    added = new_top = maximum(value - holding.top, 0.0)
    spiced = where(holding.spices > 0, new_top * (effects.spice_factor - 1), 0.0)
    if effects.large_course > 1:
        added = maximum(added, value * where(holding.second > 0, 0.7, 0.4))
    replaced = where(joins, 0.0, look_up(lanes(outlook.pantry.stars), holding.foods))
    stars = where(holding.top == 0, outlook.full_menu, 0.0) + maximum(lanes(items.menu_stars) - replaced, 0.0)
    points = lanes(items.plate_values) + spiced
    if outlook.cookings_left == 1:
        points -= style.reserve * (new_top + spiced)
    elif outlook.cookings_left == 0:
        # No plate is left to gain from what the cards add to a value.
        points = _printed_values(lanes(items.tokens)) + spiced
    return points, where(joins, value, added) + spiced, stars


@jit
def _printed_values(tokens: Lanes) -> Lanes:
    return tokens - whole(tokens * (1 / ingredient(1, 0))) * ingredient(1, 0)


@jit
def _spice_gains(effects: Struct, style: Struct, outlook: Struct, holding: Holding) -> tuple[Lanes, Lanes]:
    """The points for a plate, and for its course."""
    first, extra = holding.spices == 0, int(effects.spice_factor) - 1
    hoped = style.spice_hope * outlook.typical * min(outlook.rounds_to_menu / 2, 1.0) / (1 + holding.spices)
    on_plate = target = maximum(where(first, holding.top, holding.second), hoped)
    if effects.shared_spices:
        on_plate = maximum(target, first * look_up(lanes(outlook.pantry.plate_points), holding.foods))
    kept = style.reserve if outlook.cookings_left == 1 else 0.0
    return on_plate * where(first, extra * (1 - kept), extra), where(first, target * extra, 0.0)


@jit
def _other_uses(effects: Struct, style: Struct, outlook: Struct, items: Struct) -> Lanes:
    """The most that an ingredient is worth as another type, as a spice, or in a pairing."""
    pantry, foods, value, best = outlook.pantry, lanes(items.foods), lanes(items.menu_values), lanes(0.0)
    any_type, pairs = are_among(effects.any_type, foods), are_among(effects.pairing_foods, foods)
    for food in range(FOODS if largest(any_type) > 0 else 0):
        best = maximum(best, any_type * _worths_as(effects, style, outlook, items, lanes(food)))
    if effects.spice_foods:
        spice = scratch(ITEMS)
        _describe_items(effects, outlook, lanes(ALLSPICE), spice)
        as_spice = _worths_as(effects, style, outlook, spice, lanes(spice.foods))
        best = maximum(best, are_among(effects.spice_foods, foods) * as_spice)
    for food in range(FOODS if largest(pairs) > 0 else 0):
        top = lanes(pantry.top[food])
        holding = Holding(lanes(food), top, lanes(pantry.second[food]), lanes(pantry.spices[food]))
        stars = look_up(effects.pairing_stars, pairs * foods) + _course_gain(effects, outlook, holding, value)
        best = maximum(best, pairs * (top == value) * stars * _menu_weight(style, outlook))
    return best


@jit
def are_among(set_of_foods: int, foods: Lanes) -> Lanes:
    return look_up(lanes_of_bits(set_of_foods), foods)


@jit
def _menu_weight(style: Struct, outlook: Struct) -> float:
    if outlook.cookings_left == 0:
        return 1.0
    return (style.late_menu if outlook.cookings_left == 1 else style.early_menu) * style.critic


@jit
def _plate_worth(effects: Struct, style: Struct, outlook: Struct, holding: Holding, points: Lanes) -> Lanes:
    if outlook.cookings_left == 0:
        return points * (outlook.point * style.late_point)
    gain = maximum(points * (outlook.point * style.unseen_plate * outlook.plates_unseen), 0.0)
    for plate in range(outlook.plates_seen):
        richer = expected_stars(effects, points + outlook.plate_quality[plate], outlook.doubt)
        stars = (richer - outlook.plate_stars[plate]) * style.plate + (holding.top == 0) * style.missing_type
        gain = maximum(gain, stars * are_among(outlook.required[plate], holding.foods))
    return (gain + points * (outlook.point * style.any_point)) * style.challenges


@jit
def _course_gain(effects: Struct, outlook: Struct, holding: Holding, points: Lanes) -> Lanes:
    """What this many more points of quality add to a course."""
    quality = maximum(holding.top, look_up(lanes(outlook.pantry.joined), holding.foods))
    quality += where(holding.spices > 0, holding.top * (effects.spice_factor - 1), 0.0)
    contests = contests_of(outlook.contests, holding.foods)
    return course_worth(contests, quality + points) - course_worth(contests, quality)
