"""What the rumors that a player has seen would pay, against the menus that the others seem to hold."""

import numpy as np

from ...sim.compiling import Struct, clear_struct, copy_struct, jit, struct_type
from ...sim.critter_kitchen.rulebook.effects import menu_value, own_effects
from ...sim.critter_kitchen.rulebook.holdings import count_rumor_tokens, soup_value
from ...sim.critter_kitchen.rulebook.rumors import NO_CONTEST, python_rumor_stars, rumor_outcome
from ...sim.critter_kitchen.state.kinds import NO_CARD, Rumor
from ...sim.critter_kitchen.state.structs import ENDING, RUMOR_CARDS
from ...sim.critter_kitchen.state.tokens import ALLSPICE, FIRST_SPICE, FOODS, food_of, printed_value
from .courses import chance

SEEN_RUMORS = struct_type(
    slots=np.int64,  # a bit for each seen rumor that depends on the menu
    tallies_to_beat=(np.int64, RUMOR_CARDS),
    ending=ENDING,
)

# How far a rival's tally may be from what its remembered pantry suggests.
_TALLY_DOUBT = 2.0


@jit
def note_seen_rumors(view: Struct, in_python_too: bool, seen: Struct) -> None:
    table, ending = view.table, seen.ending
    seen.slots, compares = 0, False
    for slot in range(RUMOR_CARDS):
        kind = view.hand.rumors[slot].kind
        if kind != NO_CARD and kind != Rumor.FANATIC and kind != Rumor.SUPER_CHATTY:
            seen.slots |= int(in_python_too or kind != Rumor.PYTHON) << slot
            compares |= view.hand.rumors[slot].bonus > 0 or kind == Rumor.PYTHON
        seen.tallies_to_beat[slot] = 0
    if seen.slots == 0:
        return
    ending.seats = table.seats
    copy_struct(ending.critic, table.critic)
    for seat in range(table.seats if compares else 0):
        if seat != table.seat:
            sketch_meal(view, seat, table.players[seat].remembered, ending.meals[seat])
            for slot in range(RUMOR_CARDS):
                if seen.slots >> slot & 1 and view.hand.rumors[slot].bonus > 0:
                    tally = rumor_outcome(view.hand.rumors[slot], table.effects[seat], ending.meals[seat])[1]
                    seen.tallies_to_beat[slot] = max(seen.tallies_to_beat[slot], tally)


@jit
def rumor_stars(view: Struct, seen: Struct) -> float:
    """What to expect for the player's own meal in `seen.ending`."""
    table, effects, ending = view.table, own_effects(view), seen.ending
    expected = 0.0
    for slot in range(RUMOR_CARDS):
        if seen.slots >> slot & 1:
            rumor = view.hand.rumors[slot]
            stars, tally = rumor_outcome(rumor, effects, ending.meals[table.seat])
            if rumor.kind == Rumor.PYTHON:
                stars, answered = python_rumor_stars(view.rules, rumor, effects, ending, table.seat)
                if not answered:
                    raise RuntimeError("A rumor's Python function failed")
            expected += stars
            if tally != NO_CONTEST:
                expected += rumor.bonus * chance(tally - seen.tallies_to_beat[slot] + 0.25, _TALLY_DOUBT)
    return expected


@jit
def rumor_stars_for(view: Struct, seen: Struct, pantry: Struct) -> float:
    """What to expect for the obvious menu from this pantry."""
    sketch_meal(view, view.table.seat, pantry, seen.ending.meals[view.table.seat])
    return rumor_stars(view, seen)


@jit
def sketch_meal(view: Struct, seat: int, pantry: Struct, meal: Struct) -> None:
    """The obvious menu: the best ingredient of each type, with its own spice if that is there."""
    effects, player = view.table.effects[seat], view.table.players[seat]
    for food in range(FOODS):
        clear_struct(meal.courses[food])
    meal.soup = soup_value(view.rules, player.soup, player.bisque)
    meal.rumor_tokens = count_rumor_tokens(player)
    # Each token is written to both piles and counted in one, which is quicker than to choose.
    place = served = left = 0
    while (place < pantry.count) & (pantry.tokens[place] < FIRST_SPICE):
        token, place = int(pantry.tokens[place]), place + 1
        course = meal.courses[food_of(token)]
        course.quality = course.top = menu_value(effects, token)
        course.top_printed, course.ingredients = printed_value(token), 1
        is_best = int((place == pantry.count) | (food_of(pantry.tokens[place]) != food_of(token)))
        meal.served.tokens[served] = meal.leftovers.tokens[left] = token
        served, left = served + is_best, left + 1 - is_best
    for spice_place in range(place, pantry.count):
        spice = int(pantry.tokens[spice_place])
        course = meal.courses[min(spice - FIRST_SPICE, FOODS - 1)]
        is_used = int((spice < ALLSPICE) & (course.ingredients > course.spiced))
        course.quality += course.top * (int(effects.spice_factor) - 1) * is_used
        course.spiced += is_used
        meal.leftovers.tokens[left], left = spice, left + 1 - is_used
    meal.courses_served, meal.served.count, meal.leftovers.count = served, served, left
