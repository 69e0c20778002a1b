"""Packs the settings into the struct that the engine reads, so that changing one never recompiles."""

from collections.abc import Iterable

import numpy as np

from ...compiling import Struct, new_struct
from ..cards.decks import DECK_NAMES
from ..cards.effects import Effect
from ..cards.models import EffectCard
from ..python_api.rumors import python_rumors_address
from ..settings import Rules
from ..state.kinds import DEALT, Rumor
from ..state.piles import append
from ..state.structs import CARD, MOST_CARDS, MOST_COOKINGS, MOST_PLAYERS, RULES, TIERS
from ..state.tokens import (
    ALLSPICE,
    FIRST_RUMOR,
    FIRST_SPICE,
    FOOD_NAMES,
    MOST_PRINTED_VALUE,
    RUMOR_SLOTS,
    WILD_RUMOR,
    ingredient,
    spice_for,
)

_DECKS_WITH_EFFECTS = ("critics", "zous_chefs", "restaurateurs")


def pack_rules(rules: Rules, seats: int) -> Struct:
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
        "rumor_slots": setup.rumors_dealt,
        "restaurateurs_dealt": setup.restaurateurs_dealt if setup.restaurateurs else 0,
        "python_rumors": python_rumors_address(rules),
        "typical_value": sum(values) / len(values) if values else 1.0,
    }
    packed = new_struct(RULES)
    for name, value in fields.items():
        packed[name] = value
    tokens = sorted(bag_tokens(rules))
    for place, token in enumerate(tokens):
        append(packed.bag, token)
        packed.bag_copies[place] = place - tokens.index(token)
    for deck_name in DECK_NAMES:
        deck, packed_deck = rules.deck(deck_name), getattr(packed, deck_name)
        packed_deck.count, packed_deck.fixed = len(deck.names), len(deck.fixed)
        for place, name in enumerate(deck.names):
            packed_deck.cards[place] = pack_card(rules, deck_name, name)
    _pack_without_cards(rules, packed)
    for deck_name in _DECKS_WITH_EFFECTS:
        for number, card in enumerate(getattr(rules, deck_name).values()):
            _pack_effects(card, packed.card_effects[_effects_place(deck_name, number)])
    return packed


def _pack_without_cards(rules: Rules, packed: Struct) -> None:
    effects, tokens = packed.without_cards, np.arange(FIRST_SPICE)
    effects.spice_factor, effects.large_course, effects.steps = rules.cooking.spice_factor, 1, TIERS
    effects.step_quality[:TIERS] = packed.thresholds
    effects.step_stars[:TIERS] = np.diff(packed.tier_stars, prepend=0)
    effects.best_course_stars[:], effects.needs_fridge[:] = rules.menu.best_course_stars, True
    effects.menu_values[tokens] = effects.plate_values[tokens] = tokens % (MOST_PRINTED_VALUE + 1)


def _effects_place(deck_name: str, number: int) -> int:
    return 1 + _DECKS_WITH_EFFECTS.index(deck_name) * MOST_CARDS + number


def _pack_effects(card: EffectCard, packed: Struct) -> None:
    for row, (effect, numbers) in zip(packed.rows, card.all_effects.items(), strict=False):
        row.kind, row.number = effect, getattr(numbers, effect.needs[-1]) if effect.needs else 1
        row.foods = food_set(FOOD_NAMES if numbers.types is None else numbers.types)
        row.lowest, row.highest = 1, MOST_PRINTED_VALUE
        if numbers.value and effect != Effect.INGREDIENT_STARS:
            row.lowest, row.highest = numbers.value, min(numbers.value, MOST_PRINTED_VALUE)
        row.at_least = numbers.quality or numbers.value or 0
        packed.count += 1


def bag_tokens(rules: Rules) -> list[int]:
    bag = rules.bag
    tokens = [ALLSPICE] * bag.allspice + [WILD_RUMOR] * bag.wild_rumors
    tokens += [FIRST_RUMOR + slot for slot in range(RUMOR_SLOTS)] * bag.numbered_rumors
    for food, name in enumerate(FOOD_NAMES):
        tokens += [ingredient(food, value) for value in bag.values_of(name)] + [spice_for(food)] * bag.spices
    return tokens


def pack_card(rules: Rules, deck_name: str, name: str) -> Struct:
    """The card of this name, whether or not it is in the deck."""
    cards = getattr(rules, deck_name)
    card, packed = cards[name], new_struct(CARD)
    packed.kind, packed.number = DEALT, list(cards).index(name)
    packed.foods = food_set(card.foods or ())
    if deck_name == "challenges":
        packed.short_foods = food_set(card.foods[: rules.cooking.last_plate_types])
    elif deck_name == "rumors":
        packed.kind = Rumor[card.kind.upper().replace("-", "_")]
        packed.food = FOOD_NAMES.index(card.food) if card.food else 0
        for field in ("stars", "bonus", "value", "factor", "amount"):
            packed[field] = getattr(card, field) or 0
    else:
        packed.stars, packed.carries = card.stars or 0, card.carries or 0
        packed.effects = _effects_place(deck_name, int(packed.number))
    return packed


def food_set(names: Iterable[str]) -> int:
    """These foods, as one bit each."""
    return sum(1 << FOOD_NAMES.index(name) for name in set(names))


def _padded(numbers: tuple[int, ...], length: int) -> tuple[int, ...]:
    return numbers + numbers[-1:] * (length - len(numbers))
