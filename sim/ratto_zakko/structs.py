"""The structs that the compiled game reads and writes."""

import numpy as np

from ..compiling import struct_type
from ..dice import DICE
from .rules import MAX_DECK
from .terms import CARDS, CLOCHES, COURSES, MAX_PLAYERS, RESPONSES, Action, Slip

MAX_LURES = 3
NOBODY = -1
#: The standings are noted after each quarter of the deck.
SCORING_POINTS = 4

#: One cell of the decision table.
ANSWER = struct_type(
    mu=np.float64,
    delay=np.float64,
    other_mu=np.float64,
    lure_mu=(np.float64, MAX_LURES),
    rule=np.int8,
    response=np.int8,
    moves=np.int8,
    needs_recall=np.bool_,
    lure_count=np.int8,
    lures=(np.int8, MAX_LURES),
    lure_slips=(np.int8, MAX_LURES),
    other_count=np.int8,
    others=(np.int8, len(RESPONSES)),
)

COURSE = struct_type(
    deck_size=np.int64,
    deck=(np.int8, MAX_DECK),
    # By card, the fly's cloche and the cup's.
    answers=(ANSWER, (len(CARDS), CLOCHES, CLOCHES)),
)

RULES = struct_type(
    courses=(COURSE, len(COURSES)),
    fly=np.int64,
    cup=np.int64,
    penalty=np.int64,
    latest_card_breaks_ties=np.bool_,
    last_winner_takes_jackpot=np.bool_,
    t0=np.float64,
    sigma_right=np.float64,
    sigma_wrong=np.float64,
    switch_delay=np.float64,
    after_error_delay=np.float64,
    spread=np.float64,
    too_late_to_stop=np.float64,
    between_cards=np.float64,
    actions=(np.int64, len(RESPONSES)),
    movement=(np.float64, len(Action)),
    simultaneous=(np.float64, len(Action)),
)

#: The cloches among which a winner picks at random.
PLACES = struct_type(count=np.int8, cloches=(np.int8, CLOCHES))

PROFILE = struct_type(
    # Seats with the same profile are counted together, under this number.
    group=np.int64,
    slowing=np.float64,
    right_shift=np.float64,
    lure_shift=np.float64,
    other_shift=np.float64,
    missed_move=np.float64,
    head_start=np.float64,
    # By course, piece, the fly's cloche and the cup's.
    places=(PLACES, (len(COURSES), 2, CLOCHES, CLOCHES)),
)

#: What a player means to do about one card.
ATTEMPT = struct_type(
    decision_time=np.float64,
    time=np.float64,
    response=np.int64,
    slip=np.int64,
    believed_fly=np.int64,
    switched=np.bool_,
    after_error=np.bool_,
    right=np.bool_,
    made=np.bool_,
)

TURN = struct_type(
    card=np.int64,
    fly=np.int64,
    cup=np.int64,
    rule=np.int64,
    winner=np.int64,
    # The card, this turn's penalties and any jackpot.
    stake=np.int64,
    paid=(np.int64, MAX_PLAYERS),
    moved_to=np.int64,
    attempts=(ATTEMPT, MAX_PLAYERS),
)

PLAYER = struct_type(
    profile=np.int64,
    dice_key=np.int64,
    dice=DICE,
    slowing=np.float64,
    believed_fly=np.int64,
    last_action=np.int64,
    erred=np.bool_,
    last_win=np.int64,
    score=np.int64,
    cards_won=np.int64,
    cards_from_penalties=np.int64,
    cards_from_jackpots=np.int64,
    cards_lost=np.int64,
    standings=(np.int64, SCORING_POINTS),
    rank=np.int64,
    win=np.float64,
)

TABLE = struct_type(
    course=np.int64,
    dice_key=np.int64,
    fly=np.int64,
    cup=np.int64,
    cards_turned=np.int64,
    jackpot=np.int64,
    jackpot_turns=np.int64,
    last_winner=np.int64,
    tie_break=np.bool_,
    seconds=np.float64,
)

SHUFFLED_DECK = struct_type(cards=(np.int8, MAX_DECK))

#: What one profile's players did about one rule in one game.
TALLY = struct_type(
    decision_time=np.float64,
    responses=np.uint16,
    jackpots=np.uint16,
    slips=(np.uint16, len(Slip)),
)
