"""What a menu course is worth: stars on the quality track, and a chance at the best of its type."""

import numpy as np

from ...sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from ...sim.critter_kitchen.rulebook.effects import menu_value, own_effects
from ...sim.critter_kitchen.rulebook.rumors import track_factor
from ...sim.critter_kitchen.state.tokens import ALLSPICE, FIRST_SPICE, FOODS, food_of

_CONTEST = struct_type(
    track_rate=np.float64,  # stars for a point of quality, with any Fanatic seen
    stars=np.float64,
    rival=np.float64,  # the quality to beat
    doubt=np.float64,
)
CONTESTS = struct_type(courses=(_CONTEST, FOODS))
_RIVAL = struct_type(quality=(np.int32, FOODS))


@jit
def chance(lead: float, doubt: float) -> float:
    """The chance that a lead holds: even at 0, and certain from `doubt` up."""
    scaled = min(max(lead / doubt, -1.0), 1.0)
    return 0.5 + scaled * (0.75 - 0.25 * scaled * scaled)


@jit
def course_worth(contest: Struct, quality: float) -> float:
    best = contest.stars * chance(quality - contest.rival + 0.5, contest.doubt) if quality > 0 else 0.0
    return quality * contest.track_rate + best


@jit
def expect_contests(view: Struct, rival: float, doubt: float, contests: Struct) -> None:
    point = 1 / view.rules.quality_step
    for food in range(FOODS):
        contest = contests.courses[food]
        contest.track_rate, contest.rival, contest.doubt = point, rival, doubt
        contest.stars = own_effects(view).best_course_stars[food]
    for rumor in view.hand.rumors:
        contests.courses[rumor.food].track_rate += point * track_factor(rumor, rumor.food)


@jit
def add_known_rivals(view: Struct, contests: Struct) -> None:
    """Raise each quality to beat by the best such course that another player is known to hold."""
    table, best, rival = view.table, scratch(_RIVAL), scratch(_RIVAL)
    clear_struct(best)
    for seat in range(table.seats):
        pile, effects, spiced = table.players[seat].remembered, table.effects[seat], 0
        clear_struct(rival)
        for place in range(pile.count if seat != table.seat else 0):
            token = int(pile.tokens[place])
            if token < FIRST_SPICE:
                held, value = int(rival.quality[food_of(token)]), menu_value(effects, token)
                rival.quality[food_of(token)] = (
                    held + value if effects.joins_course[token] else max(held, value)
                )
            elif token < ALLSPICE:
                spiced |= 1 << token - FIRST_SPICE
        for food in range(FOODS):
            factor = int(effects.spice_factor) if spiced >> food & 1 else 1
            best.quality[food] = max(int(best.quality[food]), int(rival.quality[food]) * factor)
    for food in range(FOODS):
        contests.courses[food].rival += best.quality[food]
