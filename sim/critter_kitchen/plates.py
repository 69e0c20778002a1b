"""A challenge plate: whether it may be served, its quality and its stars."""

from ..compiling import Record, jit
from .holdings import soup_value
from .kinds import Critic, Fault, Restaurateur
from .piles import remove
from .state import MOST_SERVINGS, TIERS
from .tokens import NOTHING, count_foods, food_of, includes
from .values import plate_value, serving_fault, spice_factor


@jit
def clear_plate(plate: Record) -> None:
    plate.count = plate.soup = plate.bisque = 0


@jit
def add_serving(plate: Record, token: int, food: int, spice: int) -> None:
    serving = plate.servings[plate.count]
    serving.token, serving.food, serving.spice = token, food, spice
    serving.shares_spice, serving.pairing = False, NOTHING
    plate.count += 1


@jit
def is_served(plate: Record) -> bool:
    return plate.count != 0 or plate.soup != 0 or plate.bisque != 0


@jit
def foods_on(plate: Record) -> int:
    foods = 0
    for place in range(plate.count):
        foods |= 1 << int(plate.servings[place].food)
    return foods


@jit
def plate_fault(rules: Record, critic: Record, restaurateur: Record, required: int, plate: Record) -> Fault:
    if plate.count > MOST_SERVINGS:
        return Fault.TOO_MANY_SERVINGS
    if plate.count <= 0:
        return Fault.NO_INGREDIENT
    for place in range(plate.count):
        serving = plate.servings[place]
        fault = serving_fault(critic, restaurateur, serving, False)
        if fault != Fault.NONE:
            return fault
        if not includes(required, serving.food):
            return Fault.WRONG_TYPE
        if serving.shares_spice and not _may_share_spice(restaurateur, plate, place):
            return Fault.SHARED_SPICE
        if serving.pairing != NOTHING:
            return Fault.WRONG_PAIRING
    if count_foods(required & ~foods_on(plate)) > plate.soup + plate.bisque:
        return Fault.MISSING_TYPE
    if plate_quality(rules, critic, restaurateur, plate) < rules.thresholds[0]:
        return Fault.NONE if rules.serve_under_threshold else Fault.UNDER_THRESHOLD
    return Fault.NONE


@jit
def _may_share_spice(restaurateur: Record, plate: Record, place: int) -> bool:
    if restaurateur.kind != Restaurateur.HERON or place == 0:
        return False
    serving, before = plate.servings[place], plate.servings[place - 1]
    return serving.spice == before.spice and food_of(serving.token) == food_of(before.token)


@jit
def plate_quality(rules: Record, critic: Record, restaurateur: Record, plate: Record) -> int:
    quality = soup_value(rules, plate.soup, plate.bisque)
    for place in range(plate.count):
        serving = plate.servings[place]
        factor = 1 if serving.spice == NOTHING else spice_factor(rules, critic)
        quality += plate_value(critic, restaurateur, serving.token) * factor
    return quality


@jit
def is_plain_plate(required: int, plate: Record) -> bool:
    """Exactly one ingredient of each required type, and no soup: what the Falcon likes."""
    no_soup = plate.soup + plate.bisque == 0
    return no_soup and foods_on(plate) == required and plate.count == count_foods(required)


@jit
def plate_stars(rules: Record, critic: Record, restaurateur: Record, quality: int, plain: bool) -> int:
    """A served plate's stars, with its bonuses. Under the lowest threshold it earns neither."""
    if quality < rules.thresholds[0]:
        return 0
    stars = 0
    for tier in range(TIERS):
        if quality >= rules.thresholds[tier]:
            stars = int(rules.tier_stars[tier])
    if critic.kind == Critic.CAPYBARA:
        stars += int(critic.stars)
    if restaurateur.kind == Restaurateur.FALCON and plain:
        stars += int(restaurateur.bonus)
    if restaurateur.kind == Restaurateur.GRAHAM and quality >= restaurateur.quality:
        stars += int(restaurateur.bonus)
    return stars


@jit
def full_cooking_stars(restaurateur: Record) -> int:
    """The bonus for serving every plate of a cooking."""
    return int(restaurateur.bonus) if restaurateur.kind == Restaurateur.MARTHA else 0


@jit
def use_tokens(pile: Record, plate: Record) -> bool:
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
