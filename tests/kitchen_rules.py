"""Random valid rules for Critter Kitchen, with each setting often at an end of its range.

Run as a script, it plays them with every built-in strategy and prints a digest of each game's rows:

    python kitchen_rules.py FIRST_SEED SEEDS GAMES [STRATEGY...]
"""

import hashlib
import json
import random
import sys

import numpy as np

from gamesim.sim.compiling import COMPILED, entry
from gamesim.sim.critter_kitchen.cards.effects import TABLE_EFFECTS, ZOUS_CHEF_EFFECTS
from gamesim.sim.critter_kitchen.cards.models import Numbers
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.settings import Rules
from gamesim.sim.critter_kitchen.state.piles import PILE, PILE_ROOM
from gamesim.sim.critter_kitchen.state.tokens import FOOD_NAMES
from gamesim.sim.errors import InputError
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import load_strategy, roster

DECKS = ("critics", "rumors", "zous_chefs", "restaurateurs")


def limits(field):
    found = {
        name: getattr(mark, name) for mark in field.metadata for name in ("ge", "le") if hasattr(mark, name)
    }
    return found.get("ge"), found.get("le")


def number(dice, low, high):
    return dice.choice([low, high, dice.randint(low, high), dice.randint(low, min(high, low + 6))])


def changed_numbers(dice, section, often):
    """Some of a section's numbers and switches, drawn from the limits that it declares."""
    changes = {}
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if dice.random() < often and type(value) in (int, bool):
            changes[name] = not value if type(value) is bool else number(dice, *limits(field))
    return changes


def random_changes(dice):
    default = Rules()
    sections = ("setup", "thresholds", "cooking", "shopping", "menu")
    changes = {name: changed_numbers(dice, getattr(default, name), 0.3) for name in sections}
    lowest = number(dice, 1, 9997) if dice.random() < 0.2 else dice.randint(1, 9)
    changes["thresholds"] |= {
        "one_star": lowest,
        "two_stars": lowest + 1,
        "four_stars": number(dice, lowest + 2, 9999),
    }
    changes["cooking"]["fridge"] = [number(dice, 0, 250) for _ in range(dice.randint(1, 3))]
    changes["cooking"]["tier_stars"] = sorted(number(dice, 0, 999) for _ in range(3))
    changes["shopping"] |= {
        "market_tokens": [number(dice, 0, 50) for _ in range(dice.randint(1, 5))],
        "truck_leftovers": dice.choice(["academy", "stay"]),
        "leftover_rumor_tokens": dice.choice(["leave", "travel"]),
    }
    if dice.random() < 0.3:
        changes["shopping"] |= {f"{chef}_carries": 20 for chef in ("mouse", "lizard", "boar")}
    changes["menu"]["empty_contest"] = dice.choice(["nobody", "everybody"])
    changes["bag"] = random_bag(dice)
    for deck in DECKS:
        changes[deck] = {name: random_card(dice, card) for name, card in getattr(default, deck).items()}
    for deck in ("critics", "zous_chefs", "restaurateurs"):
        changes[deck] |= {f"new {n}": invented_card(dice, deck) for n in range(dice.choice([0, 30]))}
    changes["challenges"] = {
        f"new {n}": {"foods": dice.sample(FOOD_NAMES, number(dice, 1, 7))} for n in range(4)
    }
    changes["setup"]["restaurateurs"] = dice.random() < 0.7
    changes["setup"]["critic"] = dice.choice(["random"] * 9 + ["none"])
    if dice.random() < 0.2:
        changes["setup"]["banned"] = dice.sample(list(default.zous_chefs), dice.randint(7, 12))
    return changes


def random_card(dice, card):
    changes = changed_numbers(dice, card, 0.3)
    if card.food and dice.random() < 0.3:
        changes["food"] = dice.choice(FOOD_NAMES)
    return changes


def invented_card(dice, deck):
    effects = {}
    for effect in dice.sample(
        ZOUS_CHEF_EFFECTS if deck == "zous_chefs" else TABLE_EFFECTS, number(dice, 1, 8)
    ):
        numbers = {key: number(dice, *limits(Numbers.model_fields[key])) for key in effect.needs}
        if "foods" in effect.takes and dice.random() < 0.8:
            numbers["foods"] = dice.sample(FOOD_NAMES, number(dice, 1, 7))
        if "value" in effect.takes and dice.random() < 0.5:
            numbers["value"] = dice.choice([2, 5, 6, 31, 124])
        effects[effect.key] = numbers
    return {"effects": effects}


def random_bag(dice):
    others = ("spices", "allspice", "numbered_rumors", "wild_rumors")
    one_food = {dice.choice(FOOD_NAMES): [dice.choice([2, 6, 31])] * 200}
    return dice.choice(
        [
            {},
            {"values": []} | dict.fromkeys(others, 0),
            {"values": [2, 6]} | dict.fromkeys(others, 1),
            {"values": [number(dice, 1, 31) for _ in range(30)]},
            {"values": [2] * 28, "spices": 4, "numbered_rumors": 0},
            {"values": [], "values_by_type": one_food},
            {"values": [3, 31], "spices": 15, "allspice": 99},
            {"values": [5], "numbered_rumors": 30, "wild_rumors": 99},
        ]
    )


def random_matchup(seed, strategy="random"):
    """The rules and the table depend on the seed alone."""
    dice, player = random.Random(seed), load_strategy(GAME, strategy)
    for _ in range(100):
        try:
            matchup = Matchup(
                GAME, load_rules(GAME, random_changes(dice)), (player,) * dice.randint(2, 5), seed
            )
            GAME.check(matchup)
            return matchup
        except InputError as error:
            refusal = error
    raise AssertionError(f"No valid rules in 100 tries: {refusal}")


def _read_past_the_end(pile, place):
    return pile.tokens[place]


def bounds_are_checked():
    piles = np.zeros(2, PILE)
    try:
        entry(_read_past_the_end)(piles[0], PILE_ROOM)
    except IndexError:
        return True
    return False


def digests(seeds, games, strategies):
    found = {}
    for seed in seeds:
        matchup = random_matchup(seed)
        for name in strategies or [each.name for each in roster(GAME).strategies]:
            print(f"seed {seed}, {name}", file=sys.stderr, flush=True)
            # `search` plays many games for each of its own.
            if name == "search" and seed % 8:
                continue
            players = (load_strategy(GAME, name),) * matchup.seats
            tables = GAME.play(Matchup(GAME, matchup.rules, players, seed), range(games))
            rows = "".join(table.write_csv() for table in tables.values())
            found[f"{seed} {name}"] = hashlib.sha256(rows.encode()).hexdigest()
    return found


def main(first_seed, seeds, games, *strategies):
    found = digests(range(int(first_seed), int(first_seed) + int(seeds)), int(games), strategies)
    print(json.dumps({"compiled": COMPILED, "checked": bounds_are_checked(), "digests": found}))


if __name__ == "__main__":
    main(*sys.argv[1:])
