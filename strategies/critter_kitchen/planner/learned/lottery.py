"""Draws one plan from all the legal ones, each with odds of e to the sum of its chefs' scores."""

import numpy as np

from .....sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from .....sim.compiling.lanes import Lanes, exp, lane, lanes, largest, maximum, minimum, swapped, total, where
from .....sim.critter_kitchen.rulebook.locations import NOWHERE
from .....sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from .....sim.critter_kitchen.state.structs import MOST_LOCATIONS
from .....sim.dice import uniform
from ...inventory import first_item
from .queues import BY_CHEF

_CHEFS = struct_type(by_chef=(np.float64, CHEFS))
# In `expect_visits`, no location is further than this below a chef's best: single precision would lose it.
_WIDEST = 7.0

# For each set of chefs, the odds of all the ways to place them at this location or later ones.
_ONWARD = struct_type(odds=(np.float64, 1 << CHEFS))
_LOTTERY = struct_type(odds=(_CHEFS, MOST_LOCATIONS), onward=(_ONWARD, MOST_LOCATIONS + 1))


@jit
def draw_plan(
    scores: Struct, chefs: int, locations: int, allowed: Lanes, dice: Struct, choice: Struct
) -> None:
    lottery = scratch(_LOTTERY)
    _add_up_odds(scores, chefs, locations, allowed, lottery)
    for chef in range(CHEFS):
        choice.plan[chef] = NOWHERE
    waiting = (1 << chefs) - 1
    for location in range(locations):
        later = lottery.onward[location + 1].odds
        ticket = uniform(dice) * lottery.onward[location].odds[waiting] - later[waiting]
        untried, sent = waiting, NOWHERE
        while untried != 0 and ticket >= 0:
            chef = first_item(untried)
            untried &= untried - 1
            odds = lottery.odds[location].by_chef[chef] * later[waiting ^ 1 << chef]
            ticket, sent = ticket - odds, chef if odds > 0 else sent
        if sent != NOWHERE:
            choice.plan[sent] = location
            waiting ^= 1 << sent


@jit
def _add_up_odds(scores: Struct, chefs: int, locations: int, allowed: Lanes, lottery: Struct) -> None:
    roots = scratch(BY_CHEF)
    for chef in range(chefs):
        # Eighth roots, since single precision is too narrow for the odds.
        roots.by_chef[chef] = exp(_below_best(lanes(scores.by_chef[chef]), allowed) * (1 / 8)) * allowed
        for location in range(locations):
            odds = lane(roots.by_chef[chef], location)
            odds *= odds
            odds *= odds
            lottery.odds[location].by_chef[chef] = odds * odds
    clear_struct(lottery.onward[locations])
    lottery.onward[locations].odds[0] = 1.0
    for location in range(locations - 1, -1, -1):
        later = lottery.onward[location + 1].odds
        for waiting in range(1 << chefs):
            odds, untried = later[waiting], waiting
            while untried != 0:
                chef = first_item(untried)
                untried &= untried - 1
                odds += lottery.odds[location].by_chef[chef] * later[waiting ^ 1 << chef]
            lottery.onward[location].odds[waiting] = odds


@jit
def _below_best(scores: Lanes, allowed: Lanes) -> Lanes:
    return minimum(scores - largest(where(allowed, scores, -np.inf)), 0.0)


@jit
def expect_visits(scores: Struct, chefs: int, allowed: Lanes, visits: Struct) -> None:
    """How often the draw sends each chef to each location: its odds, by the others' of being elsewhere."""
    a, b, c = _odds(scores, 0, allowed), _odds(scores, 1, allowed), _odds(scores, 2, allowed)
    no_a, no_b, no_c = _elsewhere(a), _elsewhere(b), _elsewhere(c)
    no_ab, no_ac, no_bc = _elsewhere(a * b), _elsewhere(a * c), _elsewhere(b * c)
    # Inclusion and exclusion take out the plans in which two chefs meet.
    for_a, for_b, for_c = no_b * no_c - no_bc, no_a * no_c - no_ac, no_a * no_b - no_ab
    visits.by_chef[ZOUS] = lanes(0.0)
    if chefs > ZOUS:
        z = _odds(scores, ZOUS, allowed)
        no_z, no_az, no_bz, no_cz = _elsewhere(z), _elsewhere(a * z), _elsewhere(b * z), _elsewhere(c * z)
        for_z = for_a * no_a - no_ab * no_c - no_ac * no_b + 2 * _elsewhere(a * b * c)
        for_a = for_a * no_z - no_bz * no_c - no_cz * no_b + 2 * _elsewhere(b * c * z)
        for_b = for_b * no_z - no_az * no_c - no_cz * no_a + 2 * _elsewhere(a * c * z)
        for_c = for_c * no_z - no_az * no_b - no_bz * no_a + 2 * _elsewhere(a * b * z)
        visits.by_chef[ZOUS] = _as_chances(z, for_z)
    visits.by_chef[0], visits.by_chef[1] = _as_chances(a, for_a), _as_chances(b, for_b)
    visits.by_chef[2] = _as_chances(c, for_c)


@jit
def _odds(scores: Struct, chef: int, allowed: Lanes) -> Lanes:
    return exp(maximum(_below_best(lanes(scores.by_chef[chef]), allowed), -_WIDEST)) * allowed


@jit
def _elsewhere(odds: Lanes) -> Lanes:
    """For each lane, the sum of all the others."""
    pairs = odds + swapped(odds, 1)
    return swapped(odds, 1) + swapped(pairs, 2) + swapped(pairs + swapped(pairs, 2), 4)


@jit
def _as_chances(own: Lanes, others: Lanes) -> Lanes:
    odds = own * maximum(others, 1e-7)
    return odds / total(odds)
