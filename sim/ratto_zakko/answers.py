"""The right response to each card, and what makes it hard. All follows from the rules' precedence."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from .rules import Rules
from .terms import CARDS, COLOURS, COURSES, FOODS, RULE_NAMES, Action, Card, Piece, Slip, action_of


class Situation(NamedTuple):
    """A card, and the foods that the fly and the cup are on."""

    course: str
    card: Card
    fly: str
    cup: str


class Clause(NamedTuple):
    """A rule that applies to a card, unless another outranks it."""

    rule: str
    response: str
    #: What it is called to follow this rule when it is outranked.
    slip: Slip
    moves: Piece = Piece.NOTHING
    rests_on_fly: bool = False


@dataclass(frozen=True)
class Answer:
    """The right response in one situation, and what stands in its way."""

    rule: str
    response: str
    moves: Piece
    overrides: int
    lures: dict[str, Slip]
    needs_recall: bool
    #: Cards like this one in the course's deck.
    copies: int
    #: In bits: how rarely the full deck asks for this response while the pieces stand as they do.
    surprise: float


def copies(rules: Rules, course: str, card: Card) -> int:
    """How many of this card the course's deck holds."""
    if card.picture == "fly":
        return rules.deck.fly
    if card.picture == "rat":
        return 0 if course == "starter" else rules.deck.rat
    return rules.deck.own_colour if _in_own_colour(card) else rules.deck.wrong_colour


def deck_size(rules: Rules, course: str) -> int:
    return sum(copies(rules, course, card) for card in CARDS)


def _in_own_colour(card: Card) -> bool:
    return card.colour == COLOURS[FOODS.index(card.picture)]


def _food_clauses(rules: Rules, situation: Situation) -> Iterator[Clause]:
    course, card, fly, cup = situation
    food = card.picture
    knock = Clause("knock", "knock", Slip.KNOCK)
    knocks = course == "dessert" and _in_own_colour(card)
    if knocks and rules.knock_outranks:
        yield knock
    if cup == food:
        yield Clause(
            "food-under-rat-and-fly" if fly == food else "food-under-rat", "shout:rat", Slip.RAT, Piece.CUP
        )
    if fly == food:
        yield Clause("food-with-fly", "shout:fly", Slip.FLY, Piece.FLY, rests_on_fly=True)
    if knocks and not rules.knock_outranks and (food not in (fly, cup) or rules.race.outranked_knock_lures):
        yield knock
    yield Clause(
        "food-own-colour" if _in_own_colour(card) else "food-wrong-colour", f"grab:{food}", Slip.GRAB
    )


def _fly_clauses(rules: Rules, situation: Situation) -> Iterator[Clause]:
    covered = situation.fly == situation.cup
    if covered and rules.fly_under_rat == "shout-rat":
        yield Clause("fly-under-rat", "shout:rat", Slip.RAT, Piece.CUP, rests_on_fly=True)
    rule = "fly-under-rat" if covered else "fly"
    yield Clause(rule, f"grab:{situation.fly}", Slip.GRAB, Piece.FLY, rests_on_fly=True)


def _rat_clauses(rules: Rules, situation: Situation) -> Iterator[Clause]:
    if situation.fly == situation.cup:
        yield Clause("rat-with-fly", "shout:fly", Slip.FLY, Piece.FLY, rests_on_fly=True)
    yield Clause(
        "rat", f"shout:{situation.cup}", Slip.NAME, Piece.CUP if rules.name_moves_cup else Piece.NOTHING
    )


def _clauses(rules: Rules, situation: Situation) -> list[Clause]:
    """The rules that apply to the card. The first outranks the rest."""
    clauses = {"fly": _fly_clauses, "rat": _rat_clauses}.get(situation.card.picture, _food_clauses)
    return list(clauses(rules, situation))


def _lures(card: Card, overridden: list[Clause]) -> dict[str, Slip]:
    lures = {clause.response: clause.slip for clause in overridden}
    if card.colour is not None and not _in_own_colour(card):
        lures[f"grab:{FOODS[COLOURS.index(card.colour)]}"] = Slip.COLOUR
    if card.picture == "rat":
        lures["shout:rat"] = Slip.RAT
    return lures


@lru_cache(maxsize=8)
def decision_table(rules: Rules) -> dict[Situation, Answer]:
    """The answer in every situation that a card of some course's deck can bring about."""
    table = {}
    for course in COURSES:
        deck = {card: count for card in CARDS if (count := copies(rules, course, card))}
        for fly, cup in product(FOODS, FOODS):
            clauses = {card: _clauses(rules, Situation(course, card, fly, cup)) for card in deck}
            asked_for = Counter[str]()
            for card, count in deck.items():
                asked_for[clauses[card][0].response] += count
            for card, (right, *overridden) in clauses.items():
                table[Situation(course, card, fly, cup)] = Answer(
                    rule=right.rule,
                    response=right.response,
                    moves=right.moves,
                    overrides=len(overridden),
                    lures=_lures(card, overridden),
                    needs_recall=right.rests_on_fly,
                    copies=deck[card],
                    surprise=-math.log2(asked_for[right.response] / asked_for.total()),
                )
    return table


@lru_cache(maxsize=32)
def rules_in_play(rules: Rules, course: str) -> tuple[str, ...]:
    """The names of the rules that can arise in this course."""
    found = {answer.rule for situation, answer in decision_table(rules).items() if situation.course == course}
    return tuple(rule for rule in RULE_NAMES if rule in found)


def action_for(rules: Rules, rule: str) -> Action:
    """The kind of action that this rule asks for. A rule that no card brings about counts as a grab."""
    responses = (answer.response for answer in decision_table(rules).values() if answer.rule == rule)
    return action_of(next(responses, "grab"))
