"""What must hold after every move of every game, and a compiled loop that plays games to check it.

The checks count for themselves, and call none of the rules.
"""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from ...compiling import Struct, call_address, clear_struct, entry, jit, scratch, struct_type
from ...protocol import Matchup
from ..python_api.context import ask_built_in
from ..state.kinds import NO_CARD, NOBODY, Due, Fault
from ..state.structs import RUMOR_CARDS
from ..state.tokens import ALLSPICE, FIRST_RUMOR, NOTHING, RUMOR_SLOTS, TOKEN_CODES, WILD_RUMOR
from .driver import begin_game
from .playing import Engine

_CENSUS = struct_type(tokens=(np.int16, TOKEN_CODES))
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
    engine = Engine(matchup)
    # The match's seats have no addresses, so the engine hands back every decision, and each is checked.
    broken = np.zeros(len(games), np.int64)
    moves = _check_games(engine.lineup, engine.match, games.start, broken)
    return moves, {games[place]: Broken(broken[place]) for place in np.flatnonzero(broken).tolist()}


@entry
def _check_games(lineup: Struct, match: Struct, first_game: int, broken: NDArray[np.int64]) -> int:
    state, table, checked = match.state, match.state.table, 0
    for index in range(len(broken)):
        begin_game(lineup, match, first_game + index, first_game + index)
        state.move_by_move, match.chosen = True, False
        for move in range(_MOST_MOVES + 1):
            worked = call_address(lineup.play_on, (match,))
            checked += 1
            broken[index] = broken_invariant(match.rules, state)
            if worked and table.due < Due.NEXT_ROUND:
                strategy, dice = lineup.strategies[table.seat], match.seats[table.seat].dice
                worked = match.chosen = ask_built_in(strategy, match.shown, dice, match.choice)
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
def broken_invariant(rules: Struct, state: Struct) -> Broken:
    table = state.table
    if not _tokens_are_conserved(rules, state):
        return Broken.NO_TOKEN_IS_MADE_OR_LOST
    in_order = 0
    for place in range(table.seats):
        in_order |= 1 << int(table.priority[place])
    if in_order != (1 << int(table.seats)) - 1:
        return Broken.PRIORITY_IS_A_PERMUTATION
    for seat in range(table.seats):
        player, hand, effects = table.players[seat], state.hands[seat], table.effects[seat]
        if player.holding != hand.pantry.count or player.soup < 0:
            return Broken.HOLDINGS_ARE_POSSIBLE
        if not 0 <= player.bisque <= table.round_number:
            return Broken.HOLDINGS_ARE_POSSIBLE
        if not _is_within(player.remembered, hand.pantry):
            return Broken.WHAT_IS_REMEMBERED_IS_HELD
        if not _rumors_match_tokens(player, hand, effects):
            return Broken.A_RUMOR_IS_SEEN_BY_ITS_TOKEN
        if table.due == Due.NEXT_ROUND and not _fits_fridge(rules, table, effects, hand.pantry):
            return Broken.THE_FRIDGE_LIMIT_IS_KEPT
        if table.due == Due.GAME_OVER and not _stars_add_up(rules, effects, state.result.players[seat]):
            return Broken.STARS_ADD_UP
    if table.due == Due.GAME_OVER and not _ranks_follow_stars(state):
        return Broken.RANKS_FOLLOW_STARS
    return Broken.NONE


@jit
def _tokens_are_conserved(rules: Struct, state: Struct) -> bool:
    table, census = state.table, scratch(_CENSUS)
    clear_struct(census)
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
def _count(census: Struct, pile: Struct, sign: int) -> None:
    for place in range(pile.count):
        census.tokens[pile.tokens[place]] += sign


@jit
def _is_within(part: Struct, whole: Struct) -> bool:
    """Both piles are sorted."""
    found = 0
    for place in range(whole.count):
        found += int(found < part.count and part.tokens[found] == whole.tokens[place])
    return found == part.count


@jit
def _rumors_match_tokens(player: Struct, hand: Struct, effects: Struct) -> bool:
    for slot in range(RUMOR_SLOTS):
        token = player.rumor_tokens[slot]
        if (token == NOTHING) != (hand.rumors[slot].kind == NO_CARD):
            return False
        if token != NOTHING and token != WILD_RUMOR and token != FIRST_RUMOR + slot:
            return False
    return hand.rumors[RUMOR_SLOTS].kind == NO_CARD or effects.extra_rumor


@jit
def _fits_fridge(rules: Struct, table: Struct, effects: Struct, pantry: Struct) -> bool:
    cookings = int(table.round_number) // int(rules.plates_per_cooking)
    if table.round_number % rules.plates_per_cooking != 0 or not 0 < cookings <= rules.cookings:
        return True
    kept = 0
    for place in range(pantry.count):
        kept += int(effects.needs_fridge[pantry.tokens[place]])
    return kept <= rules.fridge[cookings - 1]


@jit
def _stars_add_up(rules: Struct, effects: Struct, result: Struct) -> bool:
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
        if scoring == rules.plates_per_cooking:
            plates += int(effects.full_cooking_stars)
    return total == result.total and rumors == stars.rumors and plates == stars.challenges


@jit
def _ranks_follow_stars(state: Struct) -> bool:
    ranks = 0
    for seat in range(state.table.seats):
        ours = state.result.players[seat]
        ranks |= 1 << int(ours.rank)
        for other in range(state.table.seats):
            theirs = state.result.players[other]
            if ours.total > theirs.total and ours.rank > theirs.rank:
                return False
    return ranks == (1 << int(state.table.seats) + 1) - 2
