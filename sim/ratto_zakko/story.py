"""Tells one game, card by card."""

from typing import Any

from ..compiling import Struct
from ..protocol import Matchup, Story
from ..records.carried import difference
from ..records.files import FORMAT
from ..rules.shapes import plain
from .answers import Situation, decision_table
from .batch import play_batch
from .rules import Rules
from .structs import NOBODY
from .terms import CARDS, COURSES, FOODS, RESPONSES, Piece


def tell(matchup: Matchup, game_number: int) -> Story:
    batch = play_batch(matchup, range(game_number, game_number + 1), log_turns=True)
    table, players = batch.tables[0], batch.players[0]
    course = COURSES[table.course]
    changes = difference(plain(matchup.rules), plain(Rules()))
    record = {
        "format": FORMAT,
        "game": "ratto-zakko",
        **({"rules": changes} if changes else {}),
        "game_number": game_number,
        "course": course,
        "strategies": [matchup.strategies[player.profile].label for player in players],
        "turns": [
            turn_record(matchup.rules, matchup.seats, course, turn)
            for turn in batch.turns[0, : table.cards_turned]
        ],
        "scores": players["score"].tolist(),
        "ranks": players["rank"].tolist(),
        "unclaimed": int(table.jackpot),
    }
    return Story(story_lines(record), record)


def turn_record(rules: Rules, seats: int, course: str, turn: Struct) -> dict[str, Any]:
    card, fly, cup = CARDS[turn.card], FOODS[turn.fly], FOODS[turn.cup]
    answer = decision_table(rules)[Situation(course, card, fly, cup)]
    stays = turn.moved_to in (NOBODY, turn.fly if answer.moves == Piece.FLY else turn.cup)
    return {
        "card": card.picture,
        "colour": card.colour,
        "fly": fly,
        "cup": cup,
        "rule": answer.rule,
        "answer": answer.response,
        "attempts": [
            {
                "response": RESPONSES[attempt.response],
                "seconds": float(attempt.time),
                "right": bool(attempt.right),
                "made": bool(attempt.made),
                "believed_fly": FOODS[attempt.believed_fly],
                "paid": int(turn.paid[seat]),
            }
            for seat, attempt in enumerate(turn.attempts[:seats])
        ],
        "winner": None if turn.winner == NOBODY else int(turn.winner),
        "stake": int(turn.stake),
        "move": None if stays else {"piece": answer.moves.name.lower(), "to": FOODS[turn.moved_to]},
    }


def story_lines(record: dict[str, Any]) -> list[str]:
    seats = ", ".join(f"seat {seat} {label}" for seat, label in enumerate(record["strategies"]))
    first = record["turns"][0]
    lines = [
        f"Ratto Zakko, game {record['game_number']}, {record['course']} course: {seats}.",
        f"The fly hides with the {first['fly']}, and the cup covers the {first['cup']}.",
    ]
    for number, turn in enumerate(record["turns"], 1):
        card = f"{turn['colour']} {turn['card']}" if turn["colour"] else f"the {turn['card']}"
        lines.append(f"Card {number}, {card}: {_in_words(turn['answer'])} ({turn['rule']}).")
        lines += [f"  {line}" for line in (*_error_lines(turn), *_outcome_lines(turn))]
    if record["unclaimed"]:
        lines.append(f"The last jackpot, {_cards(record['unclaimed'])}, goes to nobody.")
    scores = ", ".join(f"seat {seat} has {_cards(score)}" for seat, score in enumerate(record["scores"]))
    winners = [str(seat) for seat, rank in enumerate(record["ranks"]) if rank == 1]
    verdict = (
        f"Seat {winners[0]} wins." if len(winners) == 1 else f"Seats {' and '.join(winners)} share the win."
    )
    return [*lines, f"At the end {scores}. {verdict}"]


def _error_lines(turn: dict[str, Any]) -> list[str]:
    lines = []
    for seat, attempt in enumerate(turn["attempts"]):
        if attempt["made"] and not attempt["right"]:
            believed = attempt["believed_fly"]
            belief = f", believing the fly to be with the {believed}," if believed != turn["fly"] else ""
            cost = f"pays {_cards(attempt['paid'])}" if attempt["paid"] else "pays nothing"
            lines.append(f"Seat {seat}{belief} goes wrong ({_in_words(attempt['response'])}) and {cost}.")
    return lines


def _outcome_lines(turn: dict[str, Any]) -> list[str]:
    right = sorted(
        (attempt["seconds"], seat) for seat, attempt in enumerate(turn["attempts"]) if attempt["right"]
    )
    stake = _cards(turn["stake"])
    if not right:
        return [f"Nobody is right. The jackpot holds {stake}."]
    if turn["winner"] is None:
        return [f"Seats {right[0][1]} and {right[1][1]} are right together. The jackpot holds {stake}."]
    move = f", then moves the {turn['move']['piece']} to the {turn['move']['to']}" if turn["move"] else ""
    return [f"Seat {turn['winner']} is first, after {right[0][0]:.2f} s, and takes {stake}{move}."]


def _in_words(response: str) -> str:
    action, _, target = response.partition(":")
    return {"grab": f"grab the {target}", "shout": f'shout "{target}"', "knock": "knock"}[action]


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
