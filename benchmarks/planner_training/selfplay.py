"""Plays compiled games, and notes what each network was told and what was then chosen."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamesim.sim.compiling import (
    Struct,
    address_of,
    call_address,
    clear_struct,
    copy_struct,
    entry,
    jit,
    new_struct,
    scratch,
    struct_type,
    viewed_as,
)
from gamesim.sim.compiling.addresses import struct_at
from gamesim.sim.compiling.lanes import lane, lane_numbers, lanes, maximum, total
from gamesim.sim.compiling.structs import pointer_to
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.rulebook.holdings import count_rumor_tokens, soup_value
from gamesim.sim.critter_kitchen.rulebook.turn_order import priority_of
from gamesim.sim.critter_kitchen.state.kinds import CHEFS, Due
from gamesim.sim.critter_kitchen.state.structs import DECISION_STRUCTS
from gamesim.sim.critter_kitchen.state.tokens import LEAVE
from gamesim.sim.dice import uniform
from gamesim.sim.protocol import Matchup
from gamesim.strategies.critter_kitchen.courses import contests_of, course_worth
from gamesim.strategies.critter_kitchen.inventory import INVENTORY
from gamesim.strategies.critter_kitchen.planner.card_worth import ability_stars, zous_chef_gains
from gamesim.strategies.critter_kitchen.planner.extras import soup_lead
from gamesim.strategies.critter_kitchen.planner.learned.features import STAGE, describe_stage
from gamesim.strategies.critter_kitchen.planner.learned.forecast import (
    FORECAST,
    ROUTE_SHEET,
    SHEETS,
    forecast_plans,
)
from gamesim.strategies.critter_kitchen.planner.learned.model import MODEL
from gamesim.strategies.critter_kitchen.planner.learned.network import OUTPUTS, ROWS, Number, numbers
from gamesim.strategies.critter_kitchen.planner.learned.picks import (
    PICK_SHEET,
    correct_picks,
    correction_scale,
)
from gamesim.strategies.critter_kitchen.planner.learned.prices import (
    PRICE_SHEET,
    correct_prices,
    score_prices,
)
from gamesim.strategies.critter_kitchen.planner.learned.queues import BY_CHEF
from gamesim.strategies.critter_kitchen.planner.learned.routes import draw_routes, score_routes
from gamesim.strategies.critter_kitchen.planner.outlook import OUTLOOK, look_ahead
from gamesim.strategies.critter_kitchen.planner.prices import price_pantry
from gamesim.strategies.critter_kitchen.planner.shortlist import (
    SHORTLIST,
    add_unseen_rumors,
    best_listed,
    had_better_leave,
    list_picks,
)
from gamesim.strategies.critter_kitchen.planner.weights import STYLE
from gamesim.strategies.critter_kitchen.plating import best_plates

#: In training a pick is drawn with odds of e to its worth over this many stars.
PICK_TEMPERATURE = 0.15
# A pick that is surer than this teaches too little for its cost.
_SURE = 0.95
#: In training each score for a price is moved this far, up or down.
PRICE_NUDGE = 0.15
_MOST_PLANS, _MOST_PICKS = 4000, 24_000

#: How a player stands as a round begins, from which the baseline expects their stars.
STANDING = numbers(
    "stars",
    "card_stars",
    "plate_stars",
    "plate_points",
    "poorest_plate",
    "tops",
    "course_stars",
    "courses",
    "extras",
    "tokens",
    "matched_spices",
    "spare_spices",
    "wild_spices",
    "soup",
    "soup_lead",
    "rumors_seen",
    "rumor_stars",
    "zous_chef",
    "zous_room",
    "zous_goods",
    "priority",
    "in_front",
    "learns",
    "point",
    stage=STAGE,
)
_PLAN = struct_type(standing=STANDING, plan=(np.int64, CHEFS), scores=BY_CHEF, sheet=ROUTE_SHEET)
_PICK = struct_type(
    plan=np.int64,  # the place of the player's plan for that round
    chosen=np.int64,
    scale=np.float64,
    chances=(Number, ROWS),
    sheet=PICK_SHEET,
)
_COOKING = struct_type(plan=np.int64, nudges=(Number, ROWS * OUTPUTS), sheet=PRICE_SHEET)
_NOTES = struct_type(
    plans_made=np.int64,
    picks_made=np.int64,
    cookings_made=np.int64,
    forecast=FORECAST,
    sheets=SHEETS,
    plans=(_PLAN, _MOST_PLANS),
    picks=(_PICK, _MOST_PICKS),
    cookings=(_COOKING, _MOST_PLANS),
)
_TRAINEE = struct_type(style=STYLE, notes=np.int64, model=np.int64, own_plan=np.int64)


@entry
def _plan(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    trainee, outlook = viewed_as(parameters, _TRAINEE), scratch(OUTLOOK)
    style, notes = trainee.style, struct_at(trainee.notes, _NOTES)
    noted = notes.plans[notes.plans_made]
    notes.plans_made += 1
    look_ahead(view, style, outlook)
    _describe_standing(view, style, outlook, noted.standing)
    if view.table.seat == 0:
        forecast_plans(view, style, struct_at(trainee.model, MODEL).routes, notes.sheets, notes.forecast)
    if style.model != 0:
        score_routes(view, style, outlook, notes.forecast, noted.scores)
        copy_struct(noted.sheet, notes.sheets.seats[view.table.seat])
        draw_routes(view, style, noted.scores, dice, choice)
    elif not call_address(trainee.own_plan, (view, parameters, dice, choice)):
        raise RuntimeError("An opponent failed")
    for chef in range(CHEFS):
        noted.plan[chef] = choice.plan[chef]


@entry
def _pick(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    trainee, outlook, listed = viewed_as(parameters, _TRAINEE), scratch(OUTLOOK), scratch(SHORTLIST)
    style, notes, table = trainee.style, struct_at(trainee.notes, _NOTES), view.table
    look_ahead(view, style, outlook)
    list_picks(view, style, outlook, dice, listed)
    choice.token = LEAVE if had_better_leave(view, style, outlook, listed) else int(listed.items.tokens[0])
    if choice.token == LEAVE or listed.count == 1:
        return
    noted = notes.picks[notes.picks_made]
    add_unseen_rumors(view, style, outlook, listed)
    correct_picks(view, outlook, struct_at(style.model, MODEL).picks, noted.sheet, listed)
    best, odds = listed.worths[best_listed(listed)], 0.0
    for rank in range(ROWS):
        noted.chances[rank] = (
            math.exp((listed.worths[rank] - best) / PICK_TEMPERATURE) if rank < listed.count else 0.0
        )
        odds += noted.chances[rank]
    ticket = uniform(dice)
    for rank in range(listed.count):
        noted.chances[rank] /= odds
        if ticket >= 0:
            noted.chosen, choice.token = rank, int(listed.items.tokens[rank])
        ticket -= noted.chances[rank]
    noted.plan, noted.scale = notes.plans_made - table.seats + table.seat, correction_scale(view, outlook)
    notes.picks_made += int(1 / odds < _SURE and notes.picks_made < _MOST_PICKS - 1)


@entry
def _cook(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    trainee, outlook, inventory = viewed_as(parameters, _TRAINEE), scratch(OUTLOOK), scratch(INVENTORY)
    style, notes, table = trainee.style, struct_at(trainee.notes, _NOTES), view.table
    noted = notes.cookings[notes.cookings_made]
    notes.cookings_made += 1
    noted.plan = notes.plans_made - table.seats + table.seat
    look_ahead(view, style, outlook)
    price_pantry(view, style, outlook, dice, inventory)
    score_prices(view, outlook, struct_at(style.model, MODEL).prices, noted.sheet)
    for place in range(ROWS * OUTPUTS):
        noted.nudges[place] = PRICE_NUDGE if uniform(dice) < 0.5 else -PRICE_NUDGE
        noted.sheet.scores[place] += noted.nudges[place]
    correct_prices(view, outlook, noted.sheet, inventory)
    best_plates(view, inventory, choice)


@jit
def _describe_standing(view: Struct, style: Struct, outlook: Struct, standing: Struct) -> None:
    table, me = view.table, view.table.players[view.table.seat]
    clear_struct(standing)
    describe_stage(view, outlook, standing.stage)
    standing.stars = (me.stars.challenges + me.stars.zous_chefs + me.restaurateur.stars) / 4
    standing.card_stars = ability_stars(view.rules, me.restaurateur) / 2
    standing.poorest_plate = 2.0 * int(outlook.plates_seen > 0)
    for plate in range(outlook.plates_seen):
        standing.plate_stars += lane(outlook.plate_stars, plate) / 4
        standing.poorest_plate = min(standing.poorest_plate, lane(outlook.plate_stars, plate) / 2)
    pantry = outlook.pantry
    top, spices = lanes(pantry.top), lanes(pantry.spices)
    spiced = top * (spices > 0) * (table.effects[table.seat].spice_factor - 1)
    courses = course_worth(
        contests_of(outlook.contests, lane_numbers()), maximum(top, lanes(pantry.joined)) + spiced
    )
    standing.plate_points, standing.tops = total(lanes(pantry.plate_points)) / 25, total(top) / 20
    standing.course_stars, standing.courses = total(courses) / 4, total(top > 0) / 4
    standing.extras, standing.matched_spices = total(lanes(pantry.stars)) / 2, total(spiced) / 8
    standing.spare_spices = total(spices - (spiced > 0)) / 2
    standing.tokens, standing.wild_spices = view.hand.pantry.count / 8, outlook.pantry.wild_spices
    standing.soup = soup_value(view.rules, me.soup, me.bisque) / 5
    standing.soup_lead = min(max(soup_lead(view, table.seat) / 4, -1.5), 1.5)
    standing.rumors_seen = count_rumor_tokens(me) / 2
    standing.rumor_stars = outlook.rumor_stars / 3 if outlook.minds_rumors else 0.0
    if table.zous_employer == table.seat:
        standing.zous_chef, standing.zous_room = 1, table.zous_at_work.carries - 2
        standing.zous_goods = zous_chef_gains(view.rules, table.zous_at_work)[1]
    standing.priority = priority_of(table, table.seat) / (table.seats - 1)
    standing.in_front, standing.learns = table.priority[0] == table.seat, style.model != 0
    standing.point = 20 * outlook.point - 4


class Games(NamedTuple):
    """It lasts until the next games are played."""

    #: By game, round and seat.
    plans: NDArray[np.void]
    picks: NDArray[np.void]
    cookings: NDArray[np.void]
    #: By game and seat.
    stars: NDArray[np.int32]


def new_notes() -> Struct:
    """Tables that are played one after another may share them."""
    return new_struct(_NOTES)


class Table:
    """Plays a matchup with `model` in place of the shipped one."""

    def __init__(self, matchup: Matchup, model: Struct, notes: Struct) -> None:
        self.matchup, self._engine, self._notes, self._played = matchup, Engine(matchup), notes, 0
        for strategy in self._engine.lineup.strategies[: matchup.seats]:
            trainee = viewed_as(strategy.parameters, _TRAINEE)
            trainee.notes, trainee.model = pointer_to(notes), pointer_to(model)
            trainee.own_plan = strategy.addresses[Due.PLAN]
            strategy.addresses[Due.PLAN] = address_of(_plan, *DECISION_STRUCTS)
            if trainee.style.model != 0:
                trainee.style.model = trainee.model
                strategy.addresses[Due.PICK] = address_of(_pick, *DECISION_STRUCTS)
                strategy.addresses[Due.COOK] = address_of(_cook, *DECISION_STRUCTS)

    def play(self, games: int) -> Games:
        notes, shape = self._notes, (games, self.matchup.rules.rounds, self.matchup.seats)
        assert math.prod(shape) <= _MOST_PLANS
        notes.plans_made = notes.picks_made = notes.cookings_made = 0
        players = self._engine.play(range(self._played, self._played + games))["players"][:, : shape[2]]
        self._played += games
        return Games(
            np.asarray(notes.plans)[: notes.plans_made].reshape(shape),
            np.asarray(notes.picks)[: notes.picks_made],
            np.asarray(notes.cookings)[: notes.cookings_made],
            players["total"],
        )
