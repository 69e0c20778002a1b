"""Drives the state machine with the strategies in the seats."""

import numpy as np
from numpy.typing import NDArray

from ...compiling import Struct, call_address, copy_struct, entry, jit, struct_type, viewed_as
from ...dice import DICE, open_stream, stream_key
from ..rulebook.rounds import move_on, stock
from ..rulebook.set_up import Stream, set_up
from ..state.kinds import Due, Fault
from ..state.structs import CHOICE, HAND, IN_PYTHON, MOST_PLAYERS, NOTES, RULES, STATE, STRATEGY, VIEW
from .machine import apply_choice
from .views import show_hand, show_view

SEAT = struct_type(strategy=STRATEGY, dice=DICE)

# A game with its players, and the view and choice that pass between them.
# It begins like a VIEW, which ends with the state's own table. Built-in strategies read that, uncopied.
MATCH = struct_type(
    rules=RULES,
    notes=NOTES,
    hand=HAND,
    state=STATE,
    choice=CHOICE,
    chosen=np.bool_,  # `choice` already holds the choice that is due
    last_round=np.int64,  # pause when this round is over
    seats=(SEAT, MOST_PLAYERS),
    copies_views=np.bool_,  # for compiled strategies too, since a user wrote one
    shown=VIEW,  # a copy, for the player whose decision is due
)

# What stays the same for a whole batch of games.
LINEUP = struct_type(
    play_on=np.int64,  # its address: the engine is compiled once, for every use
    seed=np.int64,
    dice_seed=np.int64,
    seats=np.int64,
    strategies=(STRATEGY, MOST_PLAYERS),
)


@entry
def play_on(match: Struct) -> None:
    """Play to the end of the game or of `match.last_round`, a fault, or a decision that is made in Python."""
    state, table = match.state, match.state.table
    match.notes.kept, match.notes.author = True, 0
    if table.due == Due.NOTHING:
        move_on(match.rules, state)
    while state.fault == Fault.NONE and table.due != Due.GAME_OVER and table.due != Due.NOTHING:
        if table.due == Due.NEXT_ROUND:
            if table.round_number >= match.last_round:
                return
            stock(match.rules, state)
            match.notes.author = 0
            continue
        if not match.chosen:
            address, view = match.seats[table.seat].strategy.addresses[table.due], viewed_as(match, VIEW)
            if address == IN_PYTHON or match.copies_views:
                view = match.shown
                show_view(state, view)
            else:
                show_hand(state, view)
            if not _call_strategy(match, view, address):
                return
        match.chosen = False
        apply_choice(match.rules, state, match.choice)


@jit
def _call_strategy(match: Struct, view: Struct, address: int) -> bool:
    if address == IN_PYTHON:
        return False
    seat = match.seats[view.table.seat]
    if not call_address(address, (view, seat.strategy.parameters, seat.dice, match.choice)):
        match.state.fault = Fault.STRATEGY_RAISED
    return match.state.fault == Fault.NONE


@entry
def call_strategy(match: Struct, address: int) -> bool:
    """Have the compiled decision at this address fill in `match.choice`, without making the choice."""
    return _call_strategy(match, match.shown, address)


@jit
def begin_game(lineup: Struct, match: Struct, game_number: int, deal: int) -> None:
    game_key = stream_key(stream_key(lineup.seed, game_number), Stream.STRATEGIES)
    for seat in range(lineup.seats):
        open_stream(match.seats[seat].dice, stream_key(stream_key(game_key, lineup.dice_seed), seat))
    set_up(match.rules, match.state, lineup.seats, stream_key(lineup.seed, deal))


@entry
def play_games(
    lineup: Struct,
    match: Struct,
    first_game: int,
    deals: NDArray[np.int64],
    seating: NDArray[np.int64],
    results: NDArray[np.void],
) -> int:
    """Play a game for each of `results`, and return how many were finished.

    If that is fewer, the next is in `match`, stopped by a fault, a pause or a decision made in Python.
    """
    for index in range(len(results)):
        for seat in range(lineup.seats):
            copy_struct(match.seats[seat].strategy, lineup.strategies[seating[index, seat]])
        begin_game(lineup, match, first_game + index, deals[index])
        if not call_address(lineup.play_on, (match,)):
            raise RuntimeError("The engine failed")
        if match.state.fault != Fault.NONE or match.state.table.due != Due.GAME_OVER:
            return index
        copy_struct(results[index], match.state.result)
    return len(results)
