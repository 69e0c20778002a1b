"""Packs the settings into the record that the engine reads, so that changing one never recompiles."""

from collections.abc import Iterable
from enum import IntEnum

from ..compiling import Record, new_record
from .cards import Card
from .decks import DECK_NAMES, deck_of
from .kinds import Critic, Restaurateur, Rumor, ZousChef
from .piles import append
from .python_rumors import python_rumors_address
from .settings import Rules
from .state import CARD, MOST_COOKINGS, MOST_PLAYERS, RULES
from .tokens import ALLSPICE, FIRST_RUMOR, FOOD_NAMES, RUMOR_SLOTS, WILD_RUMOR, ingredient, spice_for

_KINDS: dict[str, type[IntEnum]] = {
    "critics": Critic,
    "rumors": Rumor,
    "zous_chefs": ZousChef,
    "restaurateurs": Restaurateur,
}
_CHALLENGE_KIND = 1


def pack_rules(rules: Rules, seats: int) -> Record:
    setup, cooking, shopping, thresholds = rules.setup, rules.cooking, rules.shopping, rules.thresholds
    two_players = seats == 2
    values = [value for food in FOOD_NAMES for value in rules.bag.values_of(food)]
    fields = {
        "cookings": cooking.cookings,
        "plates_per_cooking": cooking.plates,
        "rounds": rules.rounds,
        "carries": (shopping.mouse_carries, shopping.lizard_carries, shopping.boar_carries, 0),
        "starting_soup": shopping.starting_soup,
        "consolation_soup": shopping.consolation_soup,
        "soup_worth": cooking.soup_worth,
        "bisque_worth": cooking.bisque_worth,
        "spice_factor": cooking.spice_factor,
        "market_tokens": _padded(shopping.market_tokens, MOST_PLAYERS),
        "merchant_tokens": shopping.merchant_tokens_two_players if two_players else shopping.merchant_tokens,
        "academy_tokens": shopping.academy_tokens_two_players if two_players else 0,
        "last_round_allspice": shopping.last_round_allspice,
        "truck_keeps_leftovers": shopping.truck_leftovers == "stay",
        "rumor_tokens_travel": shopping.leftover_rumor_tokens == "travel",
        "serve_under_threshold": cooking.serve_under_threshold,
        "empty_contest_pays": rules.menu.empty_contest == "everybody",
        "zous_chef_gift": setup.zous_chef_gift,
        "thresholds": (thresholds.one_star, thresholds.two_stars, thresholds.four_stars),
        "tier_stars": cooking.tier_stars,
        "fridge": _padded(cooking.fridge, MOST_COOKINGS),
        "quality_step": thresholds.quality_step,
        "soup_stars": rules.menu.soup_stars,
        "seven_courses_stars": rules.menu.seven_courses_stars,
        "best_course_stars": rules.menu.best_course_stars,
        "rumor_slots": setup.rumors_dealt,
        "restaurateurs_dealt": setup.restaurateurs_dealt if setup.restaurateurs else 0,
        "python_rumors": python_rumors_address(rules),
        "typical_value": sum(values) / len(values) if values else 1.0,
    }
    packed = new_record(RULES)
    for name, value in fields.items():
        packed[name] = value
    tokens = sorted(bag_tokens(rules))
    for place, token in enumerate(tokens):
        append(packed.bag, token)
        packed.bag_copies[place] = place - tokens.index(token)
    for deck_name in DECK_NAMES:
        deck, packed_deck = deck_of(rules, deck_name), getattr(packed, deck_name)
        packed_deck.count, packed_deck.fixed = len(deck.names), len(deck.fixed)
        for place, name in enumerate(deck.names):
            packed_deck.cards[place] = pack_card(rules, deck_name, name)
    return packed


def bag_tokens(rules: Rules) -> list[int]:
    bag = rules.bag
    tokens = [ALLSPICE] * bag.allspice + [WILD_RUMOR] * bag.wild_rumors
    tokens += [FIRST_RUMOR + slot for slot in range(RUMOR_SLOTS)] * bag.numbered_rumors
    for food, name in enumerate(FOOD_NAMES):
        tokens += [ingredient(food, value) for value in bag.values_of(name)] + [spice_for(food)] * bag.spices
    return tokens


def pack_card(rules: Rules, deck_name: str, name: str) -> Record:
    """The card of this name, whether or not it is in the deck."""
    cards = getattr(rules, deck_name)
    card, packed = cards[name], new_record(CARD)
    packed.number = list(cards).index(name)
    packed.foods = food_set(card.foods or ())
    if not isinstance(card, Card):
        packed.kind = _CHALLENGE_KIND
        packed.short_foods = food_set(card.foods[: rules.cooking.last_plate_types])
        return packed
    packed.kind = _KINDS[deck_name][card.kind.upper().replace("-", "_")]
    packed.food = FOOD_NAMES.index(card.food) if card.food else 0
    for field in ("stars", "bonus", "value", "worth", "factor", "amount", "carries", "quality"):
        packed[field] = getattr(card, field) or 0
    return packed


def food_set(names: Iterable[str]) -> int:
    """These foods, as one bit each."""
    return sum(1 << FOOD_NAMES.index(name) for name in set(names))


def _padded(numbers: tuple[int, ...], length: int) -> tuple[int, ...]:
    return numbers + numbers[-1:] * (length - len(numbers))
