"""What ingredients are worth and what may spice them, under the critic and a restaurateur."""

from ..compiling import Record, jit
from .kinds import Critic, Fault, Restaurateur
from .tokens import (
    ALLSPICE,
    FOODS,
    NOTHING,
    food_of,
    includes,
    is_ingredient,
    is_rumor,
    is_spice,
    printed_value,
    spice_for,
)


@jit
def menu_value(critic: Record, token: int) -> int:
    """An ingredient's value: before spice, but after the Kangaroo or the Rabbit."""
    return _value(critic, token, 0)


@jit
def plate_value(critic: Record, restaurateur: Record, token: int) -> int:
    """An ingredient's value on a challenge plate, where the Bobcat and the Goat add to it."""
    favoured = False
    if restaurateur.kind == Restaurateur.BOBCAT:
        favoured = includes(restaurateur.foods, food_of(token))
    elif restaurateur.kind == Restaurateur.GOAT:
        favoured = printed_value(token) == restaurateur.value
    return _value(critic, token, restaurateur.bonus if favoured else 0)


@jit
def _value(critic: Record, token: int, bonus: int) -> int:
    value = printed_value(token)
    if critic.kind == Critic.KANGAROO and value == critic.value:
        value = int(critic.worth)
    value += int(bonus)
    if critic.kind == Critic.RABBIT and food_of(token) == critic.food:
        value *= int(critic.factor)
    return value


@jit
def spice_factor(rules: Record, critic: Record) -> int:
    return int(critic.factor if critic.kind == Critic.TREE_SHREW else rules.spice_factor)


@jit
def is_any_food(critic: Record, token: int) -> bool:
    """The Badger's mushrooms serve as any type and take any spice."""
    return critic.kind == Critic.BADGER and food_of(token) == critic.food


@jit
def acts_as_spice(critic: Record, token: int, in_menu: bool) -> bool:
    if is_ingredient(token):
        return critic.kind == Critic.SAINT_BERNARD and food_of(token) == critic.food
    return is_spice(token) or (is_rumor(token) and in_menu and critic.kind == Critic.JERBOA)


@jit
def spice_fits(critic: Record, restaurateur: Record, spice: int, token: int) -> bool:
    """Whether something that acts as a spice may go on this ingredient."""
    if spice == ALLSPICE or not is_spice(spice) or restaurateur.kind == Restaurateur.JULIA:
        return True
    return spice == spice_for(food_of(token)) or is_any_food(critic, token)


@jit
def serving_fault(critic: Record, restaurateur: Record, serving: Record, in_menu: bool) -> Fault:
    """What is wrong with one serving, on a plate or in the menu alike."""
    if not is_ingredient(serving.token):
        return Fault.NOT_AN_INGREDIENT
    if serving.food != food_of(serving.token):
        if serving.food >= FOODS or not is_any_food(critic, serving.token):
            return Fault.WRONG_TYPE
    if serving.spice != NOTHING:
        if not acts_as_spice(critic, serving.spice, in_menu):
            return Fault.NOT_A_SPICE
        if not spice_fits(critic, restaurateur, serving.spice, serving.token):
            return Fault.WRONG_SPICE
    return Fault.NONE
