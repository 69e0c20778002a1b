"""The planner's weights. `benchmarks/tune_planner.py` found them by self-play."""

from typing import NamedTuple

import numpy as np

from ....sim.compiling import record_type

#: What restricted play can forbid.
RESTRICTIONS = ("nothing", "spices", "rumors", "zous-chefs", "merchant", "truck")
NO_RESTRICTION, NO_SPICES, NO_RUMORS, NO_ZOUS_CHEFS, NO_MERCHANT, NO_TRUCK = range(len(RESTRICTIONS))


class Weights(NamedTuple):
    """Worths are in stars. A *point* is one of quality, and *typical* is the mean value in the bag."""

    # An item's worth to the coming plates
    plate: float = 0.7  # of the stars that it adds to the best plate for it
    unseen_plate: float = 0.3  # of its points, for each challenge not yet revealed
    any_point: float = 0.3  # of its points, whatever the challenges
    late_point: float = 0.1  # the same after the last cooking
    missing_type: float = 0.1  # for being a plate's first of a type
    income: float = 1.0  # typical ingredients that a plate still gains per round
    doubt: float = 3.0  # points by which a plate's quality is uncertain at the cooking
    doubt_per_round: float = 3.0
    # An item's worth to the menu
    early_menu: float = 0.1  # before the rounds of the last cooking
    late_menu: float = 0.6  # during them
    reserve: float = 0.6  # the share of each type's best that those plates cannot count on
    rival_course: float = 2.2  # the best rival's course, in typical ingredients
    rival_doubt: float = 1.5
    rival_gain: float = 0.5  # what that course gains in the last round
    late_rival_doubt: float = 1.0
    course_wait: float = 0.4  # the rounds that it takes to find a missing course
    hearsay: float = 0.6  # of what it adds to the rumors seen
    # Other things to pick
    spice_hope: float = 1.0  # the ingredient that a spice may yet find, in typical ones
    spice: float = 1.0
    wild_spice: float = 1.1
    soup: float = 1.2  # a point of soup, against a point of an ingredient
    bisque: float = 1.1
    last_soup: float = 0.5  # of what it adds to the chance of the most soup
    rumor: float = 0.5
    late_rumor: float = 0.3
    zous_chef: float = 0.6
    zous_room: float = 0.1  # for each item that it carries
    zous_goods: float = 0.5  # for each extra item that its ability brings
    # Planning
    crowding: float = 1.0  # how likely a rival's chef is to come, against a plain guess
    appeal_base: float = 0.3  # a location's draw before counting its goods
    merchant_appeal: float = 1.0
    academy_appeal: float = 1.0
    truck_appeal: float = 1.0
    other_taste: float = 0.3  # the chance that an earlier chef leaves one's favourite
    merchant: float = 1.0  # an unseen token, against the average on the markets
    merchant_range: float = 0.5  # its best is this much better, and its worst worse
    leftovers: float = 0.6  # the best leftover to reach the Academy, against that average
    leftovers_fall: float = 0.6  # each next one, against the one before
    plan_noise: float = 0.3  # keeps equal planners from all going the same way
    opening_noise: float = 0.3  # more of it in the first round, when all pantries are alike
    priority: float = 0.1  # for each place lost by picking first among equals
    # Prices of what a cooking uses up
    kept_point: float = 0.6  # a point kept for later plates, against one served now
    kept_spice: float = 1.2  # in typical ingredients
    fridge_pressure: float = 0.8  # of the best item that will not fit
    kept_soup: float = 0.9
    kept_course: float = 0.7  # of a course's worth, after the last cooking
    kept_full_menu: float = 0.4  # of the stars for seven courses, for each course kept
    kept_menu_spice: float = 0.7
    kept_spare: float = 0.05  # any other item, after the last cooking
    kept_last_soup: float = 0.08
    kept_hearsay: float = 0.6


# The weights, and the style that bends them.
TASTE = record_type(
    **dict.fromkeys((*Weights._fields, "challenges", "critic", "rumors", "noise"), np.float64),
    without=np.int64,
)
