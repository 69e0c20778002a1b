"""The planner's hand-written weights. `benchmarks/tune_planner.py` found them by self-play."""

from typing import NamedTuple

import numpy as np

from ....sim.compiling import Struct, jit, struct_type

#: What restricted play can forbid.
RESTRICTIONS = ("nothing", "spices", "rumors", "zous-chefs", "merchant", "truck")
NO_RESTRICTION, NO_SPICES, NO_RUMORS, NO_ZOUS_CHEFS, NO_MERCHANT, NO_TRUCK = range(len(RESTRICTIONS))


class Weights(NamedTuple):
    """Worths are in stars. A *point* is one of quality, and *typical* is the mean value in the bag."""

    # An item's worth to the coming plates
    plate: float = 0.46  # of the stars that it adds to the best plate for it
    unseen_plate: float = 0.11  # of its points, for each challenge not yet revealed
    any_point: float = 0.9  # of its points, whatever the challenges
    late_point: float = 0.12  # the same after the last cooking
    missing_type: float = 0.027  # for being a plate's first of a type
    income: float = 0.47  # typical ingredients that a plate still gains per round
    doubt: float = 4.9  # points by which a plate's quality is uncertain at the cooking
    doubt_per_round: float = 3.3
    # An item's worth to the menu
    early_menu: float = 0.1  # before the rounds of the last cooking
    late_menu: float = 0.49  # during them
    reserve: float = 0.31  # the share of each type's best that those plates cannot count on
    rival_course: float = 1.7  # the best rival's course, in typical ingredients
    rival_doubt: float = 1.1
    rival_gain: float = 0.96  # what that course gains in the last round
    late_rival_doubt: float = 1.0
    course_wait: float = 1.4  # the rounds that it takes to find a missing course
    seen_rumors: float = 0.99  # of what it adds to the rumors
    # Other things to pick
    spice_hope: float = 0.94  # the ingredient that a spice may yet find, in typical ones
    spice: float = 0.91
    wild_spice: float = 1.1
    soup: float = 1.8  # a point of soup, against a point of an ingredient
    bisque: float = 0.79
    last_soup: float = 0.95  # of what it adds to the chance of the most soup
    rumor: float = 0.68
    late_rumor: float = 0.47
    zous_chef: float = 2.6
    zous_room: float = 0.056  # for each item that it carries
    zous_goods: float = 0.51  # for each extra item that its ability brings
    # What tokens are worth to anybody
    face_wanted: float = 0.13  # more, for a type that a plate on show needs
    face_spice: float = 0.96  # in typical ingredients
    face_allspice: float = 1.5
    face_rumor: float = 0.74
    # Planning
    crowding: float = 1.5  # scales the other players' chefs
    eagerness: float = 2.8  # how far they move towards the better bets at each adjustment
    priority: float = 1.2  # how much of the priority order is still there when shopping reaches a location
    other_taste: float = 0.31  # the chance that the chefs before leave one's favourite
    any_other_taste: float = 0.089
    merchant: float = 1.1  # an unseen token, against the average on show
    merchant_range: float = 0.47  # its best is this much better, and its worst worse
    leftovers: float = 1.2  # the best leftover to reach the Academy, against that average
    leftovers_fall: float = 0.59  # each next one, against the one before
    plan_noise: float = 0.092  # how much it leaves to the dice, in average tokens
    opening_noise: float = 0.23  # more in the first round, when all pantries are alike
    # Prices of what a cooking uses up
    kept_point: float = 1.1  # a point kept for later plates, against one served now
    kept_spice: float = 0.85  # in typical ingredients
    fridge_pressure: float = 0.65  # of the best item that will not fit
    kept_soup: float = 1.3
    kept_course: float = 0.96  # of a course's worth, after the last cooking
    kept_full_menu: float = 0.49  # of the stars for seven courses, for each course kept
    kept_pair: float = 0.71  # of what its spice would add
    refill: float = 0.3  # the chance of picking another of its type in time
    refill_value: float = 1.0  # and that one's value, in typical ingredients
    kept_menu_spice: float = 0.58
    kept_spare: float = 0.053  # any other item, after the last cooking
    kept_last_soup: float = 0.077
    kept_seen_rumors: float = 0.41


# The weights, and the style that bends them.
STYLE = struct_type(
    **dict.fromkeys((*Weights._fields, "challenges", "critic", "rumors", "noise"), np.float64),
    without=np.int64,
    model=np.int64,  # where the learned weights are in memory, or 0 to do without
)


@jit
def make_usual(style: Struct) -> None:
    """The style that other players are taken to have."""
    style.challenges = style.critic = style.rumors = 1.0
    style.noise, style.without = 0.0, NO_RESTRICTION
