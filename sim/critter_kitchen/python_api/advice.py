"""Asks the built-ins and the rules on a user's behalf. All of it runs both as Python and compiled."""

from typing import Any

from ...compiling import Struct
from ..rulebook.cooking import cooking_number, first_challenge
from ..rulebook.effects import own_effects
from ..rulebook.plates import is_plain_plate, plate_fault, plate_stars
from ..state.kinds import Due, Fault
from ..state.piles import append
from ..state.structs import MOST_BAG_TOKENS
from ..state.tokens import BISQUE, FIRST_RUMOR, SOUP
from .answers import listed
from .context import begin_trial, consult
from .items import token_of
from .mistakes import Refusal


def inherited_choice(view: Any, built_in: Any, dice: Any, due: int) -> Struct:
    if view._view.table.due != due:
        raise Refusal("a built-in can be asked only for the decision that is due")
    begin_trial(view)
    return consult(view, built_in, dice)


def planners_choice(view: Any, items: Any, due: int) -> Struct:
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
    return consult(view, view._context.planner, None)


def challenges_ahead(view: Any) -> range:
    """The places of the face-up challenges that have yet to be cooked."""
    rules, table = view._view.rules, view._view.table
    cooked = table.due == Due.KEEP or cooking_number(rules, table) == rules.cookings
    return range(table.challenges_shown if cooked else first_challenge(rules, table), table.challenges_shown)


def stars_for(view: Any, challenge: int, plate: Struct, quality: int) -> int:
    rules, effects = view._view.rules, own_effects(view._view)
    required = view._view.table.required_foods[challenge]
    if plate_fault(rules, effects, required, plate) != Fault.NONE:
        return 0
    return plate_stars(rules, effects, quality, is_plain_plate(required, plate))
