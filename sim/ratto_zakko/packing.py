"""Turns the rules and the decision table into the struct that the compiled game reads."""

import math
from functools import lru_cache

import numpy as np

from ..compiling import Struct, new_struct
from .answers import Answer, copies, decision_table
from .rules import Rules
from .structs import ANSWER, MAX_LURES, RULES
from .terms import CARDS, COURSES, FOODS, RESPONSES, RULE_NAMES, Action, Slip, action_of

#: The race was fitted to three equally likely choices, so that much surprise is part of it.
FITTED_SURPRISE = math.log2(3)


def right_mu(rules: Rules, answer: Answer) -> float:
    if answer.lures:
        return rules.race.mu_conflict
    return rules.race.mu_colour_helps if answer.rule == "food-own-colour" else rules.race.mu_neutral


def lure_mus(rules: Rules, answer: Answer) -> list[float]:
    mu = rules.race.mu_lure - rules.extra_risk.of(answer.rule)
    return [mu + rules.race.rule_lure_shift * (slip != Slip.COLOUR) for slip in answer.lures.values()]


def other_mu(rules: Rules, answer: Answer) -> float:
    return rules.race.mu_other - rules.extra_risk.of(answer.rule)


def thinking_delay(rules: Rules, answer: Answer) -> float:
    """The delays that come with the card, whoever meets it."""
    delay = (
        rules.delays.per_bit * max(answer.surprise - FITTED_SURPRISE, 0.0)
        + rules.delays.override * answer.overrides
        + rules.delays.recall * answer.needs_recall
    )
    # An extra time may be negative, but no race starts before the card is turned.
    return max(delay + rules.extra_time.of(answer.rule), -rules.race.t0)


def movement_time(rules: Rules, action: Action) -> float:
    return float(getattr(rules.movement, action.name.lower()))


def other_responses(course: str, answer: Answer) -> list[str]:
    """The responses of this course that are neither right nor a lure."""
    unused = {"knock"} if course != "dessert" else set()
    if course == "starter":
        unused |= {f"shout:{food}" for food in FOODS}
    return [response for response in RESPONSES if response not in {answer.response, *answer.lures, *unused}]


def _answer_fields(rules: Rules, course: str, answer: Answer) -> tuple[object, ...]:
    def padded(values: list, length: int) -> list:
        return values + [0] * (length - len(values))

    others = other_responses(course, answer)
    fields = {
        "mu": right_mu(rules, answer),
        "delay": thinking_delay(rules, answer),
        "other_mu": other_mu(rules, answer),
        "rule": RULE_NAMES.index(answer.rule),
        "response": RESPONSES.index(answer.response),
        "moves": answer.moves,
        "needs_recall": answer.needs_recall,
        "lure_count": len(answer.lures),
        "lure_mu": padded(lure_mus(rules, answer), MAX_LURES),
        "lures": padded([RESPONSES.index(lure) for lure in answer.lures], MAX_LURES),
        "lure_slips": padded(list(answer.lures.values()), MAX_LURES),
        "other_count": len(others),
        "others": padded([RESPONSES.index(other) for other in others], len(RESPONSES)),
    }
    return tuple(fields[name] for name in ANSWER.names or ())


@lru_cache(maxsize=16)
def pack_rules(rules: Rules) -> Struct:
    packed = new_struct(RULES)
    for course, name in zip(packed.courses, COURSES, strict=True):
        deck = np.repeat(np.arange(len(CARDS)), [copies(rules, name, card) for card in CARDS])
        course.deck_size = len(deck)
        course.deck[: len(deck)] = deck
    answers = packed.courses["answers"]
    for (name, card, fly, cup), answer in decision_table(rules).items():
        cell = COURSES.index(name), CARDS.index(card), FOODS.index(fly), FOODS.index(cup)
        answers[cell] = _answer_fields(rules, name, answer)
    packed.fly, packed.cup = FOODS.index(rules.start.fly), FOODS.index(rules.start.cup)
    packed.penalty = rules.penalty
    packed.latest_card_breaks_ties = rules.equal_leaders == "latest-card"
    packed.last_winner_takes_jackpot = rules.last_jackpot == "last-winner"
    packed.t0 = rules.race.t0
    packed.sigma_right, packed.sigma_wrong = rules.race.sigma_right, rules.race.sigma_wrong
    packed.switch_delay, packed.after_error_delay = rules.delays.switch, rules.delays.after_error
    packed.spread = rules.people.spread
    packed.too_late_to_stop, packed.between_cards = rules.timing.too_late_to_stop, rules.timing.between_cards
    packed.actions = [action_of(response) for response in RESPONSES]
    packed.movement = [movement_time(rules, action) for action in Action]
    packed.simultaneous = rules.timing.tie_heard
    packed.simultaneous[Action.GRAB] = rules.timing.tie_grabbed
    return packed
