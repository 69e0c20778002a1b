"""The final scoring, and who wins."""

import numpy as np

from ..compiling import Record, call_address, copy_record, jit, record_type, scratch
from .holdings import count_rumor_tokens
from .kinds import NO_CARD, Critic, Fault, Restaurateur, Rumor
from .menu import lay_out_meal
from .priority import priority_of
from .rumors import NO_CONTEST, rumor_outcome, track_factor
from .state import ENDING, MOST_PLAYERS, RUMOR_CALL, RUMOR_CARDS
from .tokens import FOODS, RUMOR_SLOTS
from .values import menu_value

_CONTEST = record_type(tallies=(np.int32, MOST_PLAYERS))


@jit
def score_menus(rules: Record, state: Record) -> None:
    """Score the menus in `state.choices`, and rank the players."""
    table = state.table
    ending = scratch(ENDING)
    ending.seats = table.seats
    copy_record(ending.critic, table.critic)
    for seat in range(table.seats):
        pantry, menu = state.hands[seat].pantry, state.choices[seat].menu
        lay_out_meal(rules, table.critic, table.players[seat], pantry, menu, ending.meals[seat])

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
def rumor_in_play(state: Record, slot: int) -> bool:
    """The extra rumor counts only when somebody is Jamie."""
    counts = slot < RUMOR_SLOTS
    for seat in range(state.table.seats):
        counts |= state.table.players[seat].restaurateur.kind == Restaurateur.JAMIE
    return counts and state.rumors[slot].kind != NO_CARD


@jit
def best_course_stars(rules: Record, critic: Record, food: int) -> int:
    liked_by_mouse = critic.kind == Critic.MOUSE and food == critic.food
    return int(rules.best_course_stars) + (int(critic.stars) if liked_by_mouse else 0)


@jit
def ingredient_stars(critic: Record, token: int) -> int:
    """What the Poodle pays for one ingredient in the menu."""
    return (
        int(critic.stars) if critic.kind == Critic.POODLE and menu_value(critic, token) >= critic.value else 0
    )


@jit
def track_stars(rules: Record, quality: int) -> int:
    return (quality + int(rules.quality_step) - 1) // int(rules.quality_step)


@jit
def total_stars(stars: Record) -> int:
    earlier = stars.challenges + stars.zous_chefs + stars.restaurateur
    courses = stars.seven_courses + stars.best_courses + stars.quality_track
    return int(earlier + courses + stars.soup + stars.rumors + stars.critic)


@jit
def _has_most(rules: Record, contest: Record, seats: int, seat: int) -> bool:
    """Equal leaders all score in full."""
    tally = contest.tallies[seat]
    for other in range(seats):
        if contest.tallies[other] > tally:
            return False
    return tally > 0 or (tally == 0 and rules.empty_contest_pays)


@jit
def _score_soup(rules: Record, table: Record, ending: Record) -> None:
    contest = scratch(_CONTEST)
    for seat in range(table.seats):
        contest.tallies[seat] = ending.meals[seat].soup
    for seat in range(table.seats):
        if _has_most(rules, contest, table.seats, seat):
            table.players[seat].stars.soup = rules.soup_stars


@jit
def _score_best_course(rules: Record, table: Record, ending: Record, food: int) -> None:
    contest = scratch(_CONTEST)
    for seat in range(table.seats):
        course = ending.meals[seat].courses[food]
        contest.tallies[seat] = course.quality if course.ingredients > 0 else NO_CONTEST
    for seat in range(table.seats):
        if _has_most(rules, contest, table.seats, seat):
            table.players[seat].stars.best_courses += best_course_stars(rules, table.critic, food)


@jit
def _score_rumor(rules: Record, state: Record, ending: Record, slot: int) -> None:
    table, rumor = state.table, state.rumors[slot]
    contest, call = scratch(_CONTEST), scratch(RUMOR_CALL)
    for seat in range(table.seats):
        stars, contest.tallies[seat] = rumor_outcome(rumor, table.critic, ending.meals[seat])
        if rumor.kind == Rumor.PYTHON:
            call.seat, call.stars = seat, 0
            if not call_address(rules.python_rumors, (rumor, ending, call)):
                state.fault = Fault.RUMOR_RAISED
            stars = int(call.stars)
        state.result.players[seat].by_rumor[slot] = stars
    for seat in range(table.seats):
        by_rumor = state.result.players[seat].by_rumor
        if _has_most(rules, contest, table.seats, seat):
            by_rumor[slot] += rumor.bonus
        table.players[seat].stars.rumors += by_rumor[slot]


@jit
def _score_own_meal(rules: Record, state: Record, meal: Record, seat: int) -> None:
    critic, player, result = state.table.critic, state.table.players[seat], state.result.players[seat]
    stars = player.stars
    if meal.courses_served == FOODS:
        stars.seven_courses = rules.seven_courses_stars
    stars.restaurateur = player.restaurateur.stars
    stars.critic = meal.pairings * critic.stars
    for place in range(meal.served.count):
        stars.critic += ingredient_stars(critic, meal.served.tokens[place])

    for course in meal.courses:
        result.menu_quality += course.quality
    for slot in range(RUMOR_CARDS):
        if rumor_in_play(state, slot):
            rumor = state.rumors[slot]
            result.quality_by_rumor[slot] = meal.courses[rumor.food].quality * track_factor(rumor, rumor.food)
            result.menu_quality += result.quality_by_rumor[slot]
    stars.quality_track = track_stars(rules, int(result.menu_quality))

    copy_record(result.stars, stars)
    result.total = total_stars(stars)
    result.courses = meal.courses_served
    result.rumors_seen = count_rumor_tokens(player)


@jit
def _beats(state: Record, seat: int, other: int) -> bool:
    """Most stars wins; then the higher menu quality; then the front of the priority order."""
    ours, theirs = state.result.players[seat], state.result.players[other]
    if ours.total != theirs.total:
        return ours.total > theirs.total
    if ours.menu_quality != theirs.menu_quality:
        return ours.menu_quality > theirs.menu_quality
    return priority_of(state.table, seat) < priority_of(state.table, other)
