"""The `search` strategy: it tries the planner's likely choices out, on redeals of all that it cannot see."""

import numpy as np

from ...sim.compiling import (
    Struct,
    address_of,
    call_address,
    copy_struct,
    entry,
    jit,
    scratch,
    struct_type,
    viewed_as,
)
from ...sim.critter_kitchen.engine.driver import MATCH, play_on
from ...sim.critter_kitchen.engine.views import sample_state
from ...sim.critter_kitchen.rulebook.effects import own_effects
from ...sim.critter_kitchen.rulebook.plates import plate_quality
from ...sim.critter_kitchen.rulebook.rounds import count_chefs
from ...sim.critter_kitchen.state.kinds import DECISIONS, Due, Fault
from ...sim.critter_kitchen.state.structs import CHOICE, DECISION_STRUCTS, PARAMETERS, STATE
from ...sim.dice import open_stream, roll_key, stream_key
from .planner import Planner
from .planner.decisions import decide_with_foresight
from .planner.learned import plan_by_model
from .planner.weights import STYLE, make_usual

_MOST_CANDIDATES = 8
# Candidates are the choices of a planner whose judgement is blurred by up to this much.
_TRIES, _BLUR = 16, 1.0
_ROLLOUTS_PER_CANDIDATE = 16
# The planner's own choice starts this many stars ahead, so that thin evidence does not overrule it.
_HEAD_START = 6.0

_SEARCH_PARAMETERS = struct_type(
    style=STYLE, budget=np.int64, planner=(np.int64, DECISIONS), play_on=np.int64
)
_CANDIDATE = struct_type(lead=np.float64, choice=CHOICE)
_CANDIDATES = struct_type(count=np.int64, candidates=(_CANDIDATE, _MOST_CANDIDATES))


@entry
def decide_by_search(view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    search, table = viewed_as(parameters, _SEARCH_PARAMETERS), view.table
    _ask(search.planner[view.table.due], view, parameters, dice, choice)
    if table.due == Due.PLAN or table.due == Due.PICK or table.due == Due.COOK:
        listed = scratch(_CANDIDATES)
        _list_candidates(view, parameters, dice, choice, listed)
        if listed.count > 1:
            _keep_the_best(view, parameters, dice, listed)
            copy_struct(choice, listed.candidates[0].choice)


@jit
def _ask(planner: int, view: Struct, parameters: Struct, dice: Struct, choice: Struct) -> None:
    if not call_address(planner, (view, parameters, dice, choice)):
        raise RuntimeError("The planner failed")


@jit
def _list_candidates(view: Struct, parameters: Struct, dice: Struct, first: Struct, listed: Struct) -> None:
    search, blurred = viewed_as(parameters, _SEARCH_PARAMETERS), scratch(PARAMETERS)
    copy_struct(blurred, parameters)
    copy_struct(listed.candidates[0].choice, first)
    listed.count, listed.candidates[0].lead = 1, _HEAD_START
    most = min(max(int(search.budget) // _ROLLOUTS_PER_CANDIDATE, 2), _MOST_CANDIDATES)
    for attempt in range(_TRIES):
        if listed.count < most:
            viewed_as(blurred, STYLE).noise = search.style.noise + _BLUR * (attempt + 1) / _TRIES
            new = listed.candidates[listed.count]
            _ask(search.planner[view.table.due], view, blurred, dice, new.choice)
            new.lead, is_new = 0.0, True
            for earlier in range(listed.count):
                is_new &= _differ(view, new.choice, listed.candidates[earlier].choice)
            listed.count += int(is_new)


@jit
def _differ(view: Struct, one: Struct, other: Struct) -> bool:
    rules, table = view.rules, view.table
    differ = table.due == Due.PICK and one.token != other.token
    for chef in range(count_chefs(table, table.seat) if table.due == Due.PLAN else 0):
        differ |= one.plan[chef] != other.plan[chef]
    for number in range(rules.plates_per_cooking if table.due == Due.COOK else 0):
        quality = plate_quality(rules, own_effects(view), one.plates[number])
        differ |= quality != plate_quality(rules, own_effects(view), other.plates[number])
    return bool(differ)


@jit
def _keep_the_best(view: Struct, parameters: Struct, dice: Struct, listed: Struct) -> None:
    """Sequential halving: all meet the same redeals, and the worse half drops out, until one is left."""
    search, match, world = viewed_as(parameters, _SEARCH_PARAMETERS), scratch(MATCH), scratch(STATE)
    _seat_planners(view, parameters, match)
    stages, left = 0, int(search.budget)
    while 1 << stages < listed.count:
        stages += 1
    for stage in range(stages):
        for _ in range(left // (stages - stage) // int(listed.count)):
            key = roll_key(dice)
            sample_state(view, key, world)
            for number in range(listed.count):
                candidate = listed.candidates[number]
                candidate.lead += _play_out(search.play_on, match, world, key, candidate.choice)
            left -= int(listed.count)
        _sort_by_lead(listed)
        listed.count = (listed.count + 1) // 2


@jit
def _seat_planners(view: Struct, parameters: Struct, match: Struct) -> None:
    """In a rollout everybody is a planner: this player with its own style, the others with the usual one."""
    copy_struct(match.rules, view.rules)
    match.last_round, match.copies_views = view.rules.rounds, False
    for seat in range(view.table.seats):
        strategy = match.seats[seat].strategy
        copy_struct(strategy.parameters, parameters)
        for decision in range(DECISIONS):
            strategy.addresses[decision] = viewed_as(parameters, _SEARCH_PARAMETERS).planner[decision]
        if seat != view.table.seat:
            make_usual(viewed_as(strategy.parameters, STYLE))


@jit
def _play_out(engine: int, match: Struct, world: Struct, key: int, choice: Struct) -> float:
    """The stars by which the player ends ahead of the others' mean."""
    me, seats = int(world.table.seat), int(world.table.seats)
    copy_struct(match.state, world)
    copy_struct(match.choice, choice)
    match.chosen = True
    for seat in range(seats):
        open_stream(match.seats[seat].dice, stream_key(key + 1, seat))
    if not call_address(engine, (match,)) or match.state.fault != Fault.NONE:
        raise RuntimeError("A rollout failed")
    players, others = match.state.result.players, 0
    for seat in range(seats):
        others += int(players[seat].total) * int(seat != me)
    return players[me].total - others / (seats - 1)


@jit
def _sort_by_lead(listed: Struct) -> None:
    spare, candidates = scratch(_CANDIDATE), listed.candidates
    for number in range(1, listed.count):
        while number > 0 and candidates[number].lead > candidates[number - 1].lead:
            copy_struct(spare, candidates[number])
            copy_struct(candidates[number], candidates[number - 1])
            copy_struct(candidates[number - 1], spare)
            number -= 1


class Search(Planner):
    """Plays its likely plans, picks and plates out on redeals of what it cannot see. Strong, and slow.

    `budget` is the most rollouts for one decision.
    """

    name = "search"
    budget = 80
    limits = {"budget": (2, 100_000)}

    _searches = True
    _decide = _plan = decide_by_search

    def _pack_parameters(self, parameters: Struct) -> None:
        super()._pack_parameters(parameters)
        search = viewed_as(parameters, _SEARCH_PARAMETERS)
        search.budget = self.budget
        search.planner[:] = address_of(decide_with_foresight, *DECISION_STRUCTS)
        search.planner[Due.PLAN] = address_of(plan_by_model, *DECISION_STRUCTS)
        search.play_on = address_of(play_on, MATCH)
