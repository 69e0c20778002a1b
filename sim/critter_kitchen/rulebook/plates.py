"""A challenge plate: whether it may be served, its quality and its stars."""

from ...compiling import Struct, jit
from ..state.kinds import Fault
from ..state.piles import remove
from ..state.structs import MOST_SERVINGS
from ..state.tokens import FOODS, NOTHING, count_foods, food_of, includes, is_ingredient
from .effects import acts_as_spice, is_any_food, plate_value, spice_fits
from .holdings import soup_value


@jit
def clear_plate(plate: Struct) -> None:
    plate.count = plate.soup = plate.bisque = 0


@jit
def add_serving(plate: Struct, token: int, food: int, spice: int) -> None:
    serving = plate.servings[plate.count]
    serving.token, serving.food, serving.spice = token, food, spice
    serving.shares_spice, serving.pairing = False, NOTHING
    plate.count += 1


@jit
def is_served(plate: Struct) -> bool:
    return plate.count != 0 or plate.soup != 0 or plate.bisque != 0


@jit
def foods_on(plate: Struct) -> int:
    foods = 0
    for place in range(plate.count):
        foods |= 1 << int(plate.servings[place].food)
    return foods


@jit
def serving_fault(effects: Struct, serving: Struct, in_menu: bool) -> Fault:
    """What is wrong with one serving, on a plate or in the menu alike."""
    if not is_ingredient(serving.token):
        return Fault.NOT_AN_INGREDIENT
    if serving.food != food_of(serving.token):
        if serving.food >= FOODS or not is_any_food(effects, serving.token):
            return Fault.WRONG_TYPE
    if serving.spice != NOTHING:
        if not acts_as_spice(effects, serving.spice, in_menu):
            return Fault.NOT_A_SPICE
        if not spice_fits(effects, serving.spice, serving.token):
            return Fault.WRONG_SPICE
    return Fault.NONE


@jit
def plate_fault(rules: Struct, effects: Struct, required: int, plate: Struct) -> Fault:
    if plate.count > MOST_SERVINGS:
        return Fault.TOO_MANY_SERVINGS
    if plate.count <= 0:
        return Fault.NO_INGREDIENT
    for place in range(plate.count):
        serving = plate.servings[place]
        fault = serving_fault(effects, serving, False)
        if fault != Fault.NONE:
            return fault
        if not includes(required, serving.food):
            return Fault.WRONG_TYPE
        if serving.shares_spice and not _may_share_spice(effects, plate, place):
            return Fault.SHARED_SPICE
        if serving.pairing != NOTHING:
            return Fault.WRONG_PAIRING
    if count_foods(required & ~foods_on(plate)) > plate.soup + plate.bisque:
        return Fault.MISSING_TYPE
    if plate_quality(rules, effects, plate) < rules.thresholds[0]:
        return Fault.NONE if rules.serve_under_threshold else Fault.UNDER_THRESHOLD
    return Fault.NONE


@jit
def _may_share_spice(effects: Struct, plate: Struct, place: int) -> bool:
    if not effects.shared_spices or place == 0:
        return False
    serving, before = plate.servings[place], plate.servings[place - 1]
    return serving.spice == before.spice and food_of(serving.token) == food_of(before.token)


@jit
def plate_quality(rules: Struct, effects: Struct, plate: Struct) -> int:
    quality = soup_value(rules, plate.soup, plate.bisque)
    for place in range(plate.count):
        serving = plate.servings[place]
        factor = 1 if serving.spice == NOTHING else int(effects.spice_factor)
        quality += plate_value(effects, serving.token) * factor
    return quality


@jit
def is_plain_plate(required: int, plate: Struct) -> bool:
    """Exactly one ingredient of each required type, and no soup."""
    no_soup = plate.soup + plate.bisque == 0
    return no_soup and foods_on(plate) == required and plate.count == count_foods(required)


@jit
def plate_stars(rules: Struct, effects: Struct, quality: int, plain: bool) -> int:
    """A served plate's stars, with its bonuses. Under the lowest threshold it earns neither."""
    if quality < rules.thresholds[0]:
        return 0
    stars = int(effects.plate_stars + (effects.plain_plate_stars if plain else 0))
    for step in range(effects.steps):
        if quality >= effects.step_quality[step]:
            stars += int(effects.step_stars[step])
    return stars


@jit
def use_tokens(pile: Struct, plate: Struct) -> bool:
    """Take the ingredients and spices of a plate or menu out of a pile. False if any was not there."""
    all_there = True
    for place in range(plate.count):
        serving = plate.servings[place]
        all_there &= remove(pile, serving.token)
        if serving.spice != NOTHING and not serving.shares_spice:
            all_there &= remove(pile, serving.spice)
        if serving.pairing != NOTHING:
            all_there &= remove(pile, serving.pairing)
    return all_there
