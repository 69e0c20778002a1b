"""The part of the planner that was learned in self-play."""

from .....sim.compiling import Struct, entry, scratch, viewed_as
from .....sim.compiling.addresses import struct_at
from ..outlook import OUTLOOK, look_ahead
from ..weights import STYLE
from .forecast import CROWDS
from .model import MODEL
from .routes import ROUTE_SHEET, draw_routes, score_routes


@entry
def plan_by_model(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    style, outlook, sheet = viewed_as(parameters, STYLE), scratch(OUTLOOK), scratch(ROUTE_SHEET)
    look_ahead(view, style, outlook)
    score_routes(view, style, outlook, struct_at(style.model, MODEL), scratch(CROWDS), sheet)
    draw_routes(view, style, sheet, dice, choice)
