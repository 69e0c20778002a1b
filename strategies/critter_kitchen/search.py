"""The `search` strategy: it tries the planner's likely choices out, on redeals of all that it cannot see."""

import numpy as np

from ...sim.compiling import (
    Record,
    address_of,
    call_address,
    copy_record,
    entry,
    jit,
    record_type,
    scratch,
    viewed_as,
)
from ...sim.critter_kitchen.driver import DECISION_RECORDS, MATCH, PARAMETERS, play_on
from ...sim.critter_kitchen.kinds import DECISIONS, Due, Fault
from ...sim.critter_kitchen.plates import plate_quality
from ...sim.critter_kitchen.rounds import count_chefs
from ...sim.critter_kitchen.state import CHOICE, STATE
from ...sim.critter_kitchen.views import sample_state
from ...sim.dice import open_stream, roll_key, stream_key
from .planner import Planner
from .planner.decisions import decide_with_foresight
from .planner.weights import NO_RESTRICTION, TASTE

_MOST_CANDIDATES = 8
# Candidates are the choices of a planner whose judgement is blurred by up to this much.
_TRIES, _BLUR = 16, 1.0
_ROLLOUTS_PER_CANDIDATE = 16
# The planner's own choice starts this many stars ahead, so that thin evidence does not overrule it.
_HEAD_START = 6.0
# A rollout needs good plates and menus, but no proof that they are the best.
_ROLLOUT_EFFORT = 0.001

_SEARCH = record_type(taste=TASTE, budget=np.int64, planner=np.int64, play_on=np.int64)
_CANDIDATE = record_type(lead=np.float64, choice=CHOICE)
_CANDIDATES = record_type(count=np.int64, candidates=(_CANDIDATE, _MOST_CANDIDATES))


@entry
def decide_by_search(view: Record, parameters: Record, dice: Record, choice: Record) -> None:
    search, table = viewed_as(parameters, _SEARCH), view.table
    _ask(search.planner, view, parameters, dice, choice)
    if table.due == Due.PLAN or table.due == Due.PICK or table.due == Due.COOK:
        listed = scratch(_CANDIDATES)
        _list_candidates(view, parameters, dice, choice, listed)
        if listed.count > 1:
            _keep_the_best(view, parameters, dice, listed)
            copy_record(choice, listed.candidates[0].choice)


@jit
def _ask(planner: int, view: Record, parameters: Record, dice: Record, choice: Record) -> None:
    if not call_address(planner, (view, parameters, dice, choice)):
        raise RuntimeError("The planner failed")


@jit
def _list_candidates(view: Record, parameters: Record, dice: Record, first: Record, listed: Record) -> None:
    search, blurred = viewed_as(parameters, _SEARCH), scratch(PARAMETERS)
    copy_record(blurred, parameters)
    copy_record(listed.candidates[0].choice, first)
    listed.count, listed.candidates[0].lead = 1, _HEAD_START
    most = min(max(int(search.budget) // _ROLLOUTS_PER_CANDIDATE, 2), _MOST_CANDIDATES)
    for attempt in range(_TRIES):
        if listed.count < most:
            viewed_as(blurred, TASTE).noise = search.taste.noise + _BLUR * (attempt + 1) / _TRIES
            new = listed.candidates[listed.count]
            _ask(search.planner, view, blurred, dice, new.choice)
            new.lead, is_new = 0.0, True
            for earlier in range(listed.count):
                is_new &= _differ(view, new.choice, listed.candidates[earlier].choice)
            listed.count += int(is_new)


@jit
def _differ(view: Record, one: Record, other: Record) -> bool:
    rules, table = view.rules, view.table
    differ = table.due == Due.PICK and one.token != other.token
    for chef in range(count_chefs(table, table.seat) if table.due == Due.PLAN else 0):
        differ |= one.plan[chef] != other.plan[chef]
    for number in range(rules.plates_per_cooking if table.due == Due.COOK else 0):
        cook, ours, theirs = table.players[table.seat].restaurateur, one.plates[number], other.plates[number]
        differ |= plate_quality(rules, table.critic, cook, ours) != plate_quality(
            rules, table.critic, cook, theirs
        )
    return bool(differ)


@jit
def _keep_the_best(view: Record, parameters: Record, dice: Record, listed: Record) -> None:
    """Sequential halving: all meet the same redeals, and the worse half drops out, until one is left."""
    search, match, world = viewed_as(parameters, _SEARCH), scratch(MATCH), scratch(STATE)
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
def _seat_planners(view: Record, parameters: Record, match: Record) -> None:
    """In a rollout everybody is a planner: this player with its own taste, the others with the usual one."""
    copy_record(match.rules, view.rules)
    copy_record(match.shown.rules, view.rules)
    match.last_round = view.rules.rounds
    for seat in range(view.table.seats):
        strategy = match.seats[seat].strategy
        copy_record(strategy.parameters, parameters)
        for decision in range(DECISIONS):
            strategy.addresses[decision] = viewed_as(parameters, _SEARCH).planner
        taste = viewed_as(strategy.parameters, TASTE)
        taste.effort = _ROLLOUT_EFFORT
        if seat != view.table.seat:
            taste.challenges = taste.critic = taste.rumors = 1.0
            taste.noise, taste.without = 0.0, NO_RESTRICTION


@jit
def _play_out(engine: int, match: Record, world: Record, key: int, choice: Record) -> float:
    """The stars by which the player ends ahead of the others' mean."""
    me, seats = int(world.table.seat), int(world.table.seats)
    copy_record(match.state, world)
    copy_record(match.choice, choice)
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
def _sort_by_lead(listed: Record) -> None:
    spare, candidates = scratch(_CANDIDATE), listed.candidates
    for number in range(1, listed.count):
        while number > 0 and candidates[number].lead > candidates[number - 1].lead:
            copy_record(spare, candidates[number])
            copy_record(candidates[number], candidates[number - 1])
            copy_record(candidates[number - 1], spare)
            number -= 1


class Search(Planner):
    """Plays its likely plans, picks and plates out on redeals of what it cannot see. Strong, and slow.

    `budget` is the most rollouts for one decision.
    """

    name = "search"
    budget = 80
    limits = {"budget": (2, 100_000)}

    _decide = decide_by_search

    def _pack_parameters(self, parameters: Record) -> None:
        super()._pack_parameters(parameters)
        search = viewed_as(parameters, _SEARCH)
        search.budget = self.budget
        search.planner = address_of(decide_with_foresight, *DECISION_RECORDS)
        search.play_on = address_of(play_on, MATCH)
