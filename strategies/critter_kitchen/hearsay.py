"""What the rumors that a player has seen would pay, against the menus that the others seem to hold."""

import numpy as np

from ...sim.compiling import Record, call_address, clear_record, copy_record, jit, record_type, scratch
from ...sim.critter_kitchen.holdings import count_rumor_tokens, soup_value
from ...sim.critter_kitchen.kinds import NO_CARD, Rumor
from ...sim.critter_kitchen.piles import append
from ...sim.critter_kitchen.rumors import NO_CONTEST, rumor_outcome
from ...sim.critter_kitchen.state import ENDING, RUMOR_CALL, RUMOR_CARDS
from ...sim.critter_kitchen.tokens import FIRST_SPICE, FOODS, food_of, is_ingredient, printed_value
from ...sim.critter_kitchen.values import menu_value, spice_factor
from .courses import chance

HEARSAY = record_type(
    slots=np.int64,  # a bit for each seen rumor that depends on the menu
    tallies_to_beat=(np.int64, RUMOR_CARDS),
    ending=ENDING,
)

# How far a rival's tally may be from what its remembered pantry suggests.
_TALLY_DOUBT = 2.0


@jit
def gather_hearsay(view: Record, in_python_too: bool, hearsay: Record) -> None:
    table, ending = view.table, hearsay.ending
    hearsay.slots = 0
    for slot in range(RUMOR_CARDS):
        kind = view.hand.rumors[slot].kind
        if kind != NO_CARD and kind != Rumor.FANATIC and kind != Rumor.SUPER_CHATTY:
            hearsay.slots |= int(in_python_too or kind != Rumor.PYTHON) << slot
        hearsay.tallies_to_beat[slot] = 0
    if hearsay.slots == 0:
        return
    ending.seats = table.seats
    copy_record(ending.critic, table.critic)
    for seat in range(table.seats):
        if seat != table.seat:
            sketch_meal(view, seat, table.players[seat].remembered, ending.meals[seat])
            for slot in range(RUMOR_CARDS):
                if hearsay.slots >> slot & 1 and view.hand.rumors[slot].bonus > 0:
                    tally = rumor_outcome(view.hand.rumors[slot], table.critic, ending.meals[seat])[1]
                    hearsay.tallies_to_beat[slot] = max(hearsay.tallies_to_beat[slot], tally)


@jit
def rumor_stars(view: Record, hearsay: Record) -> float:
    """What to expect for the player's own meal in `hearsay.ending`."""
    table = view.table
    expected = 0.0
    for slot in range(RUMOR_CARDS):
        if hearsay.slots >> slot & 1:
            rumor = view.hand.rumors[slot]
            stars, tally = rumor_outcome(rumor, table.critic, hearsay.ending.meals[table.seat])
            if rumor.kind == Rumor.PYTHON:
                call = scratch(RUMOR_CALL)
                call.seat, call.stars = table.seat, 0
                if not call_address(view.rules.python_rumors, (rumor, hearsay.ending, call)):
                    raise RuntimeError("A rumor's Python function failed")
                stars = int(call.stars)
            expected += stars
            if tally != NO_CONTEST:
                expected += rumor.bonus * chance(tally - hearsay.tallies_to_beat[slot] + 0.25, _TALLY_DOUBT)
    return expected


@jit
def rumor_stars_for(view: Record, hearsay: Record, pantry: Record) -> float:
    """What to expect for the obvious menu from this pantry."""
    sketch_meal(view, view.table.seat, pantry, hearsay.ending.meals[view.table.seat])
    return rumor_stars(view, hearsay)


@jit
def sketch_meal(view: Record, seat: int, pantry: Record, meal: Record) -> None:
    """The obvious menu: the best ingredient of each type, with its own spice if that is there."""
    critic, player = view.table.critic, view.table.players[seat]
    for food in range(FOODS):
        clear_record(meal.courses[food])
    meal.served.count = meal.leftovers.count = meal.pairings = 0
    meal.soup, meal.rumor_tokens = (
        soup_value(view.rules, player.soup, player.bisque),
        count_rumor_tokens(player),
    )
    for place in range(pantry.count):
        token = int(pantry.tokens[place])
        if is_ingredient(token):
            if place + 1 == pantry.count or food_of(pantry.tokens[place + 1]) != food_of(token):
                course = meal.courses[food_of(token)]
                course.quality = course.top = menu_value(critic, token)
                course.top_printed, course.ingredients = printed_value(token), 1
                append(meal.served, token)
                continue
        elif token - FIRST_SPICE < FOODS:
            course = meal.courses[token - FIRST_SPICE]
            if course.ingredients > course.spiced:
                course.quality, course.spiced = course.top * spice_factor(view.rules, critic), 1
                continue
        append(meal.leftovers, token)
    meal.courses_served = meal.served.count
