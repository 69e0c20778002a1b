"""One turn: a card is shown, everybody reacts, and the cards change hands."""

import math

from ..compiling import Struct, jit, scratch
from ..dice import DICE, open_stream, roll, uniform
from .reaction import react
from .structs import NOBODY
from .terms import Piece

#: Each turn starts at its own point in a stream, so that paired games stay alike after one turn differs.
ROLLS_PER_TURN = 1024


@jit
def play_turn(
    rules: Struct, profiles: Struct, table: Struct, players: Struct, card: int, turn: Struct
) -> None:
    """Play `card`, and note in `turn` what happened."""
    answers = rules.courses[table.course].answers
    answer = answers[card, table.fly, table.cup]
    table.cards_turned += 1
    turn.card, turn.fly, turn.cup, turn.rule, turn.moved_to = card, table.fly, table.cup, answer.rule, NOBODY
    for seat in range(len(players)):
        player, attempt = players[seat], turn.attempts[seat]
        open_stream(player.dice, player.dice_key + ROLLS_PER_TURN * table.cards_turned)
        attempt.believed_fly = player.believed_fly
        react(rules, profiles[player.profile], player, answers[card, player.believed_fly, table.cup], attempt)
        attempt.right = attempt.response == answer.response
    settle(rules, table, players, turn, rules.simultaneous[rules.actions[answer.response]])
    if answer.needs_recall:
        # The fly decided this card, so its cloche is lifted for all to see.
        for seat in range(len(players)):
            players[seat].believed_fly = table.fly
    if turn.winner != NOBODY and answer.moves != Piece.NOTHING:
        _move_piece(profiles, table, players, turn, answer.moves)


@jit
def settle(rules: Struct, table: Struct, players: Struct, turn: Struct, simultaneous: float) -> None:
    """Judge the attempts: the first right one wins the card, the penalties and the jackpot."""
    first, second, last, winner = math.inf, math.inf, 0.0, NOBODY
    for seat in range(len(players)):
        attempt = turn.attempts[seat]
        time = attempt.time if attempt.right else math.inf
        winner = seat if time < first else winner
        first, second, last = min(first, time), min(second, max(first, time)), max(last, attempt.time)
    table.seconds += max(min(first, last), 0.0) + rules.between_cards
    penalties = _collect_penalties(rules, players, turn, first + rules.too_late_to_stop)
    turn.stake = 1 + penalties + table.jackpot
    turn.winner = NOBODY if second <= first + simultaneous else winner
    if turn.winner == NOBODY:
        table.jackpot = turn.stake
        table.jackpot_turns += 1
    else:
        player = players[winner]
        player.cards_won += 1
        player.cards_from_penalties += penalties
        player.score += 1 + penalties
        player.last_win = table.cards_turned
        table.last_winner = winner
        take_jackpot(table, player)


@jit
def take_jackpot(table: Struct, player: Struct) -> None:
    player.cards_from_jackpots += table.jackpot
    player.score += table.jackpot
    table.jackpot = 0


@jit
def _collect_penalties(rules: Struct, players: Struct, turn: Struct, deadline: float) -> int:
    """A wrong response costs a card already won, unless it was slow enough to be held back."""
    penalties = 0
    for seat in range(len(players)):
        player, attempt = players[seat], turn.attempts[seat]
        attempt.made = attempt.time <= deadline
        player.erred = attempt.made & (not attempt.right)
        paid = min(rules.penalty, player.score) if player.erred else 0
        turn.paid[seat] = paid
        player.score -= paid
        player.cards_lost -= paid
        penalties += paid
    return penalties


@jit
def _move_piece(profiles: Struct, table: Struct, players: Struct, turn: Struct, piece: int) -> None:
    """The winner moves the fly or the cup. Anybody else may miss a move of the fly."""
    mover = players[turn.winner]
    places = profiles[mover.profile].places[table.course, piece, mover.believed_fly, table.cup]
    dice = scratch(DICE)
    open_stream(dice, table.dice_key + ROLLS_PER_TURN * table.cards_turned)
    turn.moved_to = places.cloches[roll(dice, places.count)]
    if piece == Piece.CUP:
        table.cup = turn.moved_to
        return
    table.fly = turn.moved_to
    for seat in range(len(players)):
        player = players[seat]
        if uniform(dice) >= profiles[player.profile].missed_move or seat == turn.winner:
            player.believed_fly = table.fly
