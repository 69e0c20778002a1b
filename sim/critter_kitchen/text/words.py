"""Tokens, cards and positions in words."""

from collections import Counter
from collections.abc import Iterable

from ...compiling import Struct
from ..rulebook.locations import location_names
from ..settings import Rules
from ..state.kinds import NO_CARD, Due
from ..state.tokens import (
    ALLSPICE,
    BISQUE,
    FIRST_RUMOR,
    FIRST_SPICE,
    FOOD_NAMES,
    RUMOR_SLOTS,
    SOUP,
    TOKEN_NAMES,
    WILD_RUMOR,
    ZOUS_CHEF,
    food_of,
    includes,
    is_ingredient,
    printed_value,
)
from .notation import Serving, tokens_of

_TOKEN_WORDS = {
    **TOKEN_NAMES,
    **{
        token: f"{FOOD_NAMES[food_of(token)]} {printed_value(token)}"
        for token in TOKEN_NAMES
        if is_ingredient(token)
    },
    **{token: f"{FOOD_NAMES[token - FIRST_SPICE]} spice" for token in range(FIRST_SPICE, ALLSPICE)},
    **{FIRST_RUMOR + slot: f"rumor {slot + 1}" for slot in range(RUMOR_SLOTS)},
    WILD_RUMOR: "wild rumor",
    ZOUS_CHEF: "the zous-chef",
}

_DECISION_WORDS = {
    Due.RESTAURATEUR: "choose a restaurateur",
    Due.PLAN: "plan",
    Due.RUMOR_SLOT: "choose a slot for a wild rumor",
    Due.CONSOLATION: "choose a consolation",
    Due.COOK: "cook",
    Due.KEEP: "choose what to keep",
    Due.MENU: "serve the menu",
}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * int(count != 1)}"


def tokens_in_words(tokens: Iterable[int]) -> str:
    """`fish 5, fish 5, meat spice, 3 soup`, or `nothing`."""
    tokens = list(tokens)
    bowls = Counter(token for token in tokens if token in (SOUP, BISQUE))
    words = [_TOKEN_WORDS[token] for token in tokens if token not in bowls]
    words += [f"{count} {_TOKEN_WORDS[token]}" for token, count in bowls.items()]
    return ", ".join(words) or "nothing"


def servings_in_words(servings: list[Serving]) -> str:
    words = [_serving_in_words(serving) for serving in servings if not serving.is_bowl]
    bowls = [serving.tokens[0][0] for serving in servings if serving.is_bowl]
    return ", ".join(words + [tokens_in_words(bowls)] * bool(bowls)) or "nothing"


def _serving_in_words(serving: Serving) -> str:
    words = " and ".join(
        _TOKEN_WORDS[token] + (f" as {FOOD_NAMES[food]}" if food != food_of(token) else "")
        for token, food in serving.tokens
    )
    if serving.spice:
        words += f" {'sharing' if len(serving.tokens) > 1 else 'with'} {_TOKEN_WORDS[serving.spice]}"
        words += " as spice" * (not FIRST_SPICE <= serving.spice <= ALLSPICE)
    return words + (f" paired with {_TOKEN_WORDS[serving.pairing]}" if serving.pairing else "")


def challenge_in_words(rules: Rules, table: Struct, place: int) -> str:
    """A challenge that has been shown, with the types that it needs."""
    name = list(rules.challenges)[table.challenge_numbers[place]]
    required = table.required_foods[place]
    foods = [food for food in rules.challenges[name].foods if includes(required, FOOD_NAMES.index(food))]
    return f"{name} ({', '.join(foods)})"


def location_in_words(seats: int, location: int) -> str:
    return location_names(seats)[location].replace("-", " ").title()


def card_name(rules: Rules, deck_name: str, card: Struct) -> str | None:
    """The name of a packed card, or None for a blank."""
    return None if card.kind == NO_CARD else str(list(getattr(rules, deck_name))[card.number])


def card_in_words(rules: Rules, deck_name: str, card: Struct) -> str:
    """A card's name and what it does, as a sentence."""
    name = card_name(rules, deck_name, card)
    return "none." if name is None else f"{name}. {getattr(rules, deck_name)[name].summary}"


def decision_in_words(table: Struct) -> str:
    """The decision that is due: `player 1 is to pick at Market 2`."""
    if table.due == Due.PICK:
        return f"player {table.seat} is to pick at {location_in_words(table.seats, table.pick_location)}"
    return f"player {table.seat} is to {_DECISION_WORDS[Due(table.due)]}"


def holdings(player: Struct, pantry: Struct) -> list[int]:
    """A player's ingredients, spices, bisque and soup."""
    return tokens_of(pantry) + [BISQUE] * int(player.bisque) + [SOUP] * int(player.soup)


def position_in_words(rules: Rules, view: Struct) -> str:
    """What the player whose decision is due can see, in a few lines, for the message about a bad choice."""
    table, hand = view.table, view.hand
    me = table.players[table.seat]
    lines = [f"Round {table.round_number}: {decision_in_words(table)}."]
    lines.append(f"Critic: {card_in_words(rules, 'critics', table.critic)}")
    if me.restaurateur.kind != NO_CARD:
        lines.append(f"Restaurateur: {card_in_words(rules, 'restaurateurs', me.restaurateur)}")
    lines.append(f"Holds: {tokens_in_words(holdings(me, hand.pantry))}.")
    if me.rumor_tokens.any():
        lines.append(f"Rumor tokens: {tokens_in_words(filter(None, me.rumor_tokens.tolist()))}.")
    if table.due == Due.RESTAURATEUR:
        names = (card_name(rules, "restaurateurs", card) for card in hand.restaurateurs)
        lines.append(f"Dealt: {', '.join(filter(None, names))}.")
    elif table.due == Due.PLAN:
        if table.zous_employer == table.seat:
            lines.append(f"Zous-chef: {card_in_words(rules, 'zous_chefs', table.zous_at_work)}")
        lines.append(f"Locations: {', '.join(location_names(table.seats))}.")
    elif table.due == Due.PICK:
        leaving = "may" if table.may_leave else "may not"
        lines.append(f"On offer: {tokens_in_words(tokens_of(table.offer))}. The chef {leaving} leave.")
    elif table.due == Due.COOK:
        for place in range(table.challenges_shown - rules.cooking.plates, table.challenges_shown):
            lines.append(f"Challenge: {challenge_in_words(rules, table, place)}.")
    elif table.due == Due.KEEP:
        lines.append(f"The fridge holds {view.rules.fridge[table.round_number // rules.cooking.plates - 1]}.")
    return "\n".join(lines)
