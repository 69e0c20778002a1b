"""A cooking: one plate for each of the last challenges, and then the fridge."""

from ...compiling import Struct, clear_struct, copy_struct, jit, scratch
from ..state.kinds import Fault
from ..state.piles import PILE, append, put, remove
from .plates import is_plain_plate, is_served, plate_fault, plate_quality, plate_stars, use_tokens


@jit
def cooking_number(rules: Struct, table: Struct) -> int:
    """The cooking that this round leads up to, from 0. After the last, it equals `rules.cookings`."""
    return min(max(int(table.round_number) - 1, 0) // int(rules.plates_per_cooking), int(rules.cookings))


@jit
def is_cooking_round(rules: Struct, table: Struct) -> bool:
    last_of_its_challenges = table.round_number % rules.plates_per_cooking == 0
    return last_of_its_challenges and cooking_number(rules, table) < rules.cookings


@jit
def first_challenge(rules: Struct, table: Struct) -> int:
    """The place, among all the game's challenges, of the first in the coming cooking."""
    return cooking_number(rules, table) * int(rules.plates_per_cooking)


@jit
def cooking_fault(rules: Struct, table: Struct, seat: int, pantry: Struct, choice: Struct) -> Fault:
    player = table.players[seat]
    left = scratch(PILE)
    copy_struct(left, pantry)
    soup, bisque = int(player.soup), int(player.bisque)
    for number in range(rules.plates_per_cooking):
        plate = choice.plates[number]
        if is_served(plate):
            required = table.required_foods[first_challenge(rules, table) + number]
            fault = plate_fault(rules, table.effects[seat], required, plate)
            if fault != Fault.NONE:
                return fault
            soup, bisque = soup - int(plate.soup), bisque - int(plate.bisque)
            if min(soup, bisque, int(plate.soup), int(plate.bisque)) < 0 or not use_tokens(left, plate):
                return Fault.NOT_HELD
    return Fault.NONE


@jit
def serve_plates(rules: Struct, state: Struct, seat: int) -> None:
    table, effects = state.table, state.table.effects[seat]
    player, pantry, result = table.players[seat], state.hands[seat].pantry, state.result.players[seat]
    _count_into_bag(state.bag, pantry, 1)
    plates_earning = 0
    for number in range(rules.plates_per_cooking):
        plate, challenge = state.choices[seat].plates[number], first_challenge(rules, table) + number
        quality = plate_quality(rules, effects, plate)
        plain = is_plain_plate(table.required_foods[challenge], plate)
        stars = plate_stars(rules, effects, quality, plain)
        result.plate_quality[challenge], result.plate_stars[challenge] = quality, stars
        player.stars.challenges += stars
        plates_earning += int(quality >= rules.thresholds[0])
        player.soup -= plate.soup
        player.bisque -= plate.bisque
        use_tokens(pantry, plate)
        use_tokens(player.remembered, plate)
    if plates_earning == rules.plates_per_cooking:
        player.stars.challenges += effects.full_cooking_stars
    _count_into_bag(state.bag, pantry, -1)
    player.holding = pantry.count
    _show_what_needs_no_fridge(effects, player, pantry)
    result.stars_after_cooking[cooking_number(rules, table)] = (
        player.stars.challenges + player.stars.zous_chefs
    )


@jit
def _count_into_bag(bag: Struct, pantry: Struct, sign: int) -> None:
    """Counting a pantry in before a change and out after it returns to the bag whatever was used up."""
    for place in range(pantry.count):
        token = pantry.tokens[place]
        bag.counts[token] = int(bag.counts[token]) + sign


@jit
def fridge_room(rules: Struct, table: Struct, seat: int, pile: Struct) -> int:
    """The places left in the fridge with this pile in it: negative if it does not fit."""
    room = int(rules.fridge[cooking_number(rules, table)])
    for place in range(pile.count):
        room -= int(table.effects[seat].needs_fridge[pile.tokens[place]])
    return room


@jit
def fridge_fault(rules: Struct, table: Struct, pantry: Struct, keep: Struct) -> Fault:
    if not 0 <= keep.count <= pantry.count:
        return Fault.NOT_HELD
    left = scratch(PILE)
    copy_struct(left, pantry)
    for place in range(keep.count):
        if not remove(left, keep.tokens[place]):
            return Fault.NOT_HELD
    return Fault.OVER_FRIDGE_LIMIT if fridge_room(rules, table, table.seat, keep) < 0 else Fault.NONE


@jit
def refrigerate(state: Struct, seat: int) -> None:
    """Discard what the player does not keep. Nobody sees what, so nobody is sure of the rest."""
    player, pantry, keep = state.table.players[seat], state.hands[seat].pantry, state.choices[seat].keep
    before = scratch(PILE)
    copy_struct(before, pantry)
    clear_struct(pantry)
    clear_struct(player.remembered)
    for place in range(before.count):
        token = before.tokens[place]
        if remove(keep, token):
            append(pantry, token)
        else:
            state.bag.counts[token] += 1
    player.holding = pantry.count
    _show_what_needs_no_fridge(state.table.effects[seat], player, pantry)


@jit
def _show_what_needs_no_fridge(effects: Struct, player: Struct, pantry: Struct) -> None:
    """That is kept in the open, so everybody is sure of it."""
    for place in range(pantry.count):
        if not effects.needs_fridge[pantry.tokens[place]]:
            remove(player.remembered, pantry.tokens[place])
    for place in range(pantry.count):
        if not effects.needs_fridge[pantry.tokens[place]]:
            put(player.remembered, pantry.tokens[place])
