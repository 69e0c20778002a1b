"""The part of the planner that was learned in self-play."""

from .....sim.compiling import Struct, entry, scratch, viewed_as
from .....sim.compiling.addresses import struct_at
from ..outlook import OUTLOOK, look_ahead
from ..weights import STYLE
from .forecast import FORECAST, SHEETS, forecast_plans
from .model import MODEL
from .queues import BY_CHEF
from .routes import draw_routes, score_routes


@entry
def plan_by_model(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    style, outlook, scores = viewed_as(parameters, STYLE), scratch(OUTLOOK), scratch(BY_CHEF)
    # The forecast is the same for every seat, so the first to plan leaves it for the others.
    notes, forecast = view.notes, viewed_as(view.notes, FORECAST)
    if notes.author != style.model:
        forecast_plans(view, style, struct_at(style.model, MODEL).routes, scratch(SHEETS), forecast)
        notes.author = style.model if notes.kept else 0
    look_ahead(view, style, outlook)
    score_routes(view, style, outlook, forecast, scores)
    draw_routes(view, style, scores, dice, choice)
