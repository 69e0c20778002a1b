"""Deals cards to one person who is being timed, so that every rule comes up often enough to measure."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from .answers import Situation, decision_table
from .profile import Profile, View
from .rules import Rules
from .terms import CARDS, RULE_NAMES, Piece

#: About five minutes of play.
CARDS_DEALT = 120
#: The commonest rule comes up this many times as often as each other, so that the rest stay exceptions.
COMMONEST_SHARES = 3
#: Moves the pieces as the setting `moves` says.
_WINNER = Profile()


class Position(NamedTuple):
    fly: str
    cup: str

    @property
    def together(self) -> bool:
        return self.fly == self.cup


class DealtCard(NamedTuple):
    situation: Situation
    #: Where somebody who missed the fly's last move believes it to be.
    old_fly: str
    #: Where the pieces stand once the card is settled.
    after: Position


#: The cards of each course that is played, in order.
Deal = dict[str, list[DealtCard]]


def position_of(situation: Situation) -> Position:
    return Position(situation.fly, situation.cup)


def deal(rules: Rules, seed: int, number: int) -> Deal:
    dice = Random(f"{seed}/{number}")
    return {course: list(_deal_course(rules, course, quota, dice)) for course, quota in quotas(rules).items()}


def quotas(rules: Rules) -> dict[str, Counter[str]]:
    """How many cards of each rule each course is to have. Later courses take the odd ones."""
    copies = {course: Counter[str]() for course in rules.courses}
    for course, counts in copies.items():
        for by_rule in reachable(rules, course).values():
            counts.update({rule: sum(cards.values()) for rule, cards in by_rule.items()})
    overall = sum(copies.values(), Counter[str]())
    each = CARDS_DEALT // (len(overall) - 1 + COMMONEST_SHARES)
    totals = {rule: each for rule in RULE_NAMES if rule in overall}
    totals[max(totals, key=overall.__getitem__)] += CARDS_DEALT - sum(totals.values())
    shares = {course: Counter[str]() for course in copies}
    for rule, total in totals.items():
        courses = [course for course in copies if rule in copies[course]]
        for place, course in enumerate(courses):
            shares[course][rule] = (total + place) // len(courses)
    return shares


@lru_cache(maxsize=16)
def reachable(rules: Rules, course: str) -> dict[Position, dict[str, dict[Situation, int]]]:
    """For each position that play can reach and each rule there, the deck's cards with their copies."""
    table = decision_table(rules)
    found: dict[Position, dict[str, dict[Situation, int]]] = {}
    waiting = [Position(rules.start.fly, rules.start.cup)]
    while waiting:
        if (position := waiting.pop()) in found:
            continue
        found[position] = {}
        for card in CARDS:
            if answer := table.get(situation := Situation(course, card, *position)):
                found[position].setdefault(answer.rule, {})[situation] = answer.copies
                waiting += next_positions(rules, situation)
    return found


def next_positions(rules: Rules, situation: Situation) -> list[Position]:
    """Where this card's winner may leave the pieces.

    Pieces that share a cloche may also stay. Were they always parted, the rules that need them together would
    come up often only if every other move joined them, and nobody would have to remember the fly.
    """
    position, piece = position_of(situation), decision_table(rules)[situation].moves
    if piece == Piece.NOTHING:
        return [position]
    view = View(situation.course, *position, rules.moves)
    if piece == Piece.FLY:
        moved = [position._replace(fly=food) for food in _WINNER.move_fly(view)]
    else:
        moved = [position._replace(cup=food) for food in _WINNER.move_cup(view)]
    return [*moved, position] if position.together and position not in moved else moved


def _deal_course(rules: Rules, course: str, quota: Counter[str], dice: Random) -> Iterator[DealtCard]:
    """Draw from what is left of the quota, as from a shuffled deck, and move the pieces to suit the rest."""
    table, offers, left = decision_table(rules), reachable(rules, course), quota.copy()
    arises, moving = {together: set[str]() for together in (False, True)}, set[str]()
    for position, by_rule in offers.items():
        arises[position.together].update(by_rule)
        moving.update(
            rule for rule, cards in by_rule.items() if table[next(iter(cards))].moves != Piece.NOTHING
        )
    position = Position(rules.start.fly, rules.start.cup)
    old_fly = position.fly

    def moves_left(together: bool) -> int:
        return sum(left[rule] for rule in arises[together] & moving)

    for _ in range(quota.total()):
        here, elsewhere = moves_left(position.together), moves_left(not position.together)
        # A rule that needs this position has only part of the course to come up in, so it is drawn sooner.
        haste = (here + elsewhere) / here if here else 1
        weights = {
            rule: left[rule] * (1 if rule in arises[not position.together] else haste)
            for rule in offers[position]
        }
        if not any(weights.values()):
            # The habit of moving cannot bring the remaining rules about.
            weights = {rule: quota[rule] for rule in weights}
        [rule] = dice.choices(list(weights), list(weights.values()))
        left[rule] = max(left[rule] - 1, 0)
        cards = offers[position][rule]
        [situation] = dice.choices(list(cards), list(cards.values()))
        joins = dice.random() * (moves_left(True) + moves_left(False)) < moves_left(True)
        allowed = next_positions(rules, situation)
        after = dice.choice([each for each in allowed if each.together == joins] or allowed)
        yield DealtCard(situation, old_fly, after)
        if table[situation].needs_recall:
            old_fly = position.fly
        position = after
