"""What the rumors that a player has not seen may pay: any other card of the deck is as likely as the next."""

import numpy as np

from ...sim.compiling import Struct, copy_struct, jit, scratch, struct_type
from ...sim.critter_kitchen.rulebook.effects import own_effects
from ...sim.critter_kitchen.rulebook.rumors import rumor_outcome, track_factor
from ...sim.critter_kitchen.state.kinds import NO_CARD, Rumor
from ...sim.critter_kitchen.state.piles import PILE, put
from ...sim.critter_kitchen.state.structs import MEAL
from ...sim.critter_kitchen.state.tokens import NOTHING
from .seen_rumors import sketch_meal

UNSEEN_RUMORS = struct_type(
    seen=np.int64,  # a bit for each card number
    chance=np.float64,  # that any one other card is in play
)

# What one more in a contest's tally adds to the chance of its bonus.
_TALLY_SLOPE = 0.15


@jit
def note_unseen_rumors(view: Struct, unseen: Struct) -> None:
    table, extra, seen = view.table, False, 0
    for seat in range(table.seats):
        extra |= table.effects[seat].extra_rumor
    unseen.seen = 0
    for rumor in view.hand.rumors:
        if rumor.kind != NO_CARD:
            unseen.seen |= 1 << int(rumor.number)
            seen += 1
    face_down = max(int(view.rules.rumor_slots) + int(extra) - seen, 0)
    unseen.chance = min(face_down / max(int(view.rules.rumors.count) - seen, 1), 1.0)


@jit
def unseen_rumor_stars(view: Struct, unseen: Struct, token: int) -> float:
    """For the obvious menu, with this token too. A rumor in Python is too slow to ask, and counts 0."""
    deck, stars, pantry, meal = view.rules.rumors, 0.0, scratch(PILE), scratch(MEAL)
    copy_struct(pantry, view.hand.pantry)
    if token != NOTHING:
        put(pantry, token)
    sketch_meal(view, view.table.seat, pantry, meal)
    for place in range(deck.count):
        rumor = deck.cards[place]
        if unseen.seen >> int(rumor.number) & 1:
            continue
        if rumor.kind == Rumor.FANATIC:
            quality = int(meal.courses[rumor.food].quality)
            stars += track_factor(rumor, rumor.food) * quality / view.rules.quality_step
        else:
            paid, tally = rumor_outcome(rumor, own_effects(view), meal)
            stars += paid + rumor.bonus * min(_TALLY_SLOPE * max(tally, 0), 1.0)
    return stars * unseen.chance
