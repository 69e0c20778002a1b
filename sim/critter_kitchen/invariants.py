"""What must hold after every move of every game, and a compiled loop that plays games to check it.

The checks count for themselves, and call none of the rules.
"""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from ..compiling import Record, call_address, clear_record, copy_record, entry, jit, record_type, scratch
from ..dice import open_stream, stream_key
from ..protocol import Matchup
from .kinds import NO_CARD, NOBODY, Critic, Due, Fault, Restaurateur
from .match import Kitchen
from .set_up import Stream, set_up
from .state import RUMOR_CARDS
from .tokens import (
    ALLSPICE,
    FIRST_RUMOR,
    FIRST_SPICE,
    NOTHING,
    RUMOR_SLOTS,
    TOKEN_CODES,
    WILD_RUMOR,
    printed_value,
)

_CENSUS = record_type(tokens=(np.int16, TOKEN_CODES))
_MOST_MOVES = 100_000


class Broken(IntEnum):
    """The invariant that does not hold."""

    NONE = 0
    NO_TOKEN_IS_MADE_OR_LOST = auto()
    PRIORITY_IS_A_PERMUTATION = auto()
    HOLDINGS_ARE_POSSIBLE = auto()
    WHAT_IS_REMEMBERED_IS_HELD = auto()
    A_RUMOR_IS_SEEN_BY_ITS_TOKEN = auto()
    THE_FRIDGE_LIMIT_IS_KEPT = auto()
    STARS_ADD_UP = auto()
    RANKS_FOLLOW_STARS = auto()
    EVERY_CHOICE_IS_LEGAL = auto()
    THE_GAME_ENDS = auto()


def check_games(matchup: Matchup, games: range) -> tuple[int, dict[int, Broken]]:
    """Play these games with compiled strategies. Gives the moves checked, and what broke, by game."""
    kitchen = Kitchen(matchup)
    # Without addresses, the engine hands back every decision, so each can be checked.
    addresses = kitchen.lineup.strategies["addresses"].copy()
    kitchen.lineup.strategies["addresses"] = 0
    broken = np.zeros(len(games), np.int64)
    moves = _check_games(kitchen.lineup, kitchen.match, addresses, games.start, broken)
    return moves, {games[place]: Broken(broken[place]) for place in np.flatnonzero(broken).tolist()}


@entry
def _check_games(
    lineup: Record, match: Record, addresses: NDArray[np.int64], first_game: int, broken: NDArray[np.int64]
) -> int:
    state, table, checked = match.state, match.state.table, 0
    for index in range(len(broken)):
        key = stream_key(lineup.seed, first_game + index)
        dice_key = stream_key(stream_key(key, Stream.STRATEGIES), lineup.dice_seed)
        for seat in range(lineup.seats):
            copy_record(match.seats[seat].strategy, lineup.strategies[seat])
            open_stream(match.seats[seat].dice, stream_key(dice_key, seat))
        set_up(match.rules, state, lineup.seats, key)
        state.move_by_move, match.chosen = True, False
        for move in range(_MOST_MOVES + 1):
            worked = call_address(lineup.play_on, (match,))
            checked += 1
            broken[index] = broken_invariant(match.rules, state)
            if worked and table.due < Due.NEXT_ROUND:
                seated = match.seats[table.seat]
                records = (match.shown, seated.strategy.parameters, seated.dice, match.choice)
                worked = match.chosen = call_address(addresses[table.seat, table.due], records)
            # Pausing between rounds shows the table just after the fridge.
            match.last_round = table.round_number + int(table.due == Due.NEXT_ROUND)
            if not worked or state.fault != Fault.NONE:
                broken[index] = Broken.EVERY_CHOICE_IS_LEGAL
            elif move == _MOST_MOVES:
                broken[index] = Broken.THE_GAME_ENDS
            if broken[index] != Broken.NONE or table.due == Due.GAME_OVER:
                break
    return checked


@jit
def broken_invariant(rules: Record, state: Record) -> Broken:
    table = state.table
    if not _tokens_are_conserved(rules, state):
        return Broken.NO_TOKEN_IS_MADE_OR_LOST
    in_order = 0
    for place in range(table.seats):
        in_order |= 1 << int(table.priority[place])
    if in_order != (1 << int(table.seats)) - 1:
        return Broken.PRIORITY_IS_A_PERMUTATION
    for seat in range(table.seats):
        player, hand = table.players[seat], state.hands[seat]
        if player.holding != hand.pantry.count or player.soup < 0:
            return Broken.HOLDINGS_ARE_POSSIBLE
        if not 0 <= player.bisque <= table.round_number:
            return Broken.HOLDINGS_ARE_POSSIBLE
        if not _is_within(player.remembered, hand.pantry):
            return Broken.WHAT_IS_REMEMBERED_IS_HELD
        if not _rumors_match_tokens(player, hand):
            return Broken.A_RUMOR_IS_SEEN_BY_ITS_TOKEN
        if table.due == Due.NEXT_ROUND and not _fits_fridge(rules, table, hand.pantry):
            return Broken.THE_FRIDGE_LIMIT_IS_KEPT
        if table.due == Due.GAME_OVER and not _stars_add_up(rules, player, state.result.players[seat]):
            return Broken.STARS_ADD_UP
    if table.due == Due.GAME_OVER and not _ranks_follow_stars(state):
        return Broken.RANKS_FOLLOW_STARS
    return Broken.NONE


