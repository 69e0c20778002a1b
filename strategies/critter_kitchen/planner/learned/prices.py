"""Corrects the hand-written prices at a cooking, type by type, by what self-play showed of such pantries."""

from .....sim.compiling import Struct, jit
from .....sim.compiling.lanes import lane, lane_numbers, lanes, minimum, total, where
from .....sim.critter_kitchen.rulebook.effects import fits_anything, own_effects
from .....sim.critter_kitchen.rulebook.turn_order import priority_of
from .....sim.critter_kitchen.state.tokens import FIRST_SPICE, FOODS, food_of
from ...inventory import STAR
from ..outlook import count_uses
from .network import OUTPUTS, columns, numbers, score_rows, sheet_type
from .pantries import HOLDING, PANTRY, describe_holding, describe_pantry, in_typicals
from .picks import correction_scale

_COOKING = numbers(
    "priority",
    "zous_chef",
    "usable_points",
    "other_types",  # held, but needed by no plate
    pantry=PANTRY,
)
# A row for each food, and the last for soup and wild spices.
_TYPES = columns("flexible", "second", "track_rate", "stars", holding=HOLDING)
PRICE_SHEET = sheet_type(_COOKING, _TYPES, 16)

# Each row's scores: a share more for an ingredient or soup, a sum more for it, a share more for its lead as
# a course, and a share more for a spice.
_PRICE, _SURCHARGE, _LEAD, _SPICE = range(OUTPUTS)
_FLEXIBLE = FOODS
_SURCHARGE_SCALE = 0.5


@jit
def score_prices(view: Struct, outlook: Struct, network: Struct, sheet: Struct) -> None:
    table, pantry, told, rows = view.table, outlook.pantry, sheet.context, sheet.rows
    is_food, needed = lane_numbers() < FOODS, count_uses(outlook) > 0
    describe_pantry(view, outlook, told.pantry)
    told.priority, told.zous_chef = (
        priority_of(table, table.seat) / (table.seats - 1),
        table.zous_employer == table.seat,
    )
    told.usable_points = min(total(needed * lanes(pantry.plate_points)) / outlook.typical / 3, 5.0) - 2.5
    told.other_types = total(where(needed, 0.0, (lanes(pantry.top) > 0) + (lanes(pantry.second) > 0))) / 2
    describe_holding(outlook, lane_numbers(), is_food, rows.holding)
    rows.flexible, rows.second = 1 - is_food, in_typicals(outlook, lanes(pantry.second))
    rows.track_rate = minimum(lanes(outlook.contests.track_rate) * view.rules.quality_step, 3.0) - 1
    rows.stars = minimum(lanes(pantry.stars) + lanes(outlook.contests.stars), 3.0) - 1
    score_rows(network, sheet, FOODS + 1)


@jit
def correct_prices(view: Struct, outlook: Struct, sheet: Struct, inventory: Struct) -> None:
    unit = _SURCHARGE_SCALE * correction_scale(view, outlook) * STAR
    for number in range(inventory.count):
        item = inventory.items[number]
        if number < inventory.ingredients:
            food = food_of(item.token)
            item.price = _whole(
                item.price * _factor(sheet, food, _PRICE) + unit * _score(sheet, food, _SURCHARGE)
            )
            item.course_lead = int(item.course_lead * _factor(sheet, food, _LEAD))
        else:
            food = (
                _FLEXIBLE if fits_anything(own_effects(view), item.token) else int(item.token) - FIRST_SPICE
            )
            item.price = _whole(item.price * _factor(sheet, food, _SPICE))
    inventory.soup_price = _whole(inventory.soup_price * _factor(sheet, _FLEXIBLE, _PRICE))


@jit
def _score(sheet: Struct, row: int, output: int) -> float:
    return min(max(lane(sheet.scores, row * OUTPUTS + output), -1.5), 1.5)


@jit
def _factor(sheet: Struct, row: int, output: int) -> float:
    return max(1 + _score(sheet, row, output), 0.1)


@jit
def _whole(price: float) -> int:
    """Never free, so that nothing is used up for no gain."""
    return max(int(price), 1)
