"""The final scoring, and who wins."""

import numpy as np

from ...compiling import Struct, copy_struct, jit, scratch, struct_type
from ..state.kinds import NO_CARD, Fault, Rumor
from ..state.structs import ENDING, MOST_PLAYERS, RUMOR_CARDS
from ..state.tokens import FOODS, RUMOR_SLOTS
from .holdings import count_rumor_tokens
from .menu import lay_out_meal
from .rumors import NO_CONTEST, python_rumor_stars, rumor_outcome, track_factor
from .turn_order import priority_of

_CONTEST = struct_type(tallies=(np.int32, MOST_PLAYERS))


@jit
def score_menus(rules: Struct, state: Struct) -> None:
    """Score the menus in `state.choices`, and rank the players."""
    table = state.table
    ending = scratch(ENDING)
    ending.seats = table.seats
    copy_struct(ending.critic, table.critic)
    for seat in range(table.seats):
        pantry, menu = state.hands[seat].pantry, state.choices[seat].menu
        lay_out_meal(rules, table.effects[seat], table.players[seat], pantry, menu, ending.meals[seat])

    _score_soup(rules, table, ending)
    for food in range(FOODS):
        _score_best_course(rules, table, ending, food)
    for slot in range(RUMOR_CARDS):
        if rumor_in_play(state, slot):
            _score_rumor(rules, state, ending, slot)
    for seat in range(table.seats):
        _score_own_meal(rules, state, ending.meals[seat], seat)
    for seat in range(table.seats):
        rank = 1
        for other in range(table.seats):
            rank += int(_beats(state, other, seat))
        state.result.players[seat].rank = rank


@jit
def rumor_in_play(state: Struct, slot: int) -> bool:
    """The extra rumor counts only when a card lets somebody see it."""
    counts = slot < RUMOR_SLOTS
    for seat in range(state.table.seats):
        counts |= state.table.effects[seat].extra_rumor
    return counts and state.rumors[slot].kind != NO_CARD


@jit
def track_stars(rules: Struct, quality: int) -> int:
    return (quality + int(rules.quality_step) - 1) // int(rules.quality_step)


@jit
def total_stars(stars: Struct) -> int:
    earlier = stars.challenges + stars.zous_chefs + stars.restaurateur
    courses = stars.seven_courses + stars.best_courses + stars.quality_track
    return int(earlier + courses + stars.soup + stars.rumors + stars.critic)


@jit
def _has_most(rules: Struct, contest: Struct, seats: int, seat: int) -> bool:
    """Equal leaders all score in full."""
    tally = contest.tallies[seat]
    for other in range(seats):
        if contest.tallies[other] > tally:
            return False
    return tally > 0 or (tally == 0 and rules.empty_contest_pays)


@jit
def _score_soup(rules: Struct, table: Struct, ending: Struct) -> None:
    contest = scratch(_CONTEST)
    for seat in range(table.seats):
        contest.tallies[seat] = ending.meals[seat].soup
    for seat in range(table.seats):
        if _has_most(rules, contest, table.seats, seat):
            table.players[seat].stars.soup = rules.soup_stars


@jit
def _score_best_course(rules: Struct, table: Struct, ending: Struct, food: int) -> None:
    contest = scratch(_CONTEST)
    for seat in range(table.seats):
        course = ending.meals[seat].courses[food]
        contest.tallies[seat] = course.quality if course.ingredients > 0 else NO_CONTEST
    for seat in range(table.seats):
        if _has_most(rules, contest, table.seats, seat):
            table.players[seat].stars.best_courses += table.effects[seat].best_course_stars[food]


@jit
def _score_rumor(rules: Struct, state: Struct, ending: Struct, slot: int) -> None:
    table, rumor = state.table, state.rumors[slot]
    contest = scratch(_CONTEST)
    for seat in range(table.seats):
        stars, contest.tallies[seat] = rumor_outcome(rumor, table.effects[seat], ending.meals[seat])
        if rumor.kind == Rumor.PYTHON:
            stars, answered = python_rumor_stars(rules, rumor, table.effects[seat], ending, seat)
            if not answered:
                state.fault = Fault.RUMOR_RAISED
        state.result.players[seat].by_rumor[slot] = stars
    for seat in range(table.seats):
        by_rumor = state.result.players[seat].by_rumor
        if _has_most(rules, contest, table.seats, seat):
            by_rumor[slot] += rumor.bonus
        table.players[seat].stars.rumors += by_rumor[slot]


@jit
def _score_own_meal(rules: Struct, state: Struct, meal: Struct, seat: int) -> None:
    player, result = state.table.players[seat], state.result.players[seat]
    stars = player.stars
    if meal.courses_served == FOODS:
        stars.seven_courses = rules.seven_courses_stars
    stars.restaurateur = player.restaurateur.stars
    stars.critic = meal.card_stars

    for course in meal.courses:
        result.menu_quality += course.quality
    for slot in range(RUMOR_CARDS):
        if rumor_in_play(state, slot):
            rumor = state.rumors[slot]
            result.quality_by_rumor[slot] = meal.courses[rumor.food].quality * track_factor(rumor, rumor.food)
            result.menu_quality += result.quality_by_rumor[slot]
    stars.quality_track = track_stars(rules, int(result.menu_quality))

    copy_struct(result.stars, stars)
    result.total = total_stars(stars)
    result.courses = meal.courses_served
    result.rumors_seen = count_rumor_tokens(player)


@jit
def _beats(state: Struct, seat: int, other: int) -> bool:
    """Most stars wins; then the higher menu quality; then the front of the priority order."""
    ours, theirs = state.result.players[seat], state.result.players[other]
    if ours.total != theirs.total:
        return ours.total > theirs.total
    if ours.menu_quality != theirs.menu_quality:
        return ours.menu_quality > theirs.menu_quality
    return priority_of(state.table, seat) < priority_of(state.table, other)
