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
from gamesim.sim.compiling.structs import pointer_to
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.rulebook.holdings import count_rumor_tokens, soup_value
from gamesim.sim.critter_kitchen.rulebook.turn_order import priority_of
from gamesim.sim.critter_kitchen.state.kinds import CHEFS, Due
from gamesim.sim.critter_kitchen.state.structs import DECISION_STRUCTS
from gamesim.sim.critter_kitchen.state.tokens import LEAVE
from gamesim.sim.dice import uniform
from gamesim.sim.protocol import Matchup
from gamesim.strategies.critter_kitchen.courses import course_worth
from gamesim.strategies.critter_kitchen.planner.card_worth import ability_stars, zous_chef_gains
from gamesim.strategies.critter_kitchen.planner.learned.features import STAGE, describe_stage
from gamesim.strategies.critter_kitchen.planner.learned.forecast import CROWDS, FORECAST_SHEET
from gamesim.strategies.critter_kitchen.planner.learned.model import MODEL
from gamesim.strategies.critter_kitchen.planner.learned.network import Number, numbers
from gamesim.strategies.critter_kitchen.planner.learned.picks import (
    PICK_SHEET,
    correct_picks,
    correction_scale,
)
from gamesim.strategies.critter_kitchen.planner.learned.routes import ROUTE_SHEET, draw_routes, score_routes
from gamesim.strategies.critter_kitchen.planner.outlook import OUTLOOK, look_ahead
from gamesim.strategies.critter_kitchen.planner.shortlist import (
    MOST_LISTED,
    SHORTLIST,
    best_listed,
    had_better_leave,
    list_picks,
)
from gamesim.strategies.critter_kitchen.planner.weights import STYLE
from gamesim.strategies.critter_kitchen.planner.worth import soup_lead

#: In training a pick is drawn with odds of e to its worth over this many stars.
PICK_TEMPERATURE = 0.15
# A pick that is surer than this teaches too little for its cost.
_SURE = 0.95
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
_PLAN = struct_type(standing=STANDING, plan=(np.int64, CHEFS), rival=FORECAST_SHEET, sheet=ROUTE_SHEET)
_PICK = struct_type(
    plan=np.int64,  # the place of the player's plan for that round
    chosen=np.int64,
    scale=np.float64,
    chances=(Number, MOST_LISTED),
    sheet=PICK_SHEET,
)
_NOTES = struct_type(
    plans_made=np.int64, picks_made=np.int64, plans=(_PLAN, _MOST_PLANS), picks=(_PICK, _MOST_PICKS)
)
_TRAINEE = struct_type(style=STYLE, notes=np.int64, own_plan=np.int64)


@entry
def _plan(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    trainee, outlook = viewed_as(parameters, _TRAINEE), scratch(OUTLOOK)
    style, notes = trainee.style, struct_at(trainee.notes, _NOTES)
    noted = notes.plans[notes.plans_made]
    notes.plans_made += 1
    look_ahead(view, style, outlook)
    _describe_standing(view, style, outlook, noted.standing)
    if style.model != 0:
        crowds = scratch(CROWDS)
        score_routes(view, style, outlook, struct_at(style.model, MODEL), crowds, noted.sheet)
        copy_struct(noted.rival, crowds.sheets[(view.table.seat + view.table.seats - 1) % view.table.seats])
        draw_routes(view, style, noted.sheet, dice, choice)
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
    choice.token = LEAVE if had_better_leave(view, style, outlook, listed) else listed.tokens[0]
    if choice.token == LEAVE or listed.count == 1:
        return
    noted = notes.picks[notes.picks_made]
    correct_picks(view, outlook, struct_at(style.model, MODEL).picks, noted.sheet, listed)
    best, total = listed.worths[best_listed(listed)], 0.0
    for rank in range(MOST_LISTED):
        noted.chances[rank] = (
            math.exp((listed.worths[rank] - best) / PICK_TEMPERATURE) if rank < listed.count else 0.0
        )
        total += noted.chances[rank]
    ticket = uniform(dice)
    for rank in range(listed.count):
        noted.chances[rank] /= total
        if ticket >= 0:
            noted.chosen, choice.token = rank, listed.tokens[rank]
        ticket -= noted.chances[rank]
    noted.plan, noted.scale = notes.plans_made - table.seats + table.seat, correction_scale(view, outlook)
    notes.picks_made += int(1 / total < _SURE and notes.picks_made < _MOST_PICKS - 1)


@jit
def _describe_standing(view: Struct, style: Struct, outlook: Struct, standing: Struct) -> None:
    table, me = view.table, view.table.players[view.table.seat]
    clear_struct(standing)
    describe_stage(view, outlook, standing.stage)
    standing.stars = (me.stars.challenges + me.stars.zous_chefs + me.restaurateur.stars) / 4
    standing.card_stars = ability_stars(view.rules, me.restaurateur) / 2
    standing.poorest_plate = 2.0 * int(outlook.plates_seen > 0)
    for plate in range(outlook.plates_seen):
        standing.plate_stars += outlook.plates.stars[plate] / 4
        standing.poorest_plate = min(standing.poorest_plate, outlook.plates.stars[plate] / 2)
    for food in range(len(outlook.pantry.foods)):
        holding, contest = outlook.pantry.foods[food], outlook.contests.courses[food]
        spiced = holding.top * int(holding.spices > 0) * (table.effects[table.seat].spice_factor - 1)
        standing.plate_points += holding.plate_points / 25
        standing.tops += holding.top / 20
        standing.course_stars += course_worth(contest, float(max(holding.top, holding.joined) + spiced)) / 4
        standing.courses += int(holding.top > 0) / 4
        standing.extras += holding.stars / 2
        standing.matched_spices += spiced / 8
        standing.spare_spices += (holding.spices - int(spiced > 0)) / 2
    standing.tokens, standing.wild_spices = view.hand.pantry.count / 8, outlook.pantry.wild_spices
    standing.soup = soup_value(view.rules, me.soup, me.bisque) / 5
    standing.soup_lead = min(max(soup_lead(view) / 4, -1.5), 1.5)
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
    #: By game and seat.
    stars: NDArray[np.int32]
    wins: NDArray[np.bool_]


class Table:
    """Plays a matchup with `model` in place of the shipped one."""

    _notes = new_struct(_NOTES)

    def __init__(self, matchup: Matchup, model: Struct) -> None:
        self.matchup, self._engine, self._played = matchup, Engine(matchup), 0
        for strategy in self._engine.lineup.strategies[: matchup.seats]:
            trainee = viewed_as(strategy.parameters, _TRAINEE)
            trainee.notes, trainee.own_plan = pointer_to(self._notes), strategy.addresses[Due.PLAN]
            strategy.addresses[Due.PLAN] = address_of(_plan, *DECISION_STRUCTS)
            if trainee.style.model != 0:
                trainee.style.model = pointer_to(model)
                strategy.addresses[Due.PICK] = address_of(_pick, *DECISION_STRUCTS)

    def play(self, games: int) -> Games:
        notes, shape = self._notes, (games, self.matchup.rules.rounds, self.matchup.seats)
        assert math.prod(shape) <= _MOST_PLANS
        notes.plans_made = notes.picks_made = 0
        players = self._engine.play(range(self._played, self._played + games))["players"][:, : shape[2]]
        self._played += games
        plans = np.asarray(notes.plans)[: notes.plans_made].reshape(shape)
        return Games(
            plans, np.asarray(notes.picks)[: notes.picks_made], players["total"], players["rank"] == 1
        )