@jit
def _tokens_are_conserved(rules: Record, state: Record) -> bool:
    table, census = state.table, scratch(_CENSUS)
    clear_record(census)
    _count(census, rules.bag, 1)
    if table.round_number == rules.rounds:
        census.tokens[ALLSPICE] += rules.last_round_allspice
    for location in range(len(table.goods)):
        _count(census, table.goods[location], -1)
    for seat in range(table.seats):
        _count(census, state.hands[seat].pantry, -1)
        for slot in range(RUMOR_SLOTS):
            if table.players[seat].rumor_tokens[slot] != NOTHING:
                census.tokens[table.players[seat].rumor_tokens[slot]] -= 1
    for token in range(FIRST_RUMOR, WILD_RUMOR + 1):
        census.tokens[token] -= table.rumor_tokens_gone[token - FIRST_RUMOR]
    census.tokens[WILD_RUMOR] -= int(table.wild_holder != NOBODY)
    differences = 0
    for token in range(TOKEN_CODES):
        differences |= int(census.tokens[token]) ^ int(state.bag.counts[token])
    return differences == 0


@jit
def _count(census: Record, pile: Record, sign: int) -> None:
    for place in range(pile.count):
        census.tokens[pile.tokens[place]] += sign


@jit
def _is_within(part: Record, whole: Record) -> bool:
    """Both piles are sorted."""
    found = 0
    for place in range(whole.count):
        found += int(found < part.count and part.tokens[found] == whole.tokens[place])
    return found == part.count


@jit
def _rumors_match_tokens(player: Record, hand: Record) -> bool:
    for slot in range(RUMOR_SLOTS):
        token = player.rumor_tokens[slot]
        if (token == NOTHING) != (hand.rumors[slot].kind == NO_CARD):
            return False
        if token != NOTHING and token != WILD_RUMOR and token != FIRST_RUMOR + slot:
            return False
    return hand.rumors[RUMOR_SLOTS].kind == NO_CARD or player.restaurateur.kind == Restaurateur.JAMIE


@jit
def _fits_fridge(rules: Record, table: Record, pantry: Record) -> bool:
    cookings = int(table.round_number) // int(rules.plates_per_cooking)
    if table.round_number % rules.plates_per_cooking != 0 or not 0 < cookings <= rules.cookings:
        return True
    kept = int(pantry.count)
    if table.critic.kind == Critic.RACCOON:
        for place in range(pantry.count):
            token = pantry.tokens[place]
            kept -= int(token < FIRST_SPICE and printed_value(token) == table.critic.value)
    return kept <= rules.fridge[cookings - 1]


@jit
def _stars_add_up(rules: Record, player: Record, result: Record) -> bool:
    stars = result.stars
    total = stars.challenges + stars.zous_chefs + stars.soup + stars.seven_courses + stars.best_courses
    total += stars.rumors + stars.critic + stars.restaurateur + stars.quality_track
    rumors = plates = 0
    for slot in range(RUMOR_CARDS):
        rumors += int(result.by_rumor[slot])
    for cooking in range(rules.cookings):
        scoring = 0
        for place in range(cooking * rules.plates_per_cooking, (cooking + 1) * rules.plates_per_cooking):
            plates += int(result.plate_stars[place])
            scoring += int(result.plate_quality[place] >= rules.thresholds[0])
        if player.restaurateur.kind == Restaurateur.MARTHA and scoring == rules.plates_per_cooking:
            plates += int(player.restaurateur.bonus)
    return total == result.total and rumors == stars.rumors and plates == stars.challenges


@jit
def _ranks_follow_stars(state: Record) -> bool:
    ranks = 0
    for seat in range(state.table.seats):
        ours = state.result.players[seat]
        ranks |= 1 << int(ours.rank)
        for other in range(state.table.seats):
            theirs = state.result.players[other]
            if ours.total > theirs.total and ours.rank > theirs.rank:
                return False
    return ranks == (1 << int(state.table.seats) + 1) - 2
