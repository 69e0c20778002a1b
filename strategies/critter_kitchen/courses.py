"""What a menu course is worth: stars on the quality track, and a chance at the best of its type."""

from typing import Any, NamedTuple

from ...sim.compiling import Struct, jit, struct_type
from ...sim.compiling.lanes import (
    LANES,
    Lanes,
    clipped,
    lane,
    lane_numbers,
    lanes,
    lanes_of_bits,
    look_up,
    maximum,
    minimum,
    where,
)
from ...sim.critter_kitchen.rulebook.effects import menu_value
from ...sim.critter_kitchen.rulebook.rumors import track_factor
from ...sim.critter_kitchen.state.tokens import FIRST_SPICE, FOODS, food_of, is_spice


class Contest(NamedTuple):
    """One course's in plain numbers, or several in lanes."""

    track_rate: Any  # stars for a point of quality, with any Fanatic seen
    stars: Any
    rival: Any  # the quality to beat
    doubt: Any


#: A lane for each food.
CONTESTS = struct_type(**dict.fromkeys(Contest._fields, LANES))


@jit
def contest_of(contests: Struct, food: int) -> Contest:
    track_rate, stars = lane(contests.track_rate, food), lane(contests.stars, food)
    return Contest(track_rate, stars, lane(contests.rival, food), lane(contests.doubt, food))


@jit
def contests_of(contests: Struct, foods: Lanes) -> Contest:
    return Contest(
        look_up(lanes(contests.track_rate), foods),
        look_up(lanes(contests.stars), foods),
        look_up(lanes(contests.rival), foods),
        look_up(lanes(contests.doubt), foods),
    )


@jit
def chance(lead: Any, doubt: Any) -> Any:
    """The chance that a lead holds: even at 0, and certain from `doubt` up."""
    scaled = clipped(lead * (1 / doubt), -1.0, 1.0)
    return 0.5 + scaled * (0.75 - 0.25 * scaled * scaled)


@jit
def course_worth(contest: Contest, quality: Any) -> Any:
    best = contest.stars * chance(quality - contest.rival + 0.5, contest.doubt)
    return quality * contest.track_rate + best * (quality > 0)


@jit
def expect_contests(view: Struct, seat: int, rival: Lanes, doubt: Lanes, contests: Struct) -> None:
    contests.track_rate, contests.rival, contests.doubt = lanes(1 / view.rules.quality_step), rival, doubt
    contests.stars = look_up(view.table.effects[seat].best_course_stars, minimum(lane_numbers(), FOODS - 1))


@jit
def add_fanatics(view: Struct, contests: Struct) -> None:
    """Those that the player has seen."""
    times = lanes(1.0)
    for rumor in view.hand.rumors:
        times += where(lane_numbers() == rumor.food, track_factor(rumor, rumor.food), 0.0)
    contests.track_rate = times * lanes(contests.track_rate)


@jit
def best_known_courses(table: Struct, apart_from: int) -> Lanes:
    """For each food, the quality of the best course that another player is known to hold."""
    best = lanes(0.0)
    for seat in range(table.seats):
        pile, effects, quality, spiced = table.players[seat].remembered, table.effects[seat], lanes(0.0), 0
        for place in range(pile.count if seat != apart_from else 0):
            token = int(pile.tokens[place])
            value = (lane_numbers() == food_of(token)) * menu_value(effects, token)
            quality = maximum(quality, value + quality * effects.joins_course[token])
            spiced |= int(is_spice(token)) << max(token - FIRST_SPICE, 0)
        best = maximum(best, where(lanes_of_bits(spiced), quality * effects.spice_factor, quality))
    return best
