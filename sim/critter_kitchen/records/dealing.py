"""Lays out the cards that a record names, if the box could have dealt them."""

from collections import Counter
from collections.abc import Sequence

from ...compiling import Struct, copy_struct
from ...records.cases import Illegal
from ..engine.packing import pack_card
from ..rulebook.set_up import clear_table, take_seats
from ..settings import Rules
from ..state.tokens import RUMOR_SLOTS
from .forms import Setup


def deal_face_up(rules: Rules, match: Struct, critic: str | None, owners: Sequence[str | None]) -> None:
    """An empty table, with a critic and each player's restaurateur."""
    match.chosen = False
    clear_table(match.rules, match.state, len(owners))
    _deal(rules, "critics", [critic], [match.state.table.critic])
    _deal(rules, "restaurateurs", owners, match.state.table.players["restaurateur"])


def lay_table(
    rules: Rules,
    match: Struct,
    critic: str | None,
    restaurateurs: Sequence[str | None],
    rumors: Sequence[str],
    extra_rumor: str | None,
) -> None:
    """An empty table for these players, with the cards that the final scoring needs."""
    state, table = match.state, match.state.table
    deal_face_up(rules, match, critic, restaurateurs)
    blanks = [None] * (RUMOR_SLOTS - len(rumors))
    _deal(rules, "rumors", [*rumors, *blanks, extra_rumor], state.rumors)
    take_seats(match.rules, state)
    adds_rumor = table.effects["extra_rumor"].any()
    if extra_rumor is not None and not adds_rumor:
        raise Illegal(f"set-up: no card in play adds an extra rumor, so {extra_rumor} is out.")
    if extra_rumor is None and adds_rumor and len(rules.deck("rumors").names) > len(rumors):
        raise Illegal("set-up: a card in play adds an extra rumor, and the record names none.")


def set_up_game(rules: Rules, match: Struct, seats: int, setup: Setup) -> None:
    state = match.state
    lay_table(
        rules, match, setup.critic, setup.restaurateurs or [None] * seats, setup.rumors, setup.extra_rumor
    )
    _deal(rules, "challenges", setup.challenges, state.challenges)
    _deal(rules, "zous_chefs", setup.zous_chefs, state.zous_chefs)
    offers = min(rules.rounds - 1, len(rules.deck("zous_chefs").names))
    if len(setup.zous_chefs) < offers:
        raise Illegal(
            f"set-up: {offers} zous-chefs are offered, and the record names {len(setup.zous_chefs)}."
        )
    if missing := set(range(seats)) - set(setup.priority):
        raise Illegal(f"set-up, player {min(missing)}: the priority order must hold every player once.")
    state.table.priority[:seats] = setup.priority
    if (setup.gift is not None) != rules.setup.zous_chef_gift:
        raise Illegal("set-up: a game has a gift if, and only if, the setting setup.zous_chef_gift is on.")
    if setup.gift is not None:
        if not 1 <= setup.gift.round <= len(setup.zous_chefs):
            raise Illegal(f"set-up: the gift is a zous-chef, and round {setup.gift.round} offers none.")
        state.gift_round, state.gift_seat = setup.gift.round, setup.gift.player


def _deal(rules: Rules, deck_name: str, names: Sequence[str | None], places: Struct) -> None:
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise Illegal(f"set-up: {name} is dealt {count} times, but the box has one of each card.")
    for place, dealt in enumerate(names):
        if dealt is not None:
            copy_struct(places[place], pack_card(rules, deck_name, dealt))
