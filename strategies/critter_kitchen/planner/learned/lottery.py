"""Draws one plan from all the legal ones, each with odds of e to the sum of its chefs' scores."""

import math

import numpy as np

from .....sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from .....sim.critter_kitchen.rulebook.locations import NOWHERE
from .....sim.critter_kitchen.state.kinds import CHEFS
from .....sim.critter_kitchen.state.structs import MOST_LOCATIONS
from .....sim.dice import uniform
from ...inventory import first_item

_CHEFS = struct_type(by_chef=(np.float64, CHEFS))
SCORES = struct_type(at=(_CHEFS, MOST_LOCATIONS))
#: The score of a location that a chef must not go to.
CLOSED = -np.inf
# No open location is further than this below a chef's best, so that some plan always has odds above 0.
_WIDEST = 150.0

# For each set of chefs, the odds of all the ways to place them at this location or later ones.
_ONWARD = struct_type(odds=(np.float64, 1 << CHEFS))
_LOTTERY = struct_type(odds=(_CHEFS, MOST_LOCATIONS), onward=(_ONWARD, MOST_LOCATIONS + 1))


@jit
def draw_plan(scores: Struct, chefs: int, locations: int, dice: Struct, choice: Struct) -> None:
    lottery = scratch(_LOTTERY)
    _add_up_odds(scores, chefs, locations, lottery)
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
def _add_up_odds(scores: Struct, chefs: int, locations: int, lottery: Struct) -> None:
    for chef in range(chefs):
        best = CLOSED
        for location in range(locations):
            best = max(best, scores.at[location].by_chef[chef])
        for location in range(locations):
            score = scores.at[location].by_chef[chef]
            odds = math.exp(max(score - best, -_WIDEST))
            lottery.odds[location].by_chef[chef] = 0.0 if score == CLOSED else odds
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
