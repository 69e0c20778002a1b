"""A cooking: one plate for each of the last challenges, and then the fridge."""

from ..compiling import Record, clear_record, copy_record, jit, scratch
from .kinds import Critic, Fault
from .piles import PILE, append, put, remove
from .plates import (
    full_cooking_stars,
    is_plain_plate,
    is_served,
    plate_fault,
    plate_quality,
    plate_stars,
    use_tokens,
)
from .tokens import is_ingredient, printed_value


@jit
def cooking_number(rules: Record, table: Record) -> int:
    """The cooking that this round leads up to, from 0. After the last, it equals `rules.cookings`."""
    return min(max(int(table.round_number) - 1, 0) // int(rules.plates_per_cooking), int(rules.cookings))


@jit
def is_cooking_round(rules: Record, table: Record) -> bool:
    last_of_its_challenges = table.round_number % rules.plates_per_cooking == 0
    return last_of_its_challenges and cooking_number(rules, table) < rules.cookings


@jit
def first_challenge(rules: Record, table: Record) -> int:
    """The place, among all the game's challenges, of the first in the coming cooking."""
    return cooking_number(rules, table) * int(rules.plates_per_cooking)


@jit
def cooking_fault(rules: Record, table: Record, seat: int, pantry: Record, choice: Record) -> Fault:
    player = table.players[seat]
    left = scratch(PILE)
    copy_record(left, pantry)
    soup, bisque = int(player.soup), int(player.bisque)
    for number in range(rules.plates_per_cooking):
        plate = choice.plates[number]
        if is_served(plate):
            required = table.required_foods[first_challenge(rules, table) + number]
            fault = plate_fault(rules, table.critic, player.restaurateur, required, plate)
            if fault != Fault.NONE:
                return fault
            soup, bisque = soup - int(plate.soup), bisque - int(plate.bisque)
            if min(soup, bisque, int(plate.soup), int(plate.bisque)) < 0 or not use_tokens(left, plate):
                return Fault.NOT_HELD
    return Fault.NONE


@jit
def serve_plates(rules: Record, state: Record, seat: int) -> None:
    table = state.table
    player, pantry, result = table.players[seat], state.hands[seat].pantry, state.result.players[seat]
    _count_into_bag(state.bag, pantry, 1)
    plates_earning = 0
    for number in range(rules.plates_per_cooking):
        plate, challenge = state.choices[seat].plates[number], first_challenge(rules, table) + number
        quality = plate_quality(rules, table.critic, player.restaurateur, plate)
        plain = is_plain_plate(table.required_foods[challenge], plate)
        stars = plate_stars(rules, table.critic, player.restaurateur, quality, plain)
        result.plate_quality[challenge], result.plate_stars[challenge] = quality, stars
        player.stars.challenges += stars
        plates_earning += int(quality >= rules.thresholds[0])
        player.soup -= plate.soup
        player.bisque -= plate.bisque
        use_tokens(pantry, plate)
        use_tokens(player.remembered, plate)
    if plates_earning == rules.plates_per_cooking:
        player.stars.challenges += full_cooking_stars(player.restaurateur)
    _count_into_bag(state.bag, pantry, -1)
    player.holding = pantry.count
    _show_what_needs_no_fridge(table.critic, player, pantry)
    result.stars_after_cooking[cooking_number(rules, table)] = (
        player.stars.challenges + player.stars.zous_chefs
    )


@jit
def _count_into_bag(bag: Record, pantry: Record, sign: int) -> None:
    """Counting a pantry in before a change and out after it returns to the bag whatever was used up."""
    for place in range(pantry.count):
        token = pantry.tokens[place]
        bag.counts[token] = int(bag.counts[token]) + sign


@jit
def needs_fridge(critic: Record, token: int) -> bool:
    """Everything in a pantry does, except the Raccoon's 2s."""
    return not (
        critic.kind == Critic.RACCOON and is_ingredient(token) and printed_value(token) == critic.value
    )


@jit
def fridge_room(rules: Record, table: Record, pile: Record) -> int:
    """The places left in the fridge with this pile in it: negative if it does not fit."""
    room = int(rules.fridge[cooking_number(rules, table)])
    for place in range(pile.count):
        room -= int(needs_fridge(table.critic, pile.tokens[place]))
    return room


@jit
def fridge_fault(rules: Record, table: Record, pantry: Record, keep: Record) -> Fault:
    if not 0 <= keep.count <= pantry.count:
        return Fault.NOT_HELD
    left = scratch(PILE)
    copy_record(left, pantry)
    for place in range(keep.count):
        if not remove(left, keep.tokens[place]):
            return Fault.NOT_HELD
    return Fault.OVER_FRIDGE_LIMIT if fridge_room(rules, table, keep) < 0 else Fault.NONE


@jit
def refrigerate(state: Record, seat: int) -> None:
    """Discard what the player does not keep. Nobody sees what, so nobody is sure of the rest."""
    player, pantry, keep = state.table.players[seat], state.hands[seat].pantry, state.choices[seat].keep
    before = scratch(PILE)
    copy_record(before, pantry)
    clear_record(pantry)
    clear_record(player.remembered)
    for place in range(before.count):
        token = before.tokens[place]
        if remove(keep, token):
            append(pantry, token)
        else:
            state.bag.counts[token] += 1
    player.holding = pantry.count
    _show_what_needs_no_fridge(state.table.critic, player, pantry)


@jit
def _show_what_needs_no_fridge(critic: Record, player: Record, pantry: Record) -> None:
    """The Raccoon's 2s are kept in the open."""
    if critic.kind == Critic.RACCOON:
        for place in range(pantry.count):
            if not needs_fridge(critic, pantry.tokens[place]):
                remove(player.remembered, pantry.tokens[place])
        for place in range(pantry.count):
            if not needs_fridge(critic, pantry.tokens[place]):
                put(player.remembered, pantry.tokens[place])
