"""Plays games under random valid rules, often at their limits, and prints a fingerprint of each one's rows.

The tests run it with bounds checked and uncompiled, which Numba can only be told before it is imported.
"""

import hashlib
import random
import sys
from typing import get_args

from pydantic import ValidationError
from ratto_trials import check_invariants

from gamesim.sim.protocol import Matchup
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.ratto_zakko.profile import HABITS
from gamesim.sim.settings import Settings
from gamesim.strategies.ratto_zakko import Adult

dice = random.Random(0)


def number(kind, low, high, usual):
    return kind(dice.choice([low, high, usual, dice.uniform(low, high)]))


def random_settings(model):
    values = {}
    for name, field in model.model_fields.items():
        limits = {
            end: getattr(mark, end) for mark in field.metadata for end in ("ge", "le") if hasattr(mark, end)
        }
        if field.annotation in (int, float):
            values[name] = number(field.annotation, limits["ge"], limits["le"], field.default)
        elif isinstance(field.default, Settings):
            values[name] = random_settings(field.annotation)
        else:
            values[name] = dice.choice(get_args(field.annotation) or (False, True))
    try:
        return model(**values)
    except ValidationError:
        return random_settings(model)


def random_profile():
    numbers = {key: number(float, *limits, getattr(Adult, key)) for key, limits in Adult.limits.items()}
    return Adult(moves=dice.choice(HABITS), **numbers)


def cases():
    largest = {"own_colour": 20, "wrong_colour": 20, "fly": 100, "rat": 100}
    smallest = {"own_colour": 0, "wrong_colour": 0, "fly": 1, "rat": 0}
    yield GAME.Rules(course="dessert", knock_outranks=True, deck=largest), 8
    yield GAME.Rules(deck=smallest, last_jackpot="last-winner"), 2
    yield GAME.Rules(), 4
    for _ in range(int(sys.argv[1])):
        yield random_settings(GAME.Rules), dice.randint(2, 8)


if __name__ == "__main__":
    for rules, seats in cases():
        profiles = tuple(random_profile() for _ in range(seats))
        played = Matchup(GAME, rules, profiles, seed=dice.choice([0, 2**63 - 1]))
        first = dice.randrange(10**9)
        tables = GAME.play(played, range(first, first + 1))
        check_invariants(played, tables)
        print(hashlib.sha256(repr([table.rows() for table in tables.values()]).encode()).hexdigest())
