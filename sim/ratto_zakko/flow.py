"""A whole game, from the shuffle to the ranks, and the compiled loop that plays a batch of them."""

import math

from ..compiling import Struct, copy_struct, entry, jit, scratch
from ..dice import DICE, open_stream, roll, stream_key
from .structs import NOBODY, SCORING_POINTS, SHUFFLED_DECK, TURN
from .turns import play_turn, take_jackpot
from .ziggurat import quick_normal

DECK_STREAM, DICE_STREAM = 0, 1


@entry
def play_games(
    rules: Struct,
    profiles: Struct,
    seed: int,
    dice_seed: int,
    first_game: int,
    deals: Struct,
    tables: Struct,
    players: Struct,
    tallies: Struct,
    log: Struct,
) -> None:
    """Play a game at each of `tables`, whose course and players' profiles are filled in.

    `log` takes each game's turns, if it has room for any.
    """
    deck, turn = scratch(SHUFFLED_DECK), scratch(TURN)
    deck_key, dice_key = stream_key(seed, DECK_STREAM), stream_key(stream_key(seed, DICE_STREAM), dice_seed)
    for game in range(len(tables)):
        table, seated = tables[game], players[game]
        course = rules.courses[table.course]
        _shuffle(course, deck, stream_key(deck_key, deals[game]))
        _set_up(rules, profiles, table, seated, stream_key(dice_key, first_game + game))
        for point in range(SCORING_POINTS):
            for place in range(table.cards_turned, course.deck_size * (point + 1) // SCORING_POINTS):
                play_turn(rules, profiles, table, seated, deck.cards[place], turn)
                _tally(profiles, seated, turn, tallies[game])
                if log.shape[1]:
                    copy_struct(log[game, place], turn)
            for seat in range(len(seated)):
                seated[seat].standings[point] = seated[seat].score
        end_game(rules, table, seated)


@jit
def _shuffle(course: Struct, deck: Struct, key: int) -> None:
    dice = scratch(DICE)
    open_stream(dice, key)
    for place in range(course.deck_size):
        other = roll(dice, place + 1)
        deck.cards[place] = deck.cards[other]
        deck.cards[other] = course.deck[place]


@jit
def _set_up(rules: Struct, profiles: Struct, table: Struct, players: Struct, key: int) -> None:
    """Place the pieces, and seat a new person of each profile."""
    table.fly, table.cup, table.last_winner, table.dice_key = rules.fly, rules.cup, NOBODY, stream_key(key, 0)
    for seat in range(len(players)):
        player = players[seat]
        player.dice_key = stream_key(key, 1 + seat)
        open_stream(player.dice, player.dice_key)
        player.slowing = profiles[player.profile].slowing * math.exp(rules.spread * quick_normal(player.dice))
        player.believed_fly, player.last_action = rules.fly, NOBODY


@jit
def _tally(profiles: Struct, players: Struct, turn: Struct, tallies: Struct) -> None:
    """Count every intended response, made or not."""
    for seat in range(len(players)):
        attempt = turn.attempts[seat]
        tally = tallies[profiles[players[seat].profile].group, turn.rule]
        tally.responses += 1
        tally.jackpots += turn.winner == NOBODY
        if attempt.right:
            tally.decision_time += attempt.decision_time
        else:
            tally.slips[attempt.slip] += 1


@jit
def end_game(rules: Struct, table: Struct, players: Struct) -> None:
    """Most cards wins."""
    if rules.last_winner_takes_jackpot and table.last_winner != NOBODY:
        take_jackpot(table, players[table.last_winner])
    most = 0
    for seat in range(len(players)):
        most = max(most, players[seat].score)
    leaders, winners = 0, 0
    for seat in range(len(players)):
        player = players[seat]
        player.standings[SCORING_POINTS - 1] = player.score
        player.rank = 1
        for other in range(len(players)):
            rival = players[other]
            wins_tie = (
                rules.latest_card_breaks_ties and rival.score == most and rival.last_win > player.last_win
            )
            if rival.score > player.score or wins_tie:
                player.rank += 1
        leaders += player.score == most
        winners += player.rank == 1
    table.tie_break = leaders > 1
    for seat in range(len(players)):
        players[seat].win = 1.0 / winners if players[seat].rank == 1 else 0.0
