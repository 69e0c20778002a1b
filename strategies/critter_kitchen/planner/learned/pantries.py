"""What the networks for picks and for prices are told of the player's own pantry."""

from .....sim.compiling import Struct, jit
from .....sim.compiling.lanes import Lanes, lanes, look_up, maximum, minimum, total
from .....sim.critter_kitchen.rulebook.holdings import count_rumor_tokens, soup_value
from ..extras import soup_lead
from ..outlook import count_uses
from .features import STAGE, describe_stage
from .network import columns, numbers

PANTRY = numbers(
    "over_fridge", "rumors_seen", "soup", "soup_lead", "missing_courses", "wild_spices", stage=STAGE
)
#: Of one type. Values are in typical ingredients.
HOLDING = columns("none_held", "top", "spare_points", "spices", "plates", "rival_course")


@jit
def describe_pantry(view: Struct, outlook: Struct, told: Struct) -> None:
    rules, me = view.rules, view.table.players[view.table.seat]
    describe_stage(view, outlook, told.stage)
    told.missing_courses, told.over_fridge = total(lanes(outlook.pantry.top) == 0) / 2 - 1.5, 0.0
    if outlook.cookings_left > 0:
        over = int(view.hand.pantry.count) - int(rules.fridge[rules.cookings - outlook.cookings_left])
        told.over_fridge = min(max(over * 0.2, -2.0), 2.0)
    told.rumors_seen, told.wild_spices = count_rumor_tokens(me), min(outlook.pantry.wild_spices, 2.0)
    per_typical = 1 / outlook.typical
    told.soup = min(soup_value(rules, me.soup, me.bisque) * per_typical, 3.0) - 1
    told.soup_lead = min(max(soup_lead(view, view.table.seat) * per_typical, -2.0), 2.0)


@jit
def describe_holding(outlook: Struct, foods: Lanes, has_type: Lanes, told: Struct) -> None:
    pantry = outlook.pantry
    top = look_up(lanes(pantry.top), foods)
    told.none_held, told.top = has_type * (top == 0), has_type * in_typicals(outlook, top)
    spare = maximum(look_up(lanes(pantry.plate_points), foods) - top, 0.0)
    told.spare_points = has_type * in_typicals(outlook, spare)
    told.spices = has_type * minimum(look_up(lanes(pantry.spices), foods), 2.0)
    told.plates = has_type * look_up(count_uses(outlook), foods)
    told.rival_course = has_type * (in_typicals(outlook, look_up(lanes(outlook.contests.rival), foods)) - 1.5)


@jit
def in_typicals(outlook: Struct, points: Lanes) -> Lanes:
    return minimum(points * (1 / outlook.typical), 3.5)
