"""Folds the cards in play into each player's tables, and looks things up in them.

The other chapters, and the strategies, read those tables and need not know which card wrote them.
"""

from ...compiling import Struct, copy_struct, jit
from ..cards.effects import Effect
from ..state.tokens import (
    ALLSPICE,
    FOODS,
    food_of,
    includes,
    ingredient,
    is_ingredient,
    is_rumor,
    is_spice,
    printed_value,
    spice_for,
)

_LAST_STAGE = int(Effect.MULTIPLY_VALUE)


@jit
def fold_effects(rules: Struct, table: Struct) -> None:
    """Work out `table.effects` from the critic and the restaurateurs."""
    critic = rules.card_effects[table.critic.effects]
    table.effects_key = 1 + int(table.critic.effects)
    for seat in range(table.seats):
        effects, own = table.effects[seat], int(table.players[seat].restaurateur.effects)
        table.effects_key = table.effects_key << 8 | own
        copy_struct(effects, rules.without_cards)
        # Both cards' new values come before their additions, and those before their factors.
        for stage in range(_LAST_STAGE + 1):
            _apply_card(critic, stage, True, effects)
            _apply_card(rules.card_effects[own], stage, False, effects)


@jit
def _apply_card(card: Struct, stage: int, values_menu: bool, effects: Struct) -> None:
    """Only the critic changes what an ingredient is worth in the menu."""
    for place in range(card.count):
        row = card.rows[place]
        if min(int(row.kind), _LAST_STAGE) != stage:
            continue
        if row.kind > Effect.BEST_COURSE_STARS:
            _apply_to_player(row, effects)
            continue
        for food in range(FOODS):
            if includes(row.foods, food):
                _apply_to_food(row, food, values_menu, effects)


@jit
def _apply_to_food(row: Struct, food: int, values_menu: bool, effects: Struct) -> None:
    kind, number = int(row.kind), int(row.number)
    if kind == Effect.ANY_TYPE:
        effects.any_type |= 1 << food
    elif kind == Effect.ACTS_AS_SPICE:
        effects.spice_foods |= 1 << food
    elif kind == Effect.PAIRING:
        effects.pairing_foods |= 1 << food
        effects.pairing_stars[food] += number
    elif kind == Effect.BEST_COURSE_STARS:
        effects.best_course_stars[food] += number
    else:
        for token in range(ingredient(food, row.lowest), ingredient(food, row.highest) + 1):
            if kind == Effect.JOINS_COURSE:
                effects.joins_course[token] = True
            elif kind == Effect.NO_FRIDGE:
                effects.needs_fridge[token] = False
            elif kind != Effect.INGREDIENT_STARS:
                effects.plate_values[token] = revalued(kind, plate_value(effects, token), number)
                if values_menu:
                    effects.menu_values[token] = revalued(kind, menu_value(effects, token), number)
            elif menu_value(effects, token) >= row.at_least:
                effects.menu_stars[token] += number


@jit
def revalued(kind: int, value: int, number: int) -> int:
    if kind == Effect.NEW_VALUE:
        return number
    return value + number if kind == Effect.ADD_VALUE else value * number


@jit
def _apply_to_player(row: Struct, effects: Struct) -> None:
    kind, number = int(row.kind), int(row.number)
    effects.wild_spices |= kind == Effect.WILD_SPICES
    effects.shared_spices |= kind == Effect.SHARED_SPICES
    effects.rumor_spices |= kind == Effect.RUMOR_SPICES
    effects.consolation_draw |= kind == Effect.CONSOLATION_DRAW
    effects.extra_rumor |= kind == Effect.EXTRA_RUMOR
    if kind == Effect.LARGE_COURSE:
        effects.large_course = max(int(effects.large_course), number)
    elif kind == Effect.SPICE_FACTOR:
        effects.spice_factor = number
    elif kind == Effect.PLATE_STARS:
        effects.plate_stars += number
    elif kind == Effect.PLAIN_PLATE_STARS:
        effects.plain_plate_stars += number
    elif kind == Effect.QUALITY_STARS:
        effects.step_quality[effects.steps], effects.step_stars[effects.steps] = row.at_least, number
        effects.steps += 1
    elif kind == Effect.FULL_COOKING_STARS:
        effects.full_cooking_stars += number
    elif kind == Effect.MOVE_UP:
        effects.moves_up += number
    elif kind == Effect.DRAW_IN_FRONT:
        effects.draws_in_front += number


@jit
def own_effects(view: Struct) -> Struct:
    """The tables of the player whose decision is due."""
    return view.table.effects[view.table.seat]


@jit
def menu_value(effects: Struct, token: int) -> int:
    """An ingredient's value before spice. It is the same for every player."""
    return int(effects.menu_values[token])


@jit
def plate_value(effects: Struct, token: int) -> int:
    return int(effects.plate_values[token])


@jit
def is_any_food(effects: Struct, token: int) -> bool:
    """Whether it serves as any type and takes any spice."""
    return includes(effects.any_type, food_of(token))


@jit
def acts_as_spice(effects: Struct, token: int, in_menu: bool) -> bool:
    as_ingredient = is_ingredient(token) & includes(effects.spice_foods, food_of(token))
    return as_ingredient | is_spice(token) | (is_rumor(token) & in_menu & bool(effects.rumor_spices))


@jit
def fits_anything(effects: Struct, spice: int) -> bool:
    """Whether something that acts as a spice is as good as an allspice."""
    return (spice == ALLSPICE) | (not is_spice(spice)) | bool(effects.wild_spices)


@jit
def spice_fits(effects: Struct, spice: int, token: int) -> bool:
    """Whether something that acts as a spice may go on this ingredient."""
    return fits_anything(effects, spice) | (spice == spice_for(food_of(token))) | is_any_food(effects, token)


@jit
def may_pair(effects: Struct, token: int, other: int) -> bool:
    """Whether this ingredient of the menu may bring that other one into its course."""
    allowed = is_ingredient(other) & includes(effects.pairing_foods, food_of(other))
    return allowed & (printed_value(other) == printed_value(token))
