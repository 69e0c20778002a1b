"""Judges a recorded game again, from each card and from what each player did and when."""

from collections import Counter
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..compiling import Struct, new_struct
from ..records.cases import Case, Illegal, differs, given_in
from ..records.files import Entry
from ..records.parts import Count, Flag, Form, Items, Part, between, one_of, read_by, read_part, text
from .answers import Situation, copies, decision_table, deck_size
from .flow import end_game
from .packing import pack_rules
from .rules import Rules
from .story import story_lines, turn_record
from .structs import NOBODY, PLAYER, TABLE, TURN
from .terms import CARDS, COLOURS, COURSES, FOODS, MAX_PLAYERS, RESPONSES, RULE_NAMES, Card, Piece
from .turns import settle

Food = Annotated[str, one_of("food", FOODS)]
Response = Annotated[str, one_of("response", RESPONSES)]

_JUDGED = ("right", "made", "paid")
_FOLLOWING = ("fly", "cup", "rule", "answer", "winner", "stake")


class Attempt(Part):
    response: Response
    seconds: Annotated[float, Field(allow_inf_nan=False)]
    right: Flag = False
    made: Flag = False
    believed_fly: Food | None = None
    paid: Count = 0


class Move(Part):
    piece: Annotated[str, one_of("piece", ("fly", "cup"))]
    to: Food


class Turn(Part):
    """The keys with defaults follow from the others, and are compared if they are given."""

    card: Annotated[str, one_of("card", (*FOODS, "fly", "rat"))]
    colour: Annotated[str, one_of("colour", COLOURS)] | None
    attempts: Annotated[list[Attempt], between(2, MAX_PLAYERS)]
    move: Move | None
    fly: Food = ""
    cup: Food = ""
    rule: Annotated[str, one_of("rule", RULE_NAMES)] = ""
    answer: Response = ""
    winner: Count | None = None
    stake: Count = 0


class GameForm(Form):
    game_number: Count = 0
    course: Annotated[str, one_of("course", COURSES)]
    strategies: Annotated[
        list[Annotated[str, read_by(lambda label, _: text(label))]], between(2, MAX_PLAYERS)
    ]
    turns: Items[Turn]
    scores: Items[Count] = []
    ranks: Items[Count] = []
    unclaimed: Count = 0


def read_game(entry: Entry) -> GameForm:
    game = read_part(GameForm, entry)
    for place, turn in enumerate(game.turns):
        if len(turn.attempts) != len(game.strategies):
            raise entry.mistake(["turns", place, "attempts"], "it must list one for each of the strategies.")
    return game


def replay_game(game: GameForm, rules: Rules, place: str) -> Case:
    table, players = new_struct(TABLE), np.zeros(len(game.strategies), PLAYER)
    packed = pack_rules(rules)
    table.fly, table.cup, table.last_winner = packed.fly, packed.cup, NOBODY
    try:
        _check_deck(game, rules)
        turns = [_judge(rules, game.course, table, players, turn) for turn in game.turns]
    except Illegal as illegal:
        return Case([f"Ratto Zakko ({place})", f"Stopped at {illegal}"], None, f"{place}: {illegal}")
    end_game(packed, table, players)
    result = {
        "scores": players["score"].tolist(),
        "ranks": players["rank"].tolist(),
        "unclaimed": int(table.jackpot),
    }
    difference = _difference(given_in(game), result)
    lines = story_lines({**vars(game), "turns": turns, **result})
    return Case(lines, result, difference and f"{place}: at the end, {difference}")


def _check_deck(game: GameForm, rules: Rules) -> None:
    turned: Counter[Card] = Counter()
    for number, turn in enumerate(game.turns, 1):
        card = Card(turn.card, turn.colour)
        turned[card] += 1
        held = copies(rules, game.course, card) if card in CARDS else 0
        if turned[card] > held:
            raise Illegal(f"card {number}: that makes {turned[card]} of {card}, but the deck has {held}.")
    if turned.total() != (size := deck_size(rules, game.course)):
        raise Illegal(f"set-up: a game turns all {size} cards, but the record has {turned.total()}.")


def _judge(rules: Rules, course: str, table: Struct, players: Struct, given: Turn) -> dict[str, Any]:
    packed, turn, card = pack_rules(rules), new_struct(TURN), Card(given.card, given.colour)
    answer = decision_table(rules)[Situation(course, card, FOODS[table.fly], FOODS[table.cup])]
    table.cards_turned += 1
    turn.card, turn.fly, turn.cup, turn.moved_to = CARDS.index(card), table.fly, table.cup, NOBODY
    for attempt, made in zip(turn.attempts, given.attempts, strict=False):
        attempt.response, attempt.time = RESPONSES.index(made.response), made.seconds
        attempt.right = made.response == answer.response
        attempt.believed_fly = FOODS.index(made.believed_fly or FOODS[table.fly])
    settle(
        packed, table, players, turn, packed.simultaneous[packed.actions[RESPONSES.index(answer.response)]]
    )
    when = f"card {table.cards_turned}"
    if given.move:
        if turn.winner == NOBODY or answer.moves != Piece[given.move.piece.upper()]:
            raise Illegal(
                f"{when}: the {given.move.piece} moves, but only after a win by its own rule may it."
            )
        turn.moved_to = table[given.move.piece] = FOODS.index(given.move.to)
    judged = turn_record(rules, len(players), course, turn)
    for seat, made in enumerate(given.attempts):
        if difference := _difference(given_in(made), {key: judged["attempts"][seat][key] for key in _JUDGED}):
            raise Illegal(f"{when}, seat {seat}: {difference}")
    if difference := _difference(given_in(given), {key: judged[key] for key in _FOLLOWING}):
        raise Illegal(f"{when}: {difference}")
    return judged


def _difference(given: dict[str, Any], computed: dict[str, Any]) -> str | None:
    wrong = (key for key in computed if given.get(key, computed[key]) != computed[key])
    return next((differs([key], given[key], computed[key]) for key in wrong), None)
