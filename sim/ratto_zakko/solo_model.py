"""What the reaction model expects of one person who plays a solo deal."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..compiling import Struct, entry, scratch, struct_type
from ..dice import open_stream, stream_key, uniform
from ..protocol import Matchup
from .answers import Situation, decision_table
from .packing import pack_rules, thinking_delay
from .profile_packing import pack_profiles
from .reaction import react
from .rules import Rules
from .solo_deal import Deal, position_of, reachable
from .structs import ANSWER, ATTEMPT, NOBODY, PLAYER
from .terms import CARDS, COURSES, FOODS, RULE_NAMES
from .ziggurat import quick_normal

#: Simulated people for each deal. A dozen deals then give a rule's mean time to about 2 ms.
PEOPLE = 2_000

#: The answer for somebody who knows where the fly is, and for somebody who missed its last move.
_CARD = struct_type(answers=(ANSWER, 2))
_TALLY = struct_type(responses=np.int64, right=np.int64, decision_time=np.float64)


class Expected(NamedTuple):
    #: The mean decision time of right responses.
    seconds: float
    error_rate: float


def surprises(rules: Rules, deals: Sequence[Deal]) -> dict[Situation, float]:
    """Each situation's surprise in bits, where the rules come up as they do in these deals."""
    table = decision_table(rules)
    dealt: defaultdict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for situation in (card.situation for deal in deals for cards in deal.values() for card in cards):
        dealt[situation.course, position_of(situation).together][table[situation].rule] += 1
    bits = {}
    for course in rules.courses:
        for position, by_rule in reachable(rules, course).items():
            asked_for: defaultdict[str, float] = defaultdict(float)
            counts = dealt[course, position.together]
            possible = {rule: cards for rule, cards in by_rule.items() if counts[rule]}
            for rule, cards in possible.items():
                for situation, copies in cards.items():
                    asked_for[table[situation].response] += counts[rule] * copies / sum(cards.values())
            for situation in (situation for cards in possible.values() for situation in cards):
                bits[situation] = math.log2(sum(asked_for.values()) / asked_for[table[situation].response])
    return bits


def expected(matchup: Matchup, deals: Sequence[Deal], bits: dict[Situation, float]) -> dict[str, Expected]:
    """For each rule in these deals, played by people of the first seat's profile."""
    rules, table = matchup.rules, decision_table(matchup.rules)
    packed, profile = pack_rules(rules), pack_profiles(matchup)[0]
    tallies = np.zeros(len(RULE_NAMES), _TALLY)
    for number, deal in enumerate(deals):
        dealt = [card for cards in deal.values() for card in cards]
        cards = np.zeros(len(dealt), _CARD)
        for answers, (truth, old_fly, _) in zip(cards["answers"], dealt, strict=True):
            for astray, situation in enumerate((truth, truth._replace(fly=old_fly))):
                course, card, fly, cup = situation
                cell = COURSES.index(course), CARDS.index(card), FOODS.index(fly), FOODS.index(cup)
                answer = replace(table[situation], surprise=bits.get(situation, table[situation].surprise))
                answers[astray] = packed.courses["answers"][cell]
                answers["delay"][astray] = thinking_delay(rules, answer)
        _play_alone(packed, profile, cards, stream_key(matchup.seed, number), tallies)
    return {
        rule: Expected(float(seconds / right) if right else math.nan, float(1 - right / responses))
        for rule, (responses, right, seconds) in zip(RULE_NAMES, tallies.tolist(), strict=True)
        if responses
    }


@entry
def _play_alone(rules: Struct, profile: Struct, cards: Struct, key: int, tallies: Struct) -> None:
    player, attempt = scratch(PLAYER), scratch(ATTEMPT)
    for person in range(PEOPLE):
        open_stream(player.dice, stream_key(key, person))
        player.slowing = profile.slowing * math.exp(rules.spread * quick_normal(player.dice))
        player.last_action, player.erred, astray = NOBODY, False, 0
        for place in range(len(cards)):
            answer = cards[place].answers[0]
            react(rules, profile, player, cards[place].answers[astray], attempt)
            player.erred = attempt.response != answer.response
            tally = tallies[answer.rule]
            tally.responses += 1
            if not player.erred:
                tally.right += 1
                tally.decision_time += attempt.decision_time
            if answer.needs_recall:
                # The fly is shown, and any move that follows may be missed.
                astray = 1 if uniform(player.dice) < profile.missed_move else 0
