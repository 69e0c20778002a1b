"""Asks the built-ins and the rules on a user's behalf. All of it runs both as Python and compiled."""

from typing import Any

from ....sim.compiling import Record
from ....sim.critter_kitchen.cooking import cooking_number, first_challenge
from ....sim.critter_kitchen.kinds import Due, Fault
from ....sim.critter_kitchen.piles import append
from ....sim.critter_kitchen.plain.codes import Refusal
from ....sim.critter_kitchen.plain.items import token_of
from ....sim.critter_kitchen.plates import is_plain_plate, plate_fault, plate_stars
from ....sim.critter_kitchen.state import MOST_BAG_TOKENS
from ....sim.critter_kitchen.tokens import BISQUE, FIRST_RUMOR, SOUP
from .answers import listed
from .kit import begin_trial, consult


def inherited_choice(view: Any, built_in: Any, dice: Any, due: int) -> Record:
    if view._view.table.due != due:
        raise Refusal("a built-in can be asked only for the decision that is due")
    begin_trial(view)
    return consult(view, built_in, dice)


def planners_choice(view: Any, items: Any, due: int) -> Record:
    """What the planner would cook, or serve the critic, if it held these items and the player's soup."""
    # Listed first, since a generator could itself ask for advice.
    tokens = [token_of(item) for item in listed(items)]
    if len(tokens) > MOST_BAG_TOKENS:
        raise Refusal("that is more items than any bag holds")
    trial = begin_trial(view)
    table, pantry = trial.table, trial.hand.pantry
    me = table.players[table.seat]
    pantry.count = me.remembered.count = 0
    for token in sorted(tokens):
        if token < FIRST_RUMOR:
            append(pantry, token)
        elif token == SOUP:
            me.soup += 1
        elif token == BISQUE:
            me.bisque += 1
    me.holding = pantry.count
    table.due = due
    if due == Due.MENU:
        table.round_number = trial.rules.rounds
    return consult(view, view._kit.planner, None)


def challenges_ahead(view: Any) -> range:
    """The places of the face-up challenges that have yet to be cooked."""
    rules, table = view._view.rules, view._view.table
    cooked = table.due == Due.KEEP or cooking_number(rules, table) == rules.cookings
    return range(table.challenges_shown if cooked else first_challenge(rules, table), table.challenges_shown)


def stars_for(view: Any, challenge: int, plate: Record, quality: int) -> int:
    rules, table = view._view.rules, view._view.table
    restaurateur, required = table.players[table.seat].restaurateur, table.required_foods[challenge]
    if plate_fault(rules, table.critic, restaurateur, required, plate) != Fault.NONE:
        return 0
    return plate_stars(rules, table.critic, restaurateur, quality, is_plain_plate(required, plate))
