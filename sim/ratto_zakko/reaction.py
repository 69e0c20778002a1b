"""How a simulated person reacts to a card: a lognormal race between the responses that come to mind."""

import math

from ..compiling import Struct, jit
from ..dice import roll
from .structs import NOBODY
from .terms import Action, Slip
from .ziggurat import quick_normal


@jit
def react(rules: Struct, profile: Struct, player: Struct, answer: Struct, attempt: Struct) -> None:
    """Fill in `attempt`. `answer` is the one for the table as this player believes it to be."""
    finish = _race(rules, profile, answer, player.dice, attempt)
    action = rules.actions[attempt.response]
    attempt.switched = (player.last_action != NOBODY) & (
        (action == Action.SHOUT) != (player.last_action == Action.SHOUT)
    )
    attempt.after_error = player.erred
    delays = answer.delay + rules.switch_delay * attempt.switched + rules.after_error_delay * player.erred
    attempt.decision_time = player.slowing * (rules.t0 + delays + finish)
    attempt.time = attempt.decision_time + rules.movement[action] - profile.head_start
    player.last_action = action


@jit
def _race(rules: Struct, profile: Struct, answer: Struct, dice: Struct, attempt: Struct) -> float:
    """Note the response that finishes first, and return its time. Comparing logs of times saves work."""
    earliest = answer.mu + profile.right_shift + rules.sigma_right * quick_normal(dice)
    attempt.response = answer.response
    # The response that seems right can be wrong only for a player who has lost track of the fly.
    attempt.slip = Slip.MEMORY
    for _ in range(1 if answer.lure_count else 2):
        finish = answer.other_mu + profile.other_shift + rules.sigma_wrong * quick_normal(dice)
        if finish < earliest:
            earliest = finish
            attempt.response = answer.others[roll(dice, answer.other_count)]
            attempt.slip = Slip.OTHER
    for lure in range(answer.lure_count):
        finish = answer.lure_mu[lure] + profile.lure_shift + rules.sigma_wrong * quick_normal(dice)
        if finish < earliest:
            earliest = finish
            attempt.response = answer.lures[lure]
            attempt.slip = answer.lure_slips[lure]
    return math.exp(earliest)
